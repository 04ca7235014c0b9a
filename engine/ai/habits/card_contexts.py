"""The turns at which a seat chooses a card, which its card play is counted by."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum
from typing import Final

from engine.cards import COVERED, RANKS, THREE, strengths
from engine.rules import Seat, side_of
from engine.trick import Standing, after_card
from engine.view import SeatView


class Turn(IntEnum):
    """A seat's place in the trick. It is ahead if its side is taking the trick so far."""

    LEAD = 0
    SECOND = 1
    AHEAD = 2
    BEHIND = 3
    LAST_AHEAD = 4
    LAST_BEHIND = 5


# The last trick leaves no choice of card.
TRICKS: Final = 2
TURNS: Final = TRICKS * len(Turn)
_KINDS: Final = ("covers", "low", "faces", "high", "manilhas")
_STRONGEST: Final = (COVERED, RANKS.index("7") + 1, RANKS.index("K") + 1, THREE)


def turn(seats: int, played: int, is_ahead: bool) -> Turn:
    """`played` is the number of cards in the trick."""
    if played == seats - 1:
        return Turn.LAST_AHEAD if is_ahead else Turn.LAST_BEHIND
    if played > 1:
        return Turn.AHEAD if is_ahead else Turn.BEHIND
    return Turn(played)


def kind(strength: int) -> str:
    """The field of `Plays` that counts a card shown at this strength."""
    return _KINDS[bisect_left(_STRONGEST, strength)]


def plays(view: SeatView) -> Iterator[tuple[Seat, int, str]]:
    """Each thing that a card counts as: who played it, at which turn, and its `Plays` field."""
    order = strengths(view.rules, view.vira)
    for number, trick in enumerate(view.tricks[:TRICKS]):
        standing = Standing()
        for played, play in enumerate(trick.plays):
            is_ahead = standing.side == side_of(play.seat)
            where = number * len(Turn) + turn(view.rules.seats, played, is_ahead)
            shown = play.shown(order)
            yield play.seat, where, kind(shown)
            if shown > standing.top:
                yield play.seat, where, "tops"
            standing = after_card(standing, play.seat, shown)
