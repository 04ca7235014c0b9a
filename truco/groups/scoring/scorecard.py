"""What a score counter shows of a match played with real cards."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.rules import GOAL

Points = Annotated[int, Meta(ge=0, le=GOAL)]
SideName = Annotated[str, Meta(max_length=200)]


class Scorecard(Struct, frozen=True):
    """`games` ends with the one in play. `hand` is what a hand is worth before any call."""

    games: Annotated[list[tuple[Points, Points]], Meta(min_length=1, max_length=3)]
    best_of: Literal[1, 3] = 1
    hand: Literal[1, 2] = 1
    names: tuple[SideName, SideName] = ("", "")
