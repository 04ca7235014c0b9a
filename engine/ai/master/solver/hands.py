"""The hands that the solver tells apart, and how likely each is to be dealt."""

from itertools import combinations_with_replacement
from typing import Final

import numpy as np

from engine.ai.sim import triples
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import Batch
from engine.cards import ZAP

# A hand is one card, numbered by its strength less one, or two, numbered by their place here.
SINGLES: Final = np.arange(1, ZAP + 1)
# What a lead can show, from a covered card up.
LEADS: Final = np.arange(ZAP + 1)
HIGH, LOW = np.array(list(combinations_with_replacement(SINGLES[::-1], 2))).T
PAIRS: Final = HIGH | LOW << triples.BITS
# The number of each packed hand.
NUMBER: Final = np.zeros(len(triples.UNPACKED), dtype=int)
NUMBER[SINGLES], NUMBER[PAIRS] = np.arange(len(SINGLES)), np.arange(len(PAIRS))


def unseen(batch: Batch) -> Array:
    """How many cards of each strength have not been turned up in the first row."""
    return batch.stock[0] - triples.COUNTS[batch.plays[0]].sum(axis=0)


def ways_to_deal(stock: Array) -> Array:
    """For each pair, from a stock with so many cards of each strength."""
    high, low = stock[HIGH - 1], stock[LOW - 1]
    return np.where(HIGH == LOW, high * (high - 1) / 2, high * low)


def blocking(stock: Array) -> Array:
    """By two strengths: how far one seat's holding the first lowers the other's odds of the second.

    Multiplied over the pairs of cards, these are the exact odds unless three cards are alike.
    """
    factors = np.ones((ZAP + 1, ZAP + 1), np.float32)
    factors[SINGLES, SINGLES] = 1 - 1 / np.maximum(stock, 1)
    return factors


def number(high: Array, low: Array) -> Array:
    return NUMBER[high | low << triples.BITS]
