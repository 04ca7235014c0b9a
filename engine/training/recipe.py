"""The settings of a training run. Schedules take the share of the run that is done."""

from typing import Final

from msgspec import Struct

from engine.ai.sim.arrays import Array

STRETCH: Final = 16
FEWEST_TABLES: Final = 16
# Teaching plays every action of a decision out, so it needs far fewer of them.
TEACHING_DECISIONS: Final = 5_000_000


def _sliding(start: float, end: float, done: Array) -> Array:
    return start * (end / start) ** done


class Recipe(Struct, frozen=True):
    """Bonuses are in units of what a truco is worth at the score.

    A run that is `responding` seeks a best response. It starts from its target's policy, which
    it changes gently and only once the critic has something to say, and it mixes far less.
    """

    decisions: int = 100_000_000
    tables: int = 512
    seed: int = 0
    responding: bool = False

    @property
    def updates(self) -> int:
        return -(-self.decisions // (self.tables * STRETCH))

    def anchor_pace(self, spans: int) -> float:
        """For an average whose memory is one of so many equal spans of the run."""
        return min(0.05, spans / self.updates)

    @property
    def floor(self) -> float:
        return 0.002 if self.responding else 0.005

    def learning_rate(self, done: Array) -> Array:
        return 6e-4 * (1.02 - done)

    def policy_pace(self, done: Array) -> Array:
        """The policy's share of the learning rate."""
        return 0.25 * (done > 0.1) if self.responding else 1

    def odds_pace(self, done: Array) -> Array:
        return _sliding(0.05, 0.002, done)

    def entropy(self, done: Array) -> Array:
        return _sliding(0.008, 0.001, done) if self.responding else _sliding(0.03, 0.008, done)

    def tremble(self, done: Array) -> Array:
        return 0.02 * (1 - done) ** 2
