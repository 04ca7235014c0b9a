"""The people of a friends' table, and how to join them."""

from functools import lru_cache

import segno
from django.urls import reverse
from django.utils.safestring import SafeString

from engine.ai.levels.level import Level
from truco.serving.addresses import invite_url, reachable_by_others
from truco.tables.handlers.member_commands import claimable
from truco.tables.state.seating import MAX_NAME
from truco.tables.state.table import Chair
from truco.tables.tally import standings
from truco.web.presenters import words
from truco.web.presenters.fragments import Context
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer


def people(scene: Scene, viewer: Viewer) -> dict[str, object]:
    """Context for any template that lists them. The viewer's language must be active."""
    table = scene.table
    everyone = {
        number: {
            "number": number,
            "name": words.person_name(table, number),
            "away": number not in scene.present,
            "host": number == table.host,
            "you": number == viewer.person,
        }
        for number in table.members
    }

    def chair(seat: int, occupant: Chair) -> Context:
        computer = isinstance(occupant, Level)
        return {
            "seat": seat,
            "value": "" if occupant is None else str(occupant),
            "person": everyone[occupant] if isinstance(occupant, int) else None,
            "computer": computer and words.COMPUTERS[seat],
            "level": isinstance(occupant, Level) and words.LEVELS[occupant],
        }

    chairs = [chair(seat, occupant) for seat, occupant in enumerate(table.chairs)]
    size, placed = len(chairs) // 2, {*table.chairs, *table.queue}
    queue = [everyone[number] for number in table.queue]
    return {
        "tv": viewer.tv,
        "me": everyone.get(-1 if viewer.person is None else viewer.person),
        "hosting": viewer.person == table.host,
        "host": everyone.get(table.host),
        "everyone": everyone.values(),
        "sides": (chairs[0::2], chairs[1::2]),
        "queue": [queue[start : start + size] for start in range(0, len(queue), size)],
        "resting": [each for number, each in everyone.items() if number not in placed],
        "i_rest": viewer.person not in placed,
        "free_chair": None in table.chairs,
        "locked": table.locked,
        "max_name": MAX_NAME,
        "claimable": [everyone[number] for number in claimable(scene.room)],
        "claiming": any(key == viewer.key for key, _ in scene.room.claims.values()),
        "standings": [
            (place, words.person_name(table, number), tally)
            for place, number, tally in standings(table)
        ],
    }


def invitation(scene: Scene, viewer: Viewer) -> dict[str, object]:
    code = scene.table.code
    link = invite_url(viewer.scope, reverse("guest", args=[code]))
    return {
        "code": f"{code[:3]} {code[3:]}",
        "link": link,
        "site": link.split("/")[2],
        "tv_link": invite_url(viewer.scope, reverse("tv", args=[code])),
        "qr": _qr(link),
        "reachable": reachable_by_others(viewer.scope),
    }


@lru_cache(maxsize=256)
def _qr(link: str) -> SafeString:
    code = segno.make(link, error="m", micro=False, mask=2)
    return SafeString(code.svg_inline(border=3, light="#fff", omitsize=True, lineclass=None))
