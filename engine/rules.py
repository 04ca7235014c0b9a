"""The options that a table agrees on before playing."""

from typing import Any, Final, Literal, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict, force_setattr

Seat = int
Side = int
Score = tuple[int, int]
Variant = Literal["paulista", "mineiro"]
TieLead = Literal["first", "last", "leader"]
AfterTie = Literal["free", "highest"]
Ladder = tuple[int, ...]

GOAL: Final = 12
LADDERS: Final = ((1, 3, 6, 9, 12), (2, 4, 6, 8, 12), (2, 4, 6, 10, 12), (2, 4, 8, 10, 12))


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """An omitted `ladder` (a hand's value, then the calls) becomes the variant's own."""

    variant: Variant = "paulista"
    seats: Literal[2, 4, 6] = 2
    ladder: Ladder = ()
    covered: bool = True
    all_tied: Literal["nobody", "dealer", "mao"] = "nobody"
    tie_lead: TieLead = "first"
    deck: Literal["full", "clean"] = "full"
    iron: Literal["blind", "open"] = "blind"
    after_tie: AfterTie = "free"
    calls: Literal["turn", "anytime"] = "turn"
    signals: Literal["off", "secret", "risky"] = "off"

    def __post_init__(self) -> None:
        if not self.ladder:
            force_setattr(self, "ladder", LADDERS[0 if self.variant == "paulista" else 1])
        elif self.ladder not in LADDERS:
            raise ValueError(f"the ladder must be one of {[list(each) for each in LADDERS]}")

    @property
    def has_signals(self) -> bool:
        return self.signals != "off" and self.seats > 2


# Every option's values, the default first. New options and new values go at the end.
OPTIONS: Final[dict[str, tuple[Any, ...]]] = {
    key: {"ladder": LADDERS, "covered": (True, False)}.get(key) or get_args(hint)
    for key, hint in get_type_hints(Rules).items()
}
_ALWAYS_WRITTEN: Final = frozenset(
    ["variant", "seats", "ladder", "covered", "all_tied", "tie_lead", "deck", "iron"]
)


def written(rules: Rules) -> dict[str, Any]:
    """The rules as other programs get them.

    A reader refuses a key that it doesn't know, so later options appear only when they are in use.
    """
    return {
        key: value
        for key, value in asdict(rules).items()
        if key in _ALWAYS_WRITTEN or value != OPTIONS[key][0]
    }


def side_of(seat: Seat) -> Side:
    return seat % 2


def seats_of(rules: Rules, side: Side) -> range:
    return range(side, rules.seats, 2)


def partners_of(rules: Rules, seat: Seat) -> tuple[Seat, ...]:
    return tuple([other for other in seats_of(rules, side_of(seat)) if other != seat])


def seats_after(rules: Rules, seat: Seat) -> tuple[Seat, ...]:
    """Every seat in playing order, starting after `seat` and ending with it."""
    return (*range(seat + 1, rules.seats), *range(seat + 1))


def is_one_hand_away(rules: Rules, points: int) -> bool:
    return points + rules.ladder[0] >= GOAL
