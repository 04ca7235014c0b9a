"""What the networks read of the card signals that a seat has seen. With none, it is all zeros."""

from typing import Final

import numpy as np

from engine.ai.master.features import ROUND, flattened
from engine.ai.sim import lookups, signals, triples
from engine.ai.sim.arrays import Array, look, namespace, pick
from engine.ai.sim.batch import Batch
from engine.ai.sim.lookups import tabulate
from engine.cards import THREE, ZAP
from engine.deal import CARDS_EACH
from engine.signals import MANILHA_SIGNALS, Signal

# The strengths that signals tell of. Counts of cards below have a column for each.
_TOLD: Final = np.arange(THREE, ZAP + 1)
_COUNTS: Final = triples.COUNTS[:, _TOLD - 1]
_PARTNERS: Final = slice(2, None, 2)
_OPPONENTS: Final = slice(1, None, 2)


def _claimed(said: int) -> list[int]:
    def has(signal: Signal) -> bool:
        return bool(said & signals.packed([signal]))

    threes = 2 if has(Signal.THREES) else has(Signal.THREE)
    return [threes, *(has(MANILHA_SIGNALS[strength]) for strength in _TOLD[1:].tolist())]


_CLAIMED: Final = tabulate(_claimed, range(signals.SETS)).astype(np.float32)


def informed(batch: Batch, seat: Array) -> Array:
    """Whether the seat has sent or seen any card signal."""
    return pick(batch.signals, seat).any(axis=1)


def seen_by(batch: Batch, seat: Array) -> Array:
    return flattened(parts(batch, seat).values())


def parts(batch: Batch, seat: Array) -> dict[str, Array]:
    """A claim stands while its card is unplayed, and the seat has not seen it elsewhere."""
    xp, order = namespace(seat), look(ROUND, batch.option("seats"), seat)
    said, plays = pick(pick(batch.signals, seat), order), pick(batch.plays, order)
    mine, played = pick(batch.held, seat), look(_COUNTS, plays)
    own, cards = look(_COUNTS, mine), look(triples.UNPACKED, mine)
    unseen = batch.stock[:, THREE - 1 :] - played.sum(axis=1) - own
    heard, turns_taken = said > 0, look(triples.SIZE, plays)
    has_cards, to_play = turns_taken < CARDS_EACH, turns_taken == batch.trick[:, None]
    owed = look(_CLAIMED, said) - played
    standing = xp.minimum(xp.maximum(owed, 0), unseen[:, None]) * has_cards[:, :, None]
    count, best = standing.sum(axis=2), ((standing > 0) * _TOLD).max(axis=2)
    marks = xp.column_stack([look(lookups.TOP, batch.standing), cards])

    def compared(strength: Array) -> Array:
        """With each strength, with the top card of the trick, and with the seat's own."""
        beats, ties = strength > marks, (strength == marks[:, :2]) & (strength > 0)
        return xp.hstack([strength >= _TOLD, beats, ties])

    def of_side(places: slice) -> Array:
        weak = (heard & (count == 0) & has_cards)[:, places]
        columns = (
            standing[:, places].sum(axis=1),
            count[:, places].sum(axis=1, keepdims=True) > np.arange(CARDS_EACH),
            compared(best[:, places].max(axis=1, keepdims=True)),
            compared((best * to_play)[:, places].max(axis=1, keepdims=True)),
            weak.any(axis=1),
            (weak & to_play[:, places]).any(axis=1),
            (owed > standing)[:, places].any(axis=(1, 2)),
        )
        return flattened(columns)

    # From the zap down: how many cards as strong the side has, and how many the opponents may.
    partners = standing[:, _PARTNERS].sum(axis=1)
    ours = (partners + own)[:, ::-1].cumsum(axis=1)
    theirs = xp.maximum(unseen - partners, 0)[:, ::-1].cumsum(axis=1)
    at_least = ours[:, None] > np.arange(CARDS_EACH)[:, None]
    unbeatable = (at_least & (theirs == 0)[:, None]).any(axis=2)
    together = flattened([at_least, unbeatable, theirs / 4])
    return {
        "senders": flattened([heard, heard[:, 0] & look(signals.RISKY, batch.rules)]),
        "claims by seat": count[:, 1:] > 0,
        "partners' claims": of_side(_PARTNERS),
        "unsignalled cards": (heard[:, :, None] & (owed < 0))[:, _PARTNERS].any(axis=(1, 2)),
        "opponents' claims": of_side(_OPPONENTS),
        "with partners' claims": together * heard[:, _PARTNERS].any(axis=1, keepdims=True),
    }
