"""Chances of winning the match, for hints and reviews. They use only the seat's view."""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np
from msgspec import Struct

from engine.actions import FOLD, RAISE, Action
from engine.ai.master import decide, odds, playouts, search, value
from engine.ai.master.network import shipped
from engine.ai.master.seat_models import master_policy
from engine.ai.sim import lookups
from engine.ai.sim.position import Position, generator
from engine.outcome import Outcome, Reason, score_after
from engine.rules import Rules, Score, Seat, Side, side_of
from engine.view import SeatView

DEALS: Final = 128


class Estimate(Struct, frozen=True):
    """What an action is worth. The action is None for waiting instead of calling out of turn.

    `error` is the standard error of the gap to the best action. `share` is how often
    Master plays it.
    """

    action: Action | None
    chance: float
    error: float
    share: float


def evaluate(
    view: SeatView,
    sound: Sequence[Action],
    rng: Random,
    deals: int = DEALS,
    *,
    last_word: bool = False,
) -> tuple[Estimate, ...]:
    """An estimate for each legal action, in the view's order. Out of turn, waiting comes last.

    Master's shares go to the `sound` actions alone, and among equal cards to the first. With the
    `last_word`, the seat's fold is its whole side's.
    """
    if not view.legal:
        raise ValueError("the seat has nothing to decide")
    if view.blind:
        return (Estimate(view.legal[0], chance(view), 0, 1),)
    position = Position(view)
    if view.seat not in view.waiting_on:
        return _out_of_turn(position, rng, deals)
    tried = sorted({position.number(action) for action in view.legal})
    rows = {action: tried.index(position.number(action)) for action in view.legal}
    chances = playouts.outcomes(position, tried, deals, generator(rng))
    is_fold_final = last_word and len(view.waiting_on) > 1
    if is_fold_final:
        chances[rows[FOLD]] = after_giving_up(view)

    firsts = {rows[action]: action for action in reversed(sound)}
    gaps, errors = search.gaps(chances)
    policy = master_policy(view.rules.seats)
    mix = decide.mix(position, policy, [tried[row] for row in firsts])[tried]
    shares = decide.checked(mix, gaps, errors)
    # Master folds freely where that only passes the question to a partner, which says nothing
    # for a fold that ends the hand.
    if is_fold_final and gaps[rows[FOLD]] > errors[rows[FOLD]]:
        shares[rows[FOLD]] = 0
    return tuple(
        Estimate(
            action,
            float(chances[row].mean()),
            float(errors[row]),
            float(shares[row]) if firsts.get(row) == action else 0,
        )
        for action, row in rows.items()
    )


def _out_of_turn(position: Position, rng: Random, deals: int) -> tuple[Estimate, ...]:
    """Master itself always waits for its turn."""
    chances = playouts.outcomes(position, [position.number(RAISE), None], deals, generator(rng))
    (calling, waiting), (_, errors) = chances.mean(axis=1).tolist(), search.gaps(chances)
    error = float(errors.max())
    return Estimate(RAISE, calling, error, 0), Estimate(None, waiting, error, 1)


def after_giving_up(view: SeatView) -> float:
    """The chance for the side that must act, if it folds or concedes now."""
    side = side_of(view.waiting_on[0])
    score = score_after(view.score, Outcome(1 - side, view.stake, Reason.FOLDED))
    return between_hands(view.rules, score, view.leader, side)


def chance(view: SeatView) -> float:
    """The chance for the seat's side, on turn or not, if everyone plays on like Master."""
    if view.seat is None:
        raise ValueError("a watcher has no side")
    if view.outcome:
        return between_hands(view.rules, view.score_after, view.leader, side_of(view.seat))
    position = Position(view)
    return float(value.chances(shipped(), position.now, np.array([position.place]))[0])


def between_hands(rules: Rules, score: Score, dealer: Seat, side: Side) -> float:
    """The side's chance before `dealer` deals at this score: 1 or 0 once the match is over."""
    number, by_order = lookups.RULES_NUMBER[rules], score[:: 1 if side_of(dealer) else -1]
    is_dealing = np.array([int(side == side_of(dealer))])
    return float(
        odds.before(shipped().odds, np.array([number]), np.array([by_order]), is_dealing)[0]
    )
