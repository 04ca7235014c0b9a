"""Dice that every line of play on a deal shares, so that luck cancels between the lines."""

import numpy as np

from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, draw, pick
from engine.ai.sim.batch import RAISE, Batch
from engine.betting import TOP_STEP
from engine.deal import CARDS_EACH


def rolled(deals: int, rng: np.random.Generator) -> Array:
    """By deal, trick and seat: a die for the call and the answer at each stake, then the card's.

    No die is used twice in a line, which would tie a choice to an earlier one.
    """
    return rng.random((deals, CARDS_EACH, lookups.MOST_SEATS, 2 * (TOP_STEP + 1) + 1))


def chosen(dice: Array, deals: Array, batch: Batch, shares: Array) -> Array:
    """An action for each row, in proportion to its share. `deals` numbers each row's deal."""
    own, cards = dice[deals, batch.trick, batch.actor], shares[:, :RAISE]
    bets = np.column_stack([cards.sum(axis=1), shares[:, RAISE:]])
    bet = draw(bets, pick(own, 2 * lookups.STEP[batch.betting] + batch.pending))
    return np.where(bet > 0, RAISE + bet - 1, draw(cards, own[:, -1]))
