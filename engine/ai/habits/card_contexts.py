"""The contexts in which a seat chooses a card. Its cards are counted apart in each."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum
from typing import Final

from engine.cards import COVERED, RANKS, THREE, strengths
from engine.rules import Seat, side_of
from engine.trick import Standing, after_card
from engine.view import SeatView


class Place(IntEnum):
    """A seat's place in the trick. It is ahead if its side is taking the trick so far."""

    LEAD = 0
    SECOND = 1
    AHEAD = 2
    BEHIND = 3
    LAST_AHEAD = 4
    LAST_BEHIND = 5


# The last trick leaves no choice of card.
TRICKS: Final = 2
# A context is a trick and a place in it. The names are stored in profiles.
CARD_CONTEXT_NAMES: Final = tuple(
    f"trick_{trick + 1}/{place.name.lower()}" for trick in range(TRICKS) for place in Place
)
CARD_CONTEXTS: Final = len(CARD_CONTEXT_NAMES)
_KINDS: Final = ("covers", "low", "faces", "high", "manilhas")
_STRONGEST: Final = (COVERED, RANKS.index("7") + 1, RANKS.index("K") + 1, THREE)


def place_in_trick(seats: int, played: int, is_ahead: bool) -> Place:
    """`played` is the number of cards in the trick."""
    if played == seats - 1:
        return Place.LAST_AHEAD if is_ahead else Place.LAST_BEHIND
    if played > 1:
        return Place.AHEAD if is_ahead else Place.BEHIND
    return Place(played)


def kind(strength: int) -> str:
    """The field of `CardCounts` that counts a card shown at this strength."""
    return _KINDS[bisect_left(_STRONGEST, strength)]


def plays(view: SeatView) -> Iterator[tuple[Seat, int, str]]:
    """Each thing that a card counts as: its seat, its context, and its `CardCounts` field."""
    order = strengths(view.rules, view.vira)
    for number, trick in enumerate(view.tricks[:TRICKS]):
        standing = Standing()
        for played, play in enumerate(trick.plays):
            is_ahead = standing.side == side_of(play.seat)
            where = number * len(Place) + place_in_trick(view.rules.seats, played, is_ahead)
            shown = play.shown(order)
            yield play.seat, where, kind(shown)
            if shown > standing.top:
                yield play.seat, where, "tops"
            standing = after_card(standing, play.seat, shown)
