"""The people of a friends' table, and how to join them."""

from functools import lru_cache

import segno
from django.urls import reverse
from django.utils.safestring import SafeString

from engine.ai.levels.level import Level
from truco.banter.voices import CHARACTERS
from truco.ledger.nicknames import MAX_NAME, initial
from truco.ledger.standings import standings
from truco.serving.addresses import address_choices, invite_url, reachable_by_others
from truco.tables.handlers.places import vouchers
from truco.tables.state.table import Chair
from truco.web.presenters import words
from truco.web.presenters.fragments import Context
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer


def people(scene: Scene, viewer: Viewer) -> dict[str, object]:
    """Context for any template that lists them. The viewer's language must be active."""
    table, roster = scene.table, scene.room.roster
    everyone = {number: _person(scene, viewer, number) for number in roster.members}

    def chair(seat: int, occupant: Chair) -> Context:
        computer = isinstance(occupant, Level)
        return {
            "seat": seat,
            "value": "" if occupant is None else str(occupant),
            "person": everyone[occupant] if isinstance(occupant, int) else None,
            "computer": computer and words.COMPUTERS[seat],
            "portrait": scene.portrait_of(occupant)
            if isinstance(occupant, int)
            else computer and CHARACTERS[seat],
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
        "group": table.booking and table.booking.by,
        "fixed": table.fixed,
        "shut_out": table.locked and roster.holder_of(viewer.key) != roster.maker,
        "max_name": MAX_NAME,
        **({} if viewer.tv or viewer.person is not None else _claims(scene, viewer)),
        "standings": [
            (place, words.person_name(roster, number), tally)
            for place, number, tally in scene.room.ledger.view(standings)
        ],
    }


def _person(scene: Scene, viewer: Viewer, person: int) -> Context:
    name = words.person_name(scene.room.roster, person)
    return {
        "number": person,
        "name": name,
        "initial": initial(name),
        "away": person not in scene.present,
        "host": person == scene.table.host,
        "you": person == viewer.person,
    }


def _claims(scene: Scene, viewer: Viewer) -> Context:
    """Whose place a browser without one might ask for, or is asking for.

    A phone that has just died still looks present, so everyone in the match is offered too.
    """
    room = scene.room
    for claim in room.claims.values():
        if claim.key == viewer.key:
            able = [words.person_name(room.roster, each) for each in vouchers(room, claim.person)]
            return {"claiming": _person(scene, viewer, claim.person), "vouchers": sorted(able)}
    if (own := room.roster.replaced_as(viewer.key)) is not None:
        return {"claimable": [_person(scene, viewer, own)], "replaced": True}
    away = [each for each in room.roster.members if each not in scene.present]
    playing = [each for each in room.table.seated if room.table.match and each in scene.present]
    return {"claimable": [_person(scene, viewer, each) for each in (*away, *playing)]}


def invitation(scene: Scene, viewer: Viewer) -> dict[str, object]:
    code = scene.table.code
    link = invite_url(viewer.scope, reverse("guest", args=[code]))
    return {
        "code": f"{code[:3]} {code[3:]}",
        "link": link,
        "site": link.split("/")[2],
        "tv_link": invite_url(viewer.scope, reverse("tv", args=[code])),
        "qr": qr_code(link),
        "reachable": reachable_by_others(viewer.scope),
        "addresses": address_choices(viewer.scope),
    }


@lru_cache(maxsize=256)
def qr_code(link: str) -> SafeString:
    code = segno.make(link, error="m", micro=False, mask=2)
    return SafeString(code.svg_inline(border=3, light="#fff", omitsize=True, lineclass=None))
