"""What the networks read of the card signals that a seat has seen. With none, it is all zeros."""

from typing import Final

import numpy as np

from engine.ai.master.features import ROUND, flattened
from engine.ai.sim import lookups, signals, triples
from engine.ai.sim.arrays import Array, pick
from engine.ai.sim.batch import Batch
from engine.ai.sim.lookups import tabulate
from engine.cards import THREE, ZAP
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
    return [threes, *(has(MANILHA_SIGNALS[strength]) for strength in _TOLD[1:])]


_CLAIMED: Final = tabulate(_claimed, range(signals.SETS)).astype(np.float32)
_RISKY: Final = lookups.by_rules(lambda rules: rules.signals == "risky", ["signals"])


def informed(batch: Batch, seat: Array) -> Array:
    """Whether the seat has sent or seen any card signal."""
    return pick(batch.signals, seat).any(axis=1)


def seen_by(batch: Batch, seat: Array) -> Array:
    return flattened(parts(batch, seat).values())


def parts(batch: Batch, seat: Array) -> dict[str, Array]:
    """A claim stands while its card is unplayed, and the seat has not seen it elsewhere."""
    order = ROUND[batch.option("seats"), seat]
    said, plays = pick(pick(batch.signals, seat), order), pick(batch.plays, order)
    heard, played, mine = said > 0, _COUNTS[plays], pick(batch.held, seat)
    unseen = batch.stock[:, _TOLD - 1] - played.sum(axis=1) - _COUNTS[mine]
    owed, cards_left = _CLAIMED[said] - played, triples.SIZE[plays] < 3
    standing = np.clip(owed, 0, unseen[:, None]) * cards_left[:, :, None]
    count, best = standing.sum(axis=2), ((standing > 0) * _TOLD).max(axis=2)
    to_play = triples.SIZE[plays] == batch.trick[:, None]
    top, cards = lookups.TOP[batch.standing][:, None], triples.UNPACKED[mine]

    def against_the_table(strength: Array) -> Array:
        """Whether it beats or ties the trick so far, and whether it beats each of the seat's."""
        marks = np.hstack([top, cards])
        beats, ties = strength > marks, (strength == marks[:, :2]) & (strength > 0)
        return np.hstack([strength >= _TOLD, beats, ties])

    def of_side(places: slice) -> Array:
        strongest = best[:, places].max(axis=1, keepdims=True)
        coming = (best * to_play)[:, places].max(axis=1, keepdims=True)
        weak = (heard & (count == 0) & cards_left)[:, places]
        return np.column_stack(
            [
                standing[:, places].sum(axis=1),
                count[:, places].sum(axis=1, keepdims=True) > np.arange(3),
                against_the_table(strongest),
                against_the_table(coming),
                weak.any(axis=1),
                (weak & to_play[:, places]).any(axis=1),
                (owed > standing)[:, places].any(axis=(1, 2)),
            ]
        )

    partners = standing[:, _PARTNERS].sum(axis=1)
    # For each strength, the side's cards of at least that strength, and the cards that beat it
    # and may be with the opponents.
    ours = (partners + _COUNTS[mine])[:, ::-1].cumsum(axis=1)
    theirs = (unseen - partners).clip(min=0)[:, ::-1].cumsum(axis=1)
    ahead = np.stack([ours > 0, ours > 1, ours > 2], axis=1)
    unbeaten = (ahead & (theirs == 0)[:, None]).any(axis=2)
    together = np.column_stack([ahead.reshape(len(seat), -1), unbeaten, theirs / 4])
    return {
        "senders": np.column_stack([heard, heard[:, 0] & _RISKY[batch.rules]]),
        "claims by seat": (count > 0)[:, 1:],
        "partners' claims": of_side(_PARTNERS),
        "unsignalled cards": (heard[:, _PARTNERS, None] & (owed[:, _PARTNERS] < 0)).any(
            axis=(1, 2)
        ),
        "opponents' claims": of_side(_OPPONENTS),
        "with partners' claims": together * heard[:, _PARTNERS].any(axis=1, keepdims=True),
    }
