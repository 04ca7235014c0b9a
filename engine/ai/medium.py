"""Medium simulates a few deals, and bets on what they show. It never bluffs."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action
from engine.ai.position import Position
from engine.ai.showdown import prospects

DEALS: Final = 8
CALLS_FROM: Final = 0.7
RAISES_FROM: Final = 0.9
ACCEPTS_FROM: Final = 0.45


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    action, chance = prospects(position, options, DEALS, rng)
    bet = position.view.betting
    if RAISE in options and chance >= (CALLS_FROM if bet.caller is None else RAISES_FROM):
        return RAISE
    return FOLD if FOLD in options and chance < ACCEPTS_FROM else action
