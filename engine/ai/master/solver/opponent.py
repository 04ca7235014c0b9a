"""The opponent's range, which answers the solution as it takes shape.

An opponent who knew that some hand does unusually well after this first trick would steer that
hand into it. Weighing such hands up while solving closes the gap, as safe subgame solving does.
"""

from typing import Final

import numpy as np

from engine.ai.sim.arrays import Array

_WARM_UP: Final = 4
_RATE: Final = 0.25
# The advantage, as a share of what is at stake, that makes a pair e times as likely. It is well
# above the usual error of the value network, against whose estimates advantages are measured.
_UNIT: Final = 0.18
_LEAST_UNIT: Final = 0.002
_MOST_SHIFT: Final = 2


class OpponentRange:
    """By pair: `expected` is the range that the first trick suggests, `usual` what the pair is
    worth in ordinary play, and `meetings` the weight of the seat's pairs that it can meet.

    `at_stake` is the gap in match chance between winning the hand and losing it.
    """

    def __init__(self, expected: Array, usual: Array, meetings: Array, at_stake: float) -> None:
        self._expected, self._usual, self._unit = expected, usual, _UNIT * at_stake + _LEAST_UNIT
        self._meetings = meetings + 1e-12
        self._advantages = np.zeros_like(expected)

    def after(self, iterations: int, values: Array) -> Array:
        """The range, given each pair's counterfactual value in the latest iteration."""
        if iterations > _WARM_UP:
            latest = values / self._meetings - self._usual
            self._advantages += _RATE * (latest - latest @ self._expected - self._advantages)
        shift = np.clip(self._advantages / self._unit, -_MOST_SHIFT, _MOST_SHIFT)
        weights = self._expected * np.exp(shift)
        return weights / weights.sum()
