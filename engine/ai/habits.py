"""The model of the player: counts of what they showed at the table, slowly forgotten."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from enum import IntEnum
from typing import Annotated, Final

from msgspec import Meta, Struct
from msgspec.structs import astuple

from engine import betting
from engine.actions import Kind
from engine.betting import Betting
from engine.cards import COVERED, RANKS, strengths
from engine.outcome import Reason
from engine.rules import GOAL, Seat, Side, side_of
from engine.view import SeatView

Count = Annotated[float, Meta(ge=0, le=100_000)]

KEPT_EACH_HAND: Final = 0.998
THREE: Final = RANKS.index("3") + 1
_NO_SHOWDOWN: Final = (Reason.FOLDED, Reason.ELEVEN_DECLINED, Reason.CONCEDED)


class Spot(IntEnum):
    """Where in a hand a choice came. Ahead and behind are by the first trick."""

    FIRST_LEADING = 0
    FIRST_FOLLOWING = 1
    SECOND_AHEAD = 2
    SECOND_BEHIND = 3
    THIRD_AHEAD = 4
    THIRD_BEHIND = 5
    AFTER_A_TIE = 6
    RAISED = 7
    ELEVEN = 8


class Tally(Struct, frozen=True, omit_defaults=True):
    """On turn and free to call, a seat passes or calls. The rest are its answers."""

    passes: Count = 0
    calls: Count = 0
    folds: Count = 0
    accepts: Count = 0
    raises: Count = 0


Tallies = Annotated[tuple[Tally, ...], Meta(min_length=len(Spot), max_length=len(Spot))]


class Habits(Struct, frozen=True, omit_defaults=True):
    """A call is shown when its hand was played out. It was a bluff if the caller then lost,
    and turned up nothing as strong as a 3 from that trick on.

    `high_first` and `low_first` compare the first two cards. The rates are None with no evidence.
    """

    spots: Tallies = (Tally(),) * len(Spot)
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
        return (*(count for tally in self.spots for count in astuple(tally)), *astuple(self)[1:])

    @property
    def evidence(self) -> float:
        """Hands watched, less what is forgotten: it levels off at 500."""
        return self.hands

    @property
    def total(self) -> Tally:
        """The hand of eleven is left out, since nobody calls it."""
        return Tally(*map(sum, zip(*map(astuple, self.spots[: Spot.ELEVEN]), strict=True)))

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


def spot(bet: Betting, tricks: Sequence[Side | None], side: Side, mao: Side) -> Spot:
    """`tricks` holds the winners of the finished ones, and `mao` is the side that led first."""
    if bet.locked:
        return Spot.ELEVEN
    if bet.step:
        return Spot.RAISED
    if not tricks:
        return Spot.FIRST_LEADING if side == mao else Spot.FIRST_FOLLOWING
    if tricks[0] is None:
        return Spot.AFTER_A_TIE
    return Spot(2 * min(len(tricks), 2) + (tricks[0] != side))


def observe(habits: Habits, view: SeatView, seats: Collection[Seat]) -> Habits:
    """`habits` after a finished hand, counting only what `seats`, all of one side, showed."""
    if view.outcome is None or view.blind or not seats:
        return habits
    seen: Counter[str | tuple[Spot, str]] = Counter(["hands"])
    first_calls: dict[Seat, int] = {}
    for seat, trick, where, choice in _choices(view):
        if seat in seats:
            seen[where, choice] += 1
            if choice in ("calls", "raises"):
                first_calls.setdefault(seat, trick)
    won = view.outcome.side == side_of(min(seats))
    seen["points_won" if won else "points_lost"] = view.outcome.points
    order = strengths(view.rules, view.vira)
    for seat in seats:
        plays = view.plays_of(seat)
        cards = [order[play.card] if play.card and not play.covered else COVERED for play in plays]
        seen["covers"] += cards.count(COVERED)
        if len(cards) > 1 and cards[1] != COVERED:
            seen["high_first"] += cards[0] > cards[1]
            seen["low_first"] += cards[0] < cards[1]
        if seat in first_calls and view.outcome.reason not in _NO_SHOWDOWN:
            seen["shown_calls"] += 1
            seen["bluffs"] += not won and max(cards[first_calls[seat] :]) < THREE

    def updated(count: float, key: str | tuple[Spot, str]) -> float:
        return round(count * KEPT_EACH_HAND + seen[key], 4)

    spots = tuple(
        Tally(*(updated(getattr(tally, name), (where, name)) for name in Tally.__struct_fields__))
        for where, tally in zip(Spot, habits.spots, strict=True)
    )
    names = Habits.__struct_fields__[1:]
    return Habits(spots, *(updated(getattr(habits, name), name) for name in names))


def _choices(view: SeatView) -> Iterator[tuple[Seat, int, Spot, str]]:
    """Each choice about a call: who made it, in which trick and spot, and its `Tally` field."""
    bet, played = betting.opening(view.one_hand_away), 0
    winners = [trick.standing.side for trick in view.tricks]
    for seat, action in view.history:
        side, trick = side_of(seat), played // view.rules.seats
        where = spot(bet, winners[:trick], side, side_of(view.leader))
        if action.kind is Kind.RAISE:
            yield seat, trick, where, "raises" if bet.pending else "calls"
            bet = betting.call(bet, side)
        elif action.kind is Kind.ACCEPT:
            yield seat, trick, where, "accepts"
            bet = betting.accept(bet)
        elif action.kind is Kind.FOLD:
            yield seat, trick, where, "folds"
        elif action.kind is not Kind.CONCEDE:
            played += 1
            useful = view.score[side] + view.rules.ladder[bet.step] < GOAL
            if useful and not betting.call_refusal(bet, side):
                yield seat, trick, where, "passes"
