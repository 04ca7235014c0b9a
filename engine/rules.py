"""The options that a table agrees on before playing."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import force_setattr

Seat = int
Side = int
Score = tuple[int, int]
Variant = Literal["paulista", "mineiro"]
TieLead = Literal["first", "last", "leader"]

GOAL: Final = 12
LADDERS: Final = ((1, 3, 6, 9, 12), (2, 4, 6, 8, 12), (2, 4, 6, 10, 12))


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """An omitted `ladder` (a hand's value, then the calls) becomes the variant's own."""

    variant: Variant = "paulista"
    seats: Literal[2, 4, 6] = 2
    ladder: tuple[int, ...] = ()
    covered: bool = True
    all_tied: Literal["nobody", "dealer"] = "nobody"
    tie_lead: TieLead = "first"
    deck: Literal["full", "clean"] = "full"
    iron: Literal["blind", "open"] = "blind"

    def __post_init__(self) -> None:
        if not self.ladder:
            force_setattr(self, "ladder", LADDERS[0 if self.variant == "paulista" else 1])
        elif self.ladder not in LADDERS:
            raise ValueError(f"the ladder must be one of {[list(each) for each in LADDERS]}")


def side_of(seat: Seat) -> Side:
    return seat % 2


def seats_of(rules: Rules, side: Side) -> range:
    return range(side, rules.seats, 2)


def seats_after(rules: Rules, seat: Seat) -> tuple[Seat, ...]:
    """Every seat in playing order, starting after `seat` and ending with it."""
    return (*range(seat + 1, rules.seats), *range(seat + 1))


def is_one_hand_away(rules: Rules, points: int) -> bool:
    return points + rules.ladder[0] >= GOAL
