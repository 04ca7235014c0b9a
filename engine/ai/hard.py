"""Hard simulates dozens of deals, takes the action that gains most, and sometimes bluffs."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action, Kind
from engine.ai.position import Position
from engine.ai.showdown import prospects
from engine.rules import GOAL, side_of

DEALS: Final = 36
# These hold one on one. At a larger table a bet tells of one hand only, and all must fold.
# What is left of the odds of winning once the other side has called, or has accepted a call.
AFTER_THEIR_CALL: Final = 0.12
AFTER_THEIR_ACCEPT: Final = 0.4
THEY_FOLD: Final = 0.4
# So often, it counts on this many folds instead, and so calls with little or nothing.
BLUFFS: Final = 0.3
THEY_FOLD_TO_A_BLUFF: Final = 0.65


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    view = position.view
    action, chance = prospects(position, options, DEALS, rng)
    side, bet = (position.side + view.leader) % 2, view.betting
    calls = sum(move.kind is Kind.RAISE and side_of(seat) != side for seat, move in view.history)
    rivals = view.rules.seats // 2
    chance = _discounted(chance, AFTER_THEIR_CALL ** (calls / rivals))

    def gain(chance: float, step: int) -> float:
        """In points, of which those past the goal count for nothing."""
        stake = view.rules.ladder[step]
        won, lost = (min(stake, GOAL - view.score[each]) for each in (side, 1 - side))
        return chance * won - (1 - chance) * lost

    step = bet.step + bet.pending
    gains = {action: gain(chance, step)}
    if FOLD in options:
        gains[FOLD] = gain(0, bet.step)
    if RAISE in options:
        must_accept = view.score[side] + view.rules.ladder[step] >= GOAL
        folds = 0 if calls or must_accept else THEY_FOLD
        if not calls and not must_accept and rng.random() < BLUFFS:
            folds = THEY_FOLD_TO_A_BLUFF
        folds **= rivals
        accepted = gain(_discounted(chance, AFTER_THEIR_ACCEPT ** (1 / rivals)), step + 1)
        gains[RAISE] = folds * gain(1, step) + (1 - folds) * accepted
    return max(gains, key=gains.__getitem__)


def _discounted(chance: float, factor: float) -> float:
    return chance * factor / (chance * factor + 1 - chance)
