"""Habits as a browser stores them: a format of its own, apart from the live `Habits`.

Counts are filed under their context's name, so contexts can be added, dropped or reordered
and the rest still open. Renaming one, or changing what it counts, takes a new version.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import asdict

from engine.ai.habits.bet_contexts import BET_CONTEXT_NAMES
from engine.ai.habits.card_contexts import CARD_CONTEXT_NAMES
from engine.ai.habits.counts import TOTALS, BetCounts, CardCounts, Habits

Count = Annotated[float, Meta(ge=0, le=100_000)]
Name = Annotated[str, Meta(max_length=40)]
Row = Annotated[dict[Name, Count], Meta(max_length=20)]
RowsByName = Annotated[dict[Name, Row], Meta(max_length=200)]

# Version 1 filed its counts by position, in these orders.
_STAGES_1: Final = "first after_a_tie second_ahead second_behind third_ahead third_behind"
_PLACES_1: Final = "lead second ahead behind last_ahead last_behind"
_BETS_1: Final = (
    *(f"{stage}/{who}" for stage in _STAGES_1.split() for who in ("nobody", "us", "them")),
    "raised",
    "eleven",
)
_CARDS_1: Final = tuple(f"trick_{n}/{place}" for n in (1, 2) for place in _PLACES_1.split())


class StoredHabits(Struct, frozen=True, omit_defaults=True):
    """Version 2 has `bets` and `cards`. Version 1, which gave no number, has `spots` and `turns`.

    A count that is missing is zero. The other fields are as in `Habits`.
    """

    version: Literal[1, 2] = 1
    bets: RowsByName = {}
    cards: RowsByName = {}
    spots: Annotated[tuple[Row, ...], Meta(min_length=20, max_length=20)] | None = None
    turns: Annotated[tuple[Row, ...], Meta(min_length=12, max_length=12)] | None = None
    hands: Count = 0
    points_won: Count = 0
    points_lost: Count = 0
    shown_calls: Count = 0
    bluffs: Count = 0
    high_first: Count = 0
    low_first: Count = 0
    covers: Count = 0

    @classmethod
    def of(cls, habits: Habits) -> Self:
        """In the present version."""
        bets, cards = (
            _filed(BET_CONTEXT_NAMES, habits.bets),
            _filed(CARD_CONTEXT_NAMES, habits.cards),
        )
        return cls(2, bets, cards, **_totals(habits))

    def opened(self) -> Habits:
        bets, cards = self.bets, self.cards
        if self.version == 1:
            bets = dict(zip(_BETS_1, self.spots or (), strict=False))
            cards = dict(zip(_CARDS_1, self.turns or (), strict=False))
        return Habits(
            _listed(BET_CONTEXT_NAMES, bets, BetCounts),
            _listed(CARD_CONTEXT_NAMES, cards, CardCounts),
            **_totals(self),
        )


def _totals(habits: Habits | StoredHabits) -> dict[str, Any]:
    return {name: getattr(habits, name) for name in TOTALS}


def _filed(
    names: Sequence[str], counts: Sequence[BetCounts | CardCounts]
) -> dict[str, dict[str, float]]:
    rows = ({field: count for field, count in asdict(each).items() if count} for each in counts)
    return {name: row for name, row in zip(names, rows, strict=True) if row}


def _listed[Counts: (BetCounts, CardCounts)](
    names: Sequence[str], rows: Mapping[str, Mapping[str, float]], kind: type[Counts]
) -> tuple[Counts, ...]:
    return tuple(
        kind(*(rows.get(name, {}).get(field, 0) for field in kind.__struct_fields__))
        for name in names
    )
