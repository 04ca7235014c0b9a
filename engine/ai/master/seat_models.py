"""How each seat is expected to play: which policy stands for it, and whose habits that reads."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.ai.habits.counts import Habits
from engine.ai.master.network import shipped
from engine.ai.master.network_policy import NetworkPolicy
from engine.ai.master.policy import Policy
from engine.ai.master.solver.policy import SolverPolicy
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACTIONS, Batch
from engine.ai.sim.lookups import MOST_SEATS


class SeatModels(NamedTuple):
    """One policy made of several. `seating` holds the index of each seat's."""

    policies: Sequence[Policy]
    seating: Array

    def shares(self, batch: Batch) -> Array:
        acting, shares = self.seating[batch.actor], np.empty((len(batch.actor), ACTIONS))
        for number, policy in enumerate(self.policies):
            if len(rows := np.flatnonzero(acting == number)):
                shares[rows] = policy.shares(batch.rows(rows))
        return shares


def own_network(
    seats: int, opponents: Habits | None = None, partners: Habits | None = None
) -> NetworkPolicy:
    """The network by which Master plays with and against these people."""
    layers = shipped().counter if opponents else shipped().policy_for(seats)
    return NetworkPolicy(layers, partners if seats > 2 else None, opponents)


def master_policy(seats: int, partners: Habits | None = None) -> Policy:
    """How Master plays when it isn't playing to its opponents' habits."""
    return solver() if seats == 2 else own_network(seats, partners=partners)


@cache
def solver() -> SolverPolicy:
    return SolverPolicy(own_network(2), shipped().odds)


def seat_models(
    seats: int, place: int, opponents: Habits | None = None, partners: Habits | None = None
) -> SeatModels:
    """The table as Master sees it from `place`. Those without habits are taken to play like it."""
    own, guess = own_network(seats, opponents, partners), shipped().opponent_model
    policies, seating = [own], np.zeros(MOST_SEATS, dtype=int)
    if opponents or own.partners:
        seating[1 - place % 2 :: 2] = len(policies)
        policies.append(NetworkPolicy(guess, own=opponents) if opponents else own_network(seats))
    if own.partners:
        seating[place % 2 :: 2], seating[place] = len(policies), 0
        policies.append(NetworkPolicy(guess, own=partners))
    return SeatModels(policies, seating)


def self_play() -> NetworkPolicy:
    """The policy before hardening, which alone is sound after its own rare calls."""
    return NetworkPolicy(shipped().policy)
