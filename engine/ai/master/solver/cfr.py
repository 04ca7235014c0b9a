"""Counterfactual regret minimisation for two players, on whole ranges at once.

A game is a chain of phases, and a phase ends with a card that both players see. A player's arrays
in a phase have three axes: a sequence of its own actions, its hand, and the cards shown so far.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

import numpy as np

from engine.ai.sim.arrays import Array

PLAYERS: Final = (0, 1)
# Keeps every action possible, so that the replies to it stay sound.
_LEAST_REGRET: Final = np.float32(1e-9)
_LEAST_WEIGHT: Final = 0.03


class InfoSets(NamedTuple):
    """Decisions of one player, none of which follows another of them, updated together.

    Each follows one of the `parents` sequences. Their actions are the sequences from `first` on:
    every decision's first action, then every decision's second, and so on. `allowed` is 1 or 0 by
    action and decision, and by hand and shown cards where that matters.
    """

    parents: Array
    first: int
    allowed: Array

    def of(self, sequences: Array) -> Array:
        """A view of its part of an array, by action and decision."""
        actions, decisions = self.allowed.shape[:2]
        own = sequences[self.first : self.first + actions * decisions]
        return own.reshape(actions, decisions, *own.shape[1:])


class Link(NamedTuple):
    """How a player's chances flow into the first sequences of a phase from the phase before.

    Each of the `sources` adds to one of the `targets`, times a factor. Both index flat arrays.
    """

    sources: Array
    targets: Array
    factors: Array


class Endings(NamedTuple):
    """The ways in which the hand ends in a phase. `sequences` has each player's last in each.

    The first player gains `pairing[ending, its hand, other hand]` times
    `scale[ending, other hand, shown cards]` if there is one, and the second loses as much.
    """

    sequences: Array
    pairing: Array
    scale: Array | None


class Strategy:
    """One player's play in one phase. `reach` is its own chance to play each sequence."""

    def __init__(
        self, shape: tuple[int, int, int], choices: Sequence[InfoSets], link: Link
    ) -> None:
        self.link = link
        self.reach, self.values, self.total, self.shares = np.zeros((4, *shape), np.float32)
        regrets = np.zeros(shape, np.float32)
        self._choices: list[tuple[Any, ...]] = [
            (choice, *map(choice.of, (regrets, self.shares, self.reach, self.values)))
            for choice in choices
        ]
        self._entries = self.reach[: choices[0].first if choices else None].reshape(-1)
        for choice, _, shares, *_ in self._choices:
            shares[:] = choice.allowed / choice.allowed.sum(axis=0)

    def spread(self, earlier: Array) -> None:
        """Work out `reach`, from that of the phase before."""
        sources, targets, factors = self.link
        self._entries.fill(0)
        np.add.at(self._entries, targets, earlier.take(sources) * factors)
        for choice, _, shares, reach, _ in self._choices:
            np.multiply(self.reach.take(choice.parents, axis=0), shares, out=reach)

    def gather(self, later: Strategy) -> None:
        """Add what each sequence is worth in the next phase to `values`."""
        sources, targets, factors = later.link
        np.add.at(self.values.reshape(-1), sources, later.values.take(targets) * factors)

    def improve(self, memory: float) -> None:
        """Move `shares` toward the actions with better `values`, from the last choice back."""
        for choice, regrets, shares, _, values in reversed(self._choices):
            expected = (shares * values).sum(axis=0)
            self.values[choice.parents] += expected
            values -= expected
            regrets *= memory
            regrets += values
            np.maximum(regrets, _LEAST_REGRET, out=regrets)
            np.multiply(regrets, choice.allowed, out=shares)
            shares /= shares.sum(axis=0)

    def average(self, choice: InfoSets) -> Array:
        """The solved shares. Where the player's own earlier actions never lead, the latest."""
        weights = choice.of(self.total) + choice.of(self.shares) * np.float32(1e-12)
        return weights / weights.sum(axis=0)


class Phase:
    def __init__(self, strategies: Sequence[Strategy], endings: Endings) -> None:
        self.strategies, self._endings = strategies, endings
        self._ends = [
            np.equal.outer(np.arange(len(each.reach)), last).astype(np.float32)
            for each, last in zip(strategies, endings.sequences, strict=True)
        ]
        self._opposite = np.ascontiguousarray(-endings.pairing.swapaxes(-1, -2))

    def score(self, player: int) -> None:
        """Set the player's `values` to what it gains from the hands that end in this phase."""
        sequences, pairing, scale = self._endings
        other = self.strategies[1 - player].reach.take(sequences[1 - player], axis=0)
        if scale is not None and player == 0:
            other *= scale
        gains = (self._opposite if player else pairing) @ other
        if scale is not None and player == 1:
            gains *= scale
        values = self.strategies[player].values
        flat = values.reshape(len(values), -1)
        np.matmul(self._ends[player], gains.reshape(-1, flat.shape[1]), out=flat)


def solve(phases: Sequence[Phase], ranges: Array, iterations: int) -> None:
    """Leave an equilibrium in the strategies' averages. `ranges` weighs each player's hands.

    This is CFR+ with the players taking turns, and with early iterations discounted (DCFR+).
    """
    for player in PLAYERS:
        _spread(phases, player, ranges[player])
    for done in range(iterations):
        memory, weight = done**1.5 / (done**1.5 + 1), ((done + 1) / iterations) ** 4
        for player in PLAYERS:
            _improve(phases, player, memory)
            _spread(phases, player, ranges[player])
            if weight > _LEAST_WEIGHT:
                for phase in phases:
                    phase.strategies[player].total += phase.strategies[player].reach * weight


def _spread(phases: Sequence[Phase], player: int, reach: Array) -> None:
    for phase in phases:
        phase.strategies[player].spread(reach)
        reach = phase.strategies[player].reach


def _improve(phases: Sequence[Phase], player: int, memory: float) -> None:
    later = None
    for phase in reversed(phases):
        strategy = phase.strategies[player]
        phase.score(player)
        if later:
            strategy.gather(later)
        strategy.improve(memory)
        later = strategy
