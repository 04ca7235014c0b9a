"""How often a hand wins if nobody calls again and everyone plays the obvious card."""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np

from engine.actions import Action, Kind
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, pick
from engine.ai.sim.batch import ACCEPT, Batch, branched, play_out
from engine.ai.sim.position import Position, generator

_ABOVE: Final = (triples.UNPACKED[:, :, None] > np.array(lookups.STRENGTHS)).sum(axis=1)


def _obvious(batch: Batch, _: Array) -> Array:
    """The cheapest card that takes the trick from the other side, else the weakest.

    A leader plays its best, unless its side has a trick in hand.
    """
    held, top = pick(batch.held, batch.actor), lookups.TOP[batch.standing]
    winners = _ABOVE[held, top] * (lookups.TAKER[batch.standing] != batch.side)
    return np.where(winners > 0, (winners - 1) * (top > 0), triples.SIZE[held] - 1)


def prospects(
    position: Position, options: Sequence[Action], deals: int, rng: Random
) -> tuple[Action, float]:
    """The best of the options that is neither a call nor a fold, and its chance in the hand.

    Among cards that do equally well, it is the weakest. Out of turn there is only the chance.
    """
    going_on = [each for each in options if each.kind in (Kind.PLAY, Kind.ACCEPT)]
    going_on = going_on or [each for each in options if each.kind is Kind.COVER]
    by_number = {position.number(action): action for action in going_on} or {ACCEPT: options[0]}
    numbers = sorted(by_number, reverse=True)
    batch = position.holding(position.unplayed(deals, generator(rng)))
    is_asked = position.view.seat in position.view.waiting_on
    winner, _ = play_out(branched(batch, numbers) if is_asked else batch, _obvious)
    won = (winner == position.side) + (winner == lookups.NOBODY) / 2
    chances = won.reshape(len(numbers), deals).mean(axis=1)
    return by_number[numbers[chances.argmax()]], float(chances.max())
