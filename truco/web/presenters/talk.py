"""What the seats say: aloud to everyone, and under their breath to their own side."""

from typing import Final

from django.utils.translation import gettext as _

from engine.actions import Kind
from engine.rules import Seat, side_of
from engine.signals import Signal
from engine.view import SeatView
from truco.banter.remarks import MOVES_SHOWN, remarks
from truco.banter.voices import Line
from truco.tables.live.talk import Excuse
from truco.web.presenters import words
from truco.web.presenters.fragments import localized
from truco.web.presenters.scene import Scene

SPOKEN: Final = (Kind.RAISE, Kind.ACCEPT, Kind.FOLD, Kind.CONCEDE)

# Its kind; and for a call, the step asked for and the ladder.
Speech = tuple[str, int, tuple[int, ...]]


def sayings(scene: Scene, side: int | None) -> dict[Seat, Speech]:
    """What each seat is saying, as this side hears it. Watchers have no side."""
    room, view = scene.room, scene.public

    def ours(said: dict[Seat, str]) -> dict[Seat, str]:
        return {seat: kind for seat, kind in said.items() if side_of(seat) == side}

    said = ours(dict.fromkeys(room.heard_suggesting(), "suggesting"))
    said |= ours(dict.fromkeys(room.moment.conceding, "conceding"))
    # Partners' folds come after a call without ending it, so the caller goes on shouting.
    for seat, action in view.history[-1 - len(view.folded) :]:
        if action.kind in SPOKEN:
            said[seat] = action.kind
    advice = room.moment.advice
    said |= ours({s: f"advice {each.kind}" for s, each in advice.items() if s not in view.folded})
    return {seat: speech(view, kind) for seat, kind in said.items()}


def speech(view: SeatView, kind: str) -> Speech:
    return kind, view.betting.step + 1 if kind == Kind.RAISE else 0, view.rules.ladder


def speech_words(kind: str, step: int, ladder: tuple[int, ...]) -> str:
    if kind == Kind.RAISE:
        return words.call(ladder, step)
    phrases = {f"advice {each}": phrase for each, phrase in words.ADVICE.items()} | {
        "accept": _("I accept"),
        "fold": _("I fold"),
        "concede": _("I give up"),
        "conceding": _("Give up?"),
        "suggesting": _("Call it!"),
    }
    return str(phrases[kind])


def excuses(scene: Scene, side: int | None) -> dict[Seat, Excuse]:
    """The recent ones of this side's computers."""
    since = len(scene.public.history) - MOVES_SHOWN
    made = scene.room.talk.excuses.items()
    return {seat: each for seat, each in made if side_of(seat) == side and each.after > since}


@localized
def excuse_words(request: Signal, too_late: bool) -> str:
    if too_late:
        return _("I've already played!")
    if request is Signal.TAKE_IT:
        return _("I can't take it!")
    return _("I had to play it!") if request is Signal.LEAVE_IT else _("No call this time!")


def banter(scene: Scene) -> dict[Seat, tuple[int, Line]]:
    """Each computer's latest line, and after how many actions it came."""
    match = scene.table.match
    assert match
    computers = [seat for seat, player in enumerate(match.players) if player.person is None]
    said = remarks(match.id, match.hands.all(), computers) if computers else ()
    return {each.seat: (each.after, each.line) for each in said}
