"""Medium simulates a few deals, and bets only if it wins them all. It never bluffs."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action
from engine.ai.position import Position
from engine.ai.showdown import prospects

DEALS: Final = 3


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    action, chance = prospects(position, options, DEALS, rng)
    bet = RAISE if chance == 1 else FOLD
    return bet if bet in options else action
