"""A match as it goes into one person's stats."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.actions import Kind
from engine.ai.levels.level import Level
from engine.hand import Hand
from engine.rules import GOAL, Seat, Variant

Count = Annotated[int, Meta(ge=0, le=10_000)]
Points = Annotated[int, Meta(ge=0, le=GOAL)]
MatchId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]


class Calls(Struct, frozen=True):
    """A raise given as an answer counts as made and as accepted."""

    made: Count = 0
    accepted: Count = 0
    folded: Count = 0


class Result(Struct, frozen=True):
    """`at` is in seconds since 1970, and `score` has the person's side first.

    `level` is the opponents' level, or None when any of them was a person.
    """

    id: MatchId
    at: Annotated[int, Meta(ge=0, lt=2**33)]
    variant: Variant
    seats: Literal[2, 4, 6]
    level: Level | None
    outcome: Literal["won", "lost", "abandoned"]
    score: tuple[Points, Points]
    hints: bool = False
    calls: Calls = Calls()


def count_calls(hands: Iterable[Hand], seat: Seat) -> Calls:
    """The answer to a hand of eleven is not an answer to a call."""
    made = accepted = folded = 0
    for hand in hands:
        pending = False
        for actor, action in () if hand.betting.locked else hand.history:
            kind = action.kind
            if actor == seat:
                made += kind is Kind.RAISE
                accepted += pending and kind is not Kind.FOLD
                folded += kind is Kind.FOLD
            pending = kind is Kind.RAISE or kind is Kind.FOLD
    return Calls(made, accepted, folded)
