"""Hard simulates dozens of deals, takes the action that gains most, and sometimes bluffs.

It sees the first trick out before it calls.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action, Kind
from engine.ai.levels.showdown import prospects
from engine.ai.sim.position import Position
from engine.rules import GOAL, side_of

DEALS: Final = 24
# What is left of the odds of winning once the other side has called, or has accepted a call.
AFTER_THEIR_CALL: Final = 0.12
AFTER_THEIR_ACCEPT: Final = 0.4
# The chance that one opponent folds to a call.
THEY_FOLD: Final = 0.4
# In this share of its turns it is bold: it expects more folds, and so may call with nothing.
BOLD: Final = 0.6
ALL_FOLD_WHEN_BOLD: Final = 0.65


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    view = position.view
    action, chance = prospects(position, options, DEALS, rng)
    side, bet = (position.side + view.leader) % 2, view.betting
    calls = sum(move.kind is Kind.RAISE and side_of(seat) != side for seat, move in view.history)
    chance = _discounted(chance, AFTER_THEIR_CALL**calls)

    def gain(chance: float, step: int) -> float:
        """In points, of which those past the goal count for nothing."""
        stake = view.rules.ladder[step]
        won, lost = (min(stake, GOAL - view.score[each]) for each in (side, 1 - side))
        return chance * won - (1 - chance) * lost

    step = bet.step + bet.pending
    gains = {action: gain(chance, step)}
    if FOLD in options:
        gains[FOLD] = gain(0, bet.step)
    if RAISE in options and (bet.pending or view.finished_tricks):
        must_accept = view.score[side] + view.rules.ladder[step] >= GOAL
        if calls or must_accept:
            folds = 0.0
        elif rng.random() < BOLD:
            folds = ALL_FOLD_WHEN_BOLD
        else:
            folds = THEY_FOLD ** (view.rules.seats // 2)
        accepted = gain(_discounted(chance, AFTER_THEIR_ACCEPT), step + 1)
        gains[RAISE] = folds * gain(1, step) + (1 - folds) * accepted
    return max(gains, key=gains.__getitem__)


def _discounted(chance: float, factor: float) -> float:
    return chance * factor / (chance * factor + 1 - chance)
