"""Whole screens: the table, the lobby and the standings, each with its menu."""

from html import escape

from django.utils import translation
from django.utils.safestring import SafeString

from engine.view import SeatView
from truco.tables.match import Match
from truco.tables.players import may_hint
from truco.web.presenters import choices, words
from truco.web.presenters.dock import dock
from truco.web.presenters.felt import felt
from truco.web.presenters.fragments import INITIALS, NAMES, Context, fragment, render, slots
from truco.web.presenters.offers import offer
from truco.web.presenters.people import invitation, people
from truco.web.presenters.scene import Scene
from truco.web.presenters.scoreboard import scoreboard, team
from truco.web.presenters.status import ending, status
from truco.web.presenters.viewer import Viewer


def table_screen(scene: Scene, viewer: Viewer, view: SeatView, hint: str) -> str:
    match, seat = scene.table.match, viewer.seat
    assert match
    playing = seat is not None and match.winner is None
    frame = _frame(
        viewer.language,
        view.rules.seats,
        playing,
        match.winner is not None,
        scene.has_tv,
        may_hint(scene.room, match, seat) if seat is not None and not match.shared else None,
    )
    html = frame.format(
        scoreboard=scoreboard(scene, viewer, view),
        felt=felt(scene, viewer, view),
        status=status(scene, viewer, view),
        dock=dock(scene, viewer, view, match, seat) if seat is not None and playing else "",
        aside=offer(scene, viewer) or hint,
        rest="" if playing else _off_the_felt(scene, viewer, view, match),
    )
    for number, name in enumerate(scene.seat_names(viewer.language, seat)):
        html = html.replace(NAMES[number], f"<bdi>{escape(name)}</bdi>")
        html = html.replace(INITIALS[number], "★" if number == seat else escape(name[0]))
    return html


def lobby_screen(scene: Scene, viewer: Viewer) -> str:
    setup = scene.table.setup
    with translation.override(viewer.language):
        context = people(scene, viewer) | invitation(scene, viewer)
        context |= {"offer": SafeString(offer(scene, viewer)), "played": scene.table.played}
        if scene.table.ended:
            return render("standings", context)
        if viewer.person == scene.table.host:
            context |= choices.setup_form(setup, *choices.LOBBY_FIELDS)
        levels = {"levels": words.LEVELS, "free_level": words.LEVELS[setup.level]}
        return render("lobby", context | levels | {"summary": choices.summary(setup)})


def menu(scene: Scene, viewer: Viewer) -> str:
    table = scene.table
    with translation.override(viewer.language):
        context = people(scene, viewer) | {
            "solo": table.solo,
            "pace": choices.fields(table.setup, ["pace"]),
            "summary": choices.summary(table.setup),
        }
        return render("menu", context if table.solo else context | invitation(scene, viewer))


def menu_state(scene: Scene) -> object:
    """The menu is drawn again only when this changes."""
    table = scene.table
    names = [(person.name, person.key) for person in table.people.values()]
    return (
        table.setup,
        table.host,
        table.locked,
        table.played,
        not table.match,
        names,
        scene.present,
    )


@fragment("no-table")
def no_table(why: str, damaged: bool) -> Context:
    return {"why": why, "damaged": damaged}


def _off_the_felt(scene: Scene, viewer: Viewer, view: SeatView, match: Match) -> str:
    """The end screen, a TV's side panel, or how to join: all that isn't a hand of cards."""
    table = scene.table
    with translation.override(viewer.language):
        context = people(scene, viewer) | {"solo": table.solo, "seated": viewer.seat is not None}
        if viewer.tv:
            context |= invitation(scene, viewer)
        if match.winner is not None:
            us, score = viewer.side, view.score_after
            context["result"] = {
                "id": match.id,
                "won": match.winner == us,
                "winners": team(view.rules, match.winner),
                "score": (score[us], score[1 - us]),
                "rout": 0 in score,
                "why": ending(viewer, view)[1],
                "games": table.setup.best_of > 1 and (match.games[us], match.games[1 - us]),
                "in_series": table.in_series,
            }
        return render("off-felt", context)


@fragment("table")
def _frame(seats: int, playing: bool, over: bool, has_tv: bool, hint: bool | None) -> Context:
    state = {"seats": seats, "playing": playing, "over": over, "has_tv": has_tv, "hint": hint}
    return state | slots("scoreboard", "felt", "status", "dock", "aside", "rest")
