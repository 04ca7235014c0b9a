"""The call after the last trick's lead, which needs no iterations.

The follower now knows who wins. It calls with every card that doesn't lose, and bluffs with some
that do. The leader gains nothing by raising, and has just two plans: to give up, or to defend by
accepting so often that a bluff breaks even.
"""

from typing import Final

import numpy as np

from engine.ai.sim.arrays import Array

_TINY: Final = 1e-30


class LastCall:
    """`winners` and `blocking` are by the lead and the reply, and `gains` by winner and step.

    `defended` and `given_up` are the gains under each plan. All gains are player 0's.
    """

    def __init__(
        self, leader: int, step: int, winners: Array, gains: Array, blocking: Array
    ) -> None:
        won, folded = gains[leader, step], gains[1 - leader, step]
        # What the leader gains by accepting rather than folding, by who wins.
        accepting = (gains[:, step + 1] - folded) * (-1 if leader else 1)
        self._against_bluffs = blocking * (winners == leader) * accepting[leader]
        self._against_the_rest = blocking * (winners != leader) * accepting[winners]
        self._defence = min(1, abs(won - folded) / max(accepting[leader], _TINY))
        called = folded + self._defence * (gains[winners, step + 1] - folded)
        self.defended = np.where(winners == leader, won, called)
        self.given_up = np.full_like(self.defended, folded)

    def bluffs(self, replies: Array) -> Array:
        """How often a losing card calls, by the lead: enough that accepting breaks even.

        `replies` weighs the follower's cards, with a column for each way to the last trick.
        """
        cost, gain = -self._against_the_rest @ replies, self._against_bluffs @ replies
        return np.clip(cost / np.maximum(gain, _TINY), 0, 1)

    def accepts(self, replies: Array, defending: Array) -> Array:
        """How often the leader accepts: always, where that pays even if nobody bluffs."""
        return np.where(self._against_the_rest @ replies >= 0, 1, defending * self._defence)
