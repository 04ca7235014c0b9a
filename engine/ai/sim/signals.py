"""Card signals in the batch simulator, where a set of them is a number with a bit for each."""

from collections.abc import Iterable
from typing import Final

import numpy as np

from engine.ai.sim import lookups, triples
from engine.signals import CARD_SIGNALS, Signal, true_signals

# How often a seat's signals are taken to be false: in training, and where deals are sampled.
LIE_CHANCE: Final = 0.06
SETS: Final = 1 << len(CARD_SIGNALS)
ALLOWED: Final = lookups.by_rules(lambda rules: rules.has_signals, ["seats", "signals"])
RISKY: Final = lookups.by_rules(lambda rules: rules.signals == "risky", ["signals"])


def packed(signals: Iterable[Signal]) -> int:
    """Requests are left out, since they say nothing of the cards."""
    return sum(1 << CARD_SIGNALS.index(each) for each in set(signals) if each in CARD_SIGNALS)


_HANDS, _WHICH = np.unique(triples.SORTED, return_inverse=True)
# What an honest seat signals, by the packed triple that it was dealt.
TRUE: Final = np.array(
    [packed(true_signals(cards)) for cards in triples.UNPACKED[_HANDS].tolist()], dtype=np.uint8
)[_WHICH]
