"""Medium simulates a few deals, and bets only if it wins them all. It never bluffs."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action
from engine.ai.levels.showdown import prospects
from engine.ai.sim.position import Position

DEALS: Final = 3
# So few deals often flatter a hand, so a call must win these as well.
DEALS_BEFORE_A_CALL: Final = 6


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    action, chance = prospects(position, options, DEALS, rng)
    if chance < 1:
        plays_eleven = position.view.betting.locked and chance > 0.5
        return FOLD if FOLD in options and not plays_eleven else action
    if RAISE in options and prospects(position, [action], DEALS_BEFORE_A_CALL, rng)[1] == 1:
        return RAISE
    return action
