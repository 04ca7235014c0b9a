"""The one question, if any, that the table is putting to a viewer apart from the cards."""

from django.utils import translation

from engine.rules import side_of
from truco.tables.handlers.places import vouchers
from truco.web.presenters.fragments import Context, render
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer
from truco.web.presenters.words import person_name


def offer(scene: Scene, viewer: Viewer) -> str:
    if not (found := _most_pressing(scene, viewer)):
        return ""
    kind, people, extra = found
    with translation.override(viewer.language):
        names = ", ".join(person_name(scene.room.roster, person) for person in people)
        return render("offer", {"kind": kind, "names": names, "people": people, **extra})


def _most_pressing(scene: Scene, viewer: Viewer) -> tuple[str, list[int], Context] | None:
    room, match, person = scene.room, scene.table.live_match, viewer.person
    if room.revival:
        may_go_on = person is not None and room.now >= room.revival.may_go_on_at
        deals_again = match and not match.hand.outcome
        return "revival", scene.awaited, {"may_go_on": may_go_on, "deals_again": deals_again}
    if person is None:
        return None
    for number, claim in room.claims.items():
        if person in vouchers(room, claim.person):
            return "claim", [claim.person], {"claim": number}
    if match and (seat := viewer.seat) is not None:
        if match.players[seat].blindfolded:
            return "blindfolded", [], {}
        if match.players[seat].stand_in:
            return "stood-in", [], {}
        if room.moment.conceding and side_of(seat) == side_of(match.hand.turn):
            price = {"costs": match.hand.stake, "loses": match.hand.fold_loses_match(viewer.side)}
            return "conceding", [], {"agreed": seat in room.moment.conceding, **price}
    others = [each for each in scene.replaceable if each != person]
    if others and person in room.trusted():
        return "stand-in", others[:1], {"away": others[0] not in scene.present}
    return None
