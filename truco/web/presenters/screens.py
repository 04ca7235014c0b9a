"""Whole screens: the table, the lobby and the standings, each with its menu."""

from django.utils import translation
from django.utils.safestring import SafeString

from engine.view import SeatView
from truco.tables.handlers.member_commands import may_hint
from truco.tables.setup import Setup
from truco.tables.state.table import Series
from truco.web.presenters import choices, words
from truco.web.presenters.dock import dock
from truco.web.presenters.felt import felt
from truco.web.presenters.fragments import Context, fragment, render, slots
from truco.web.presenters.offers import offer
from truco.web.presenters.people import invitation, people
from truco.web.presenters.scene import Scene
from truco.web.presenters.scoreboard import scoreboard, team
from truco.web.presenters.signals import signal_tools
from truco.web.presenters.status import ending, status
from truco.web.presenters.viewer import Viewer


def table_screen(scene: Scene, viewer: Viewer, view: SeatView, hint: str, rest: str) -> str:
    """`rest` is from `off_the_felt`."""
    match, language, seat = scene.table.match, viewer.language, viewer.seat
    assert match
    playing = seat is not None and not scene.over
    hints = None if seat is None or match.shared else may_hint(scene.room, match, seat)
    us = viewer.side if view.outcome and seat is not None else None
    named, humans = viewer.names.in_markup, match.humans(viewer.side)
    tools = signal_tools(language, view, match.hand_name) if viewer.seat in humans else ""
    controls = hints, viewer.person is not None, bool(tools)
    return _frame(language, view.rules.seats, playing, scene.over, scene.has_tv, *controls).format(
        signal_tools=tools,
        scoreboard=named(scene.once(scoreboard, language, viewer.side, seat is None)),
        felt=felt(scene, viewer, view),
        status=named(scene.once(status, language, us, seat in scene.deciding)),
        dock=dock(scene, viewer, view, match, seat) if seat is not None and playing else "",
        aside=offer(scene, viewer) or hint,
        rest=rest,
    )


def lobby_screen(scene: Scene, viewer: Viewer) -> str:
    setup = scene.table.setup
    with translation.override(viewer.language):
        context = people(scene, viewer) | invitation(scene, viewer)
        context |= {"offer": SafeString(offer(scene, viewer)), "played": scene.table.played}
        if scene.table.ended:
            return render("standings", context)
        if scene.table.gathering:
            return render("gathering", context)
        if series := scene.table.series:
            context["series"] = _series(scene, series)
        elif viewer.person == scene.table.host:
            context["setup_form"] = SafeString(_setup_form(viewer.language, setup))
        levels = {"levels": words.LEVELS, "free_level": words.LEVELS[setup.level]}
        return render("lobby", context | levels | {"summary": choices.summary(setup)})


@fragment("configure")
def _setup_form(setup: Setup) -> Context:
    return choices.setup_form(setup, *choices.LOBBY_FIELDS)


def _series(scene: Scene, series: Series) -> list[tuple[list[str], int]]:
    """Each side's names, and the games that it has won."""
    names = words.names_of(scene.room.roster, series.players)
    return [(names[side::2], games) for side, games in enumerate(series.games)]


def menu(scene: Scene, viewer: Viewer) -> str:
    table = scene.table
    if not table.match:
        return ""
    with translation.override(viewer.language):
        context = people(scene, viewer) | {
            "solo": table.solo,
            "pace": choices.fields(table.setup, ["pace"]),
            "summary": choices.summary(table.setup),
        }
        return render("menu", context if table.solo else context | invitation(scene, viewer))


@fragment("no-table")
def no_table(why: str, damaged: bool) -> Context:
    return {"why": why, "damaged": damaged}


def off_the_felt(scene: Scene, viewer: Viewer) -> str:
    """The end screen, a TV's side panel, or how to join: all that isn't a hand of cards."""
    table, match = scene.table, scene.table.match
    if not match or (viewer.seat is not None and not scene.over):
        return ""
    view = scene.public
    with translation.override(viewer.language):
        context = people(scene, viewer) | {"solo": table.solo, "seated": viewer.seat is not None}
        if viewer.tv:
            context |= invitation(scene, viewer)
        if match.winner is not None and view.outcome:
            score, seat = view.score_after, viewer.seat
            us = match.winner if seat is None else viewer.side
            reviewable = seat is not None and match.hands_seen_by(seat)
            context["result"] = {
                "review": match.id if reviewable else None,
                "won": match.winner == us,
                "partnered": view.rules.seats > 2,
                "winners": team(view.rules, match.winner),
                "score": (score[us], score[1 - us]),
                "rout": 0 in score,
                "why": ending(viewer.language, view.rules, view.outcome, us)[1],
                "games": table.setup.best_of > 1 and (match.games[us], match.games[1 - us]),
                "in_series": table.series is not None,
            }
        return viewer.names.in_markup(render("off-felt", context))


@fragment("table")
def _frame(
    seats: int,
    playing: bool,
    over: bool,
    has_tv: bool,
    hint: bool | None,
    member: bool,
    signalling: bool,
) -> Context:
    state = {"seats": seats, "playing": playing, "over": over, "has_tv": has_tv, "hint": hint}
    state |= {"member": member, "signalling": signalling}
    return state | slots("scoreboard", "felt", "status", "signal_tools", "dock", "aside", "rest")
