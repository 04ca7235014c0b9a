"""The settings of a training run. Schedules take the share of the run that is done."""

from typing import Final

from msgspec import Struct

from engine.ai.arrays import Array

STRETCH: Final = 16


def _sliding(start: float, end: float, done: Array) -> Array:
    return start * (end / start) ** done


class Recipe(Struct, frozen=True):
    """Bonuses are in units of what a truco is worth at the score."""

    decisions: int = 50_000_000
    tables: int = 512
    seed: int = 0
    anchor_pull: float = 0.08
    last_entropy: float = 0.003
    anchor_spans: int = 60
    lift: float = 0.1
    floor: float = 0.005
    first_tremble: float = 0.02
    rate: float = 6e-4

    @property
    def updates(self) -> int:
        return -(-self.decisions // (self.tables * STRETCH))

    @property
    def anchor_pace(self) -> float:
        return min(0.05, self.anchor_spans / self.updates)

    def learning_rate(self, done: Array) -> Array:
        return self.rate * (1.02 - done)

    def odds_pace(self, done: Array) -> Array:
        return _sliding(0.05, 0.002, done)

    def entropy(self, done: Array) -> Array:
        return _sliding(0.03, self.last_entropy, done)

    def tremble(self, done: Array) -> Array:
        return self.first_tremble * (1 - done) ** 2
