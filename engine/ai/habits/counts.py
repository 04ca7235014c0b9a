"""The model of the player: counts of what they showed at the table, slowly forgotten."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated, Final, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import astuple

from engine.ai.habits.bet_contexts import ELEVEN, SPOTS, choices
from engine.ai.habits.card_contexts import TURNS, plays
from engine.cards import COVERED, THREE, strengths
from engine.outcome import Reason
from engine.rules import Seat, side_of
from engine.view import SeatView

Count = Annotated[float, Meta(ge=0, le=100_000)]

KEPT_EACH_HAND: Final = 0.998
_NO_SHOWDOWN: Final = (Reason.FOLDED, Reason.ELEVEN_DECLINED, Reason.CONCEDED)


class Tally(Struct, frozen=True, omit_defaults=True):
    """On turn and free to call, a seat passes or calls. The rest are its answers."""

    passes: Count = 0
    calls: Count = 0
    folds: Count = 0
    accepts: Count = 0
    raises: Count = 0


class Plays(Struct, frozen=True, omit_defaults=True):
    """Cards by kind: up to 7, up to K, up to 3, and above. `tops` beat all the cards before."""

    covers: Count = 0
    low: Count = 0
    faces: Count = 0
    high: Count = 0
    manilhas: Count = 0
    tops: Count = 0


Counts = TypeVar("Counts", Tally, Plays)
BySpot = Annotated[tuple[Tally, ...], Meta(min_length=SPOTS, max_length=SPOTS)]
ByTurn = Annotated[tuple[Plays, ...], Meta(min_length=TURNS, max_length=TURNS)]


class Habits(Struct, frozen=True, omit_defaults=True):
    """A call is shown when its hand was played out. It was a bluff if the caller then lost,
    and turned up nothing as strong as a 3 from that trick on.

    `high_first` and `low_first` compare the first two cards. The rates are None with no evidence.
    """

    spots: BySpot = (Tally(),) * SPOTS
    turns: ByTurn = (Plays(),) * TURNS
    hands: Count = 0
    points_won: Count = 0
    points_lost: Count = 0
    shown_calls: Count = 0
    bluffs: Count = 0
    high_first: Count = 0
    low_first: Count = 0
    covers: Count = 0

    @property
    def counts(self) -> tuple[float, ...]:
        """Every count, in the order of the fields."""
        spots, turns, *rest = astuple(self)
        return (*(count for each in spots + turns for count in astuple(each)), *rest)

    @property
    def evidence(self) -> float:
        """Hands watched, less what is forgotten: it levels off at 500."""
        return self.hands

    @property
    def total(self) -> Tally:
        """The hand of eleven is left out, since nobody calls it."""
        return Tally(*map(sum, zip(*map(astuple, self.spots[:ELEVEN]), strict=True)))

    @property
    def answers(self) -> float:
        return self.total.folds + self.total.accepts + self.total.raises

    @property
    def fold_rate(self) -> float | None:
        return _rate(self.total.folds, self.answers)

    @property
    def accept_rate(self) -> float | None:
        return _rate(self.total.accepts, self.answers)

    @property
    def raise_rate(self) -> float | None:
        return _rate(self.total.raises, self.answers)

    @property
    def call_rate(self) -> float | None:
        """The share of their chances to call that they took."""
        return _rate(self.total.calls, self.total.calls + self.total.passes)

    @property
    def bluff_rate(self) -> float | None:
        return _rate(self.bluffs, self.shown_calls)


def _rate(part: float, whole: float) -> float | None:
    return min(1.0, part / whole) if whole else None


def observe(habits: Habits, view: SeatView, seats: Collection[Seat]) -> Habits:
    """`habits` after a finished hand, counting only what `seats`, all of one side, showed."""
    if view.outcome is None or view.blind or not seats:
        return habits
    seen: Counter[str | tuple[int, str]] = Counter(["hands"])
    first_calls: dict[Seat, int] = {}
    for seat, trick, where, choice in choices(view):
        if seat in seats:
            seen[where, choice] += 1
            if choice in ("calls", "raises"):
                first_calls.setdefault(seat, trick)
    seen.update((where, kind) for seat, where, kind in plays(view) if seat in seats)
    won = view.outcome.side == side_of(min(seats))
    seen["points_won" if won else "points_lost"] = view.outcome.points
    order = strengths(view.rules, view.vira)
    for seat in seats:
        cards = [play.shown(order) for play in view.plays_of(seat)]
        seen["covers"] += cards.count(COVERED)
        if len(cards) > 1 and cards[1] != COVERED:
            seen["high_first"] += cards[0] > cards[1]
            seen["low_first"] += cards[0] < cards[1]
        if seat in first_calls and view.outcome.reason not in _NO_SHOWDOWN:
            seen["shown_calls"] += 1
            seen["bluffs"] += not won and max(cards[first_calls[seat] :]) < THREE

    def updated(count: float, key: str | tuple[int, str]) -> float:
        return round(count * KEPT_EACH_HAND + seen[key], 4)

    def each_updated(places: tuple[Counts, ...]) -> tuple[Counts, ...]:
        kind = type(places[0])
        return tuple(
            kind(*(updated(getattr(each, name), (where, name)) for name in kind.__struct_fields__))
            for where, each in enumerate(places)
        )

    rest = (updated(getattr(habits, name), name) for name in Habits.__struct_fields__[2:])
    return Habits(each_updated(habits.spots), each_updated(habits.turns), *rest)
