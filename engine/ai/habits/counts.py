"""The model of the player: counts of what they showed at the table, slowly forgotten."""

from collections import Counter
from collections.abc import Collection
from typing import Final

from msgspec import Struct
from msgspec.structs import astuple

from engine.ai.habits.bet_contexts import BET_CONTEXTS, ELEVEN, choices
from engine.ai.habits.card_contexts import CARD_CONTEXTS, plays
from engine.cards import COVERED, THREE, strengths
from engine.outcome import Reason
from engine.rules import Seat, side_of
from engine.view import SeatView

KEPT_EACH_HAND: Final = 0.998
_NO_SHOWDOWN: Final = (Reason.FOLDED, Reason.ELEVEN_DECLINED, Reason.CONCEDED)


class BetCounts(Struct, frozen=True):
    """On turn and free to call, a seat passes or calls. The rest are its answers."""

    passes: float = 0
    calls: float = 0
    folds: float = 0
    accepts: float = 0
    raises: float = 0


class CardCounts(Struct, frozen=True):
    """Cards by kind: up to 7, up to K, up to 3, and above. `tops` beat all the cards before."""

    covers: float = 0
    low: float = 0
    faces: float = 0
    high: float = 0
    manilhas: float = 0
    tops: float = 0


class Habits(Struct, frozen=True):
    """What is known of one player. `bets` and `cards` have an entry for each context.

    A call is shown when its hand was played out. It was a bluff if the caller then lost,
    and turned up nothing as strong as a 3 from that trick on.

    `high_first` and `low_first` compare the first two cards. The rates are None with no evidence.
    """

    bets: tuple[BetCounts, ...] = (BetCounts(),) * BET_CONTEXTS
    cards: tuple[CardCounts, ...] = (CardCounts(),) * CARD_CONTEXTS
    hands: float = 0
    points_won: float = 0
    points_lost: float = 0
    shown_calls: float = 0
    bluffs: float = 0
    high_first: float = 0
    low_first: float = 0
    covers: float = 0

    @property
    def counts(self) -> tuple[float, ...]:
        """Every count, in the order of the fields."""
        bets, cards, *rest = astuple(self)
        return (*(count for each in bets + cards for count in astuple(each)), *rest)

    @property
    def evidence(self) -> float:
        """Hands watched, less what is forgotten: it levels off at 500."""
        return self.hands

    @property
    def total(self) -> BetCounts:
        """The hand of eleven is left out, since nobody calls it."""
        return BetCounts(*map(sum, zip(*map(astuple, self.bets[:ELEVEN]), strict=True)))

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


# The counts that belong to no context.
TOTALS: Final = Habits.__struct_fields__[2:]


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

    def each_updated[Counts: (BetCounts, CardCounts)](
        places: tuple[Counts, ...],
    ) -> tuple[Counts, ...]:
        kind = type(places[0])
        return tuple(
            kind(*(updated(getattr(each, name), (where, name)) for name in kind.__struct_fields__))
            for where, each in enumerate(places)
        )

    rest = (updated(getattr(habits, name), name) for name in TOTALS)
    return Habits(each_updated(habits.bets), each_updated(habits.cards), *rest)
