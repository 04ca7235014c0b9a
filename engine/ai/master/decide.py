"""Master: a policy's mix of actions, with doubtful bets checked by simulation."""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np

from engine.actions import Action
from engine.ai.habits.counts import Habits
from engine.ai.master import features, search
from engine.ai.master.network import trimmed
from engine.ai.master.network_policy import edge_over
from engine.ai.master.policy import Policy
from engine.ai.master.seat_models import master_policy, own_network, seat_models
from engine.ai.sim.arrays import Array, softmax
from engine.ai.sim.batch import ACTIONS, RAISE, Batch
from engine.ai.sim.position import Position, generator

DEALS: Final = 32
NOISE_MARGIN: Final = 2
_COUNTER_SHARPNESS: Final = 4
_CLEAR: Final = 0.6
_TELLING_LOSS: Final = 0.01
_LEAST_KEPT: Final = 0.25
_HANDS_TO_HALF_TRUST: Final = 6


def choose(
    position: Position,
    options: Sequence[Action],
    rng: Random,
    opponents: Habits | None,
    partners: Habits | None,
) -> Action:
    trusted = opponents if opponents and rng.random() < trust(opponents) else None
    seats = position.view.rules.seats
    by_number = {position.number(action): action for action in reversed(options)}
    if trusted:
        network = own_network(seats, trusted, partners)
        shares = mix(position, network, list(by_number), _COUNTER_SHARPNESS)
    else:
        shares = mix(position, master_policy(seats, partners), list(by_number))
    is_solved = seats == 2 and not trusted
    if not is_solved and _is_worth_simulating(position, shares):
        tried = np.flatnonzero(shares)
        table, edge = seat_models(seats, position.place, trusted, partners), edge_over(trusted)
        chances = search.outcomes(position, table, tried.tolist(), DEALS, generator(rng), edge)
        shares[tried] = checked(shares[tried], *search.gaps(chances))
    return by_number[rng.choices(range(len(shares)), shares.tolist())[0]]


def _is_worth_simulating(position: Position, shares: Array) -> bool:
    """In the first trick, and among cards alone, a few deals almost never show a difference."""
    return bool(position.now.trick[0] and shares[RAISE:].any() and shares.max() < _CLEAR)


def trust(habits: Habits) -> float:
    """How often to play to the habits: more with evidence, and less if they are winning."""
    points = habits.points_won + habits.points_lost
    behind = max(0, habits.points_won - habits.points_lost) / (points + 60)
    return habits.evidence / (habits.evidence + _HANDS_TO_HALF_TRUST) * max(0, 1 - 10 * behind)


def mix(position: Position, policy: Policy, numbers: Sequence[int], sharpness: int = 1) -> Array:
    """The policy's share for each of the batch's actions, among `numbers` alone."""
    offered = np.isin(np.arange(ACTIONS), numbers)[None]
    return restricted(position.now, policy.shares(position.now), offered, sharpness)[0]


def restricted(batch: Batch, shares: Array, offered: Array, sharpness: int = 1) -> Array:
    """Each row's shares among its `offered` actions. `sharpness` favours the likeliest."""
    undominated = offered & features.candidates(batch)
    offered = np.where(undominated.any(axis=1, keepdims=True), undominated, offered)
    return trimmed(softmax(sharpness * np.log(shares + 1e-30), offered))


def checked(shares: Array, gaps: Array, errors: Array) -> Array:
    """Shares shrink only for a loss beyond noise, and never to nothing, so bluffs stay hidden."""
    loss = np.maximum(gaps - NOISE_MARGIN * errors, 0)
    kept = shares * np.maximum(np.exp(-loss / _TELLING_LOSS), _LEAST_KEPT)
    return kept / kept.sum()
