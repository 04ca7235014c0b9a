"""Three numbers under 16 packed in one, the first lowest: a seat's cards, or its three tricks."""

from typing import Final

import numpy as np

from engine.ai.sim.arrays import Array
from engine.cards import ZAP

BITS: Final = 4
SHIFTS: Final = BITS * np.arange(3)


def pack(triples: Array) -> Array:
    return triples[..., 0] | triples[..., 1] << BITS | triples[..., 2] << 2 * BITS


def first(packed: Array, count: Array) -> Array:
    return packed & (1 << BITS * count) - 1


UNPACKED: Final = np.arange(1 << 3 * BITS)[:, None] >> SHIFTS & (1 << BITS) - 1
SORTED: Final = pack(-np.sort(-UNPACKED))
WITHOUT: Final = np.stack(
    [pack(np.pad(np.delete(UNPACKED, slot, axis=1), ((0, 0), (0, 1)))) for slot in range(3)], axis=1
)
SIZE: Final = (UNPACKED > 0).sum(axis=1)
# How many cards of each strength, from 1 up.
COUNTS: Final = (UNPACKED[:, :, None] == np.arange(1, ZAP + 1)).sum(axis=1).astype(np.float32)
