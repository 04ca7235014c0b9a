"""The contexts in which a seat can call or answer. Its bets are counted apart in each."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Final

from engine import betting
from engine.actions import Kind
from engine.betting import Betting
from engine.cards import COVERED, strengths
from engine.rules import GOAL, Seat, Side, side_of
from engine.trick import Standing, after_card
from engine.view import SeatView


class Stage(IntEnum):
    """The trick in play. Ahead and behind are by the first trick."""

    FIRST = 0
    AFTER_A_TIE = 1
    SECOND_AHEAD = 2
    SECOND_BEHIND = 3
    THIRD_AHEAD = 4
    THIRD_BEHIND = 5


# Each stage has three contexts, by who is taking the trick so far. Two more stand for any stage:
# a hand whose stake is already raised, and the hand of eleven. The names are stored in profiles.
BET_CONTEXT_NAMES: Final = (
    *(f"{each.name.lower()}/{who}" for each in Stage for who in ("nobody", "us", "them")),
    "raised",
    "eleven",
)
RAISED: Final = BET_CONTEXT_NAMES.index("raised")
ELEVEN: Final = BET_CONTEXT_NAMES.index("eleven")
BET_CONTEXTS: Final = len(BET_CONTEXT_NAMES)


def stage(tricks: Sequence[Side | None], side: Side) -> Stage:
    """`tricks` holds the winners of the finished ones."""
    if not tricks:
        return Stage.FIRST
    if tricks[0] is None:
        return Stage.AFTER_A_TIE
    return Stage(2 * min(len(tricks), 2) + (tricks[0] != side))


def bet_context(bet: Betting, now: Stage, taking: Side | None, side: Side) -> int:
    if bet.locked:
        return ELEVEN
    return RAISED if bet.step else 3 * now + (None, side, 1 - side).index(taking)


def choices(view: SeatView) -> Iterator[tuple[Seat, int, int, str]]:
    """Each choice about a call: its seat, trick and context, and its `BetCounts` field."""
    bet, standing, played = betting.opening(view.one_hand_away), Standing(), 0
    winners = [trick.standing.side for trick in view.tricks]
    order = strengths(view.rules, view.vira)
    for seat, action in view.history:
        side, trick = side_of(seat), played // view.rules.seats
        where = bet_context(bet, stage(winners[:trick], side), standing.side, side)
        if action.kind is Kind.RAISE:
            yield seat, trick, where, "raises" if bet.pending else "calls"
            bet = betting.call(bet, side)
        elif action.kind is Kind.ACCEPT:
            yield seat, trick, where, "accepts"
            bet = betting.accept(bet)
        elif action.kind is Kind.FOLD:
            yield seat, trick, where, "folds"
        elif action.kind is not Kind.CONCEDE:
            useful = view.score[side] + view.rules.ladder[bet.step] < GOAL
            if useful and not betting.call_refusal(bet, side):
                yield seat, trick, where, "passes"
            played += 1
            shown = order[action.card] if action.card and action.kind is Kind.PLAY else COVERED
            standing = (
                after_card(standing, seat, shown) if played % view.rules.seats else Standing()
            )
