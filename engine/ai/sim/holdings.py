"""The cards that a seat may be hiding, drawn to fit what its signals and its plays say of them."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Final

import numpy as np

from engine.ai.sim import signals, triples
from engine.ai.sim.arrays import Array, draw
from engine.ai.sim.batch import counted
from engine.cards import ZAP
from engine.deal import CARDS_EACH

# By the number of cards, every holding of that size: a row of strengths, strongest first.
HOLDINGS: Final = {
    size: np.array(list(combinations_with_replacement(range(ZAP, 0, -1), size)))
    for size in range(1, CARDS_EACH + 1)
}
# For each card of a holding, how many before it are as strong.
_REPEATS: Final = {
    size: np.tril(cards[:, :, None] == cards[:, None, :], -1).sum(axis=2).astype(np.float32)
    for size, cards in HOLDINGS.items()
}
# How often a partner's signals are true, but leave something out.
_OMISSION_CHANCE: Final = 0.04

Theories = Sequence[tuple[float, Array]]
"""Explanations of what a seat did: how likely each is, and which of the holdings fit it."""


def theories(played: Sequence[int], said: int, saw_all: bool, strongest: int) -> Theories:
    """For a seat that turned up `played`, was seen to signal `said`, and hides nothing over
    `strongest`. Partners see all of each other's signals, and an opponent catches only some.
    """
    hidden = HOLDINGS[CARDS_EACH - len(played)]
    allowed = hidden[:, 0] <= strongest
    dealt = np.hstack([hidden, np.tile(np.array(played, dtype=int), (len(hidden), 1))])
    true = signals.TRUE[triples.pack(dealt)]
    honest = allowed & (true & said == said)
    complete = honest & (true == said) if said and saw_all else honest
    return (
        (1 - signals.LIE_CHANCE - _OMISSION_CHANCE, complete),
        (_OMISSION_CHANCE, honest),
        (signals.LIE_CHANCE, allowed),
    )


def drawn(
    deck: Array, count: int, size: int, fitting: Theories, rng: np.random.Generator
) -> tuple[Array, Array]:
    """So many holdings, and the deck that each leaves, where a zero stands for a card taken.

    `deck` is one row of strengths, or one for each holding. A theory that no holding from it
    fits is dropped.
    """
    cards, repeats = HOLDINGS[size], _REPEATS[size]
    free = counted(np.atleast_2d(deck))
    ways = np.ones((len(free), len(cards)), dtype=np.float32)
    for slot in range(size):
        ways *= (free[:, cards[:, slot] - 1] - repeats[:, slot]).clip(min=0) / (
            repeats[:, slot] + 1
        )
    # The faint last theory serves a deal whose other seats took every card that would fit.
    chances, fits = zip(*fitting, (1e-6, np.ones(len(cards))), strict=True)
    fit = np.array(fits, dtype=np.float32)
    theory = draw(np.array(chances) * (ways @ fit.T > 0), rng.random(count))
    held = cards[draw(ways * fit[theory], rng.random(count))]
    left = np.broadcast_to(deck, (count, deck.shape[-1])).copy()
    for card in held.T:
        left[np.arange(count), (left == card[:, None]).argmax(axis=1)] = 0
    return held, left
