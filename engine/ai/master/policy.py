"""What search asks of a way of playing, so that a network, the solver or a stub can stand in."""

from typing import Protocol

from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import Batch


class Policy(Protocol):
    def shares(self, batch: Batch) -> Array:
        """For each row, the chance that its actor takes each of the batch's actions.

        The rows are unfinished lines of play of one hand: they have the same rules, score and
        deck. A row's shares sum to one, and depend only on what its actor can see.
        """
