"""A policy that learns from probed action values, as in hardening and in teaching."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, NamedTuple

import jax
import numpy as np
import optax

from engine.ai.master import features
from engine.ai.master.network import Layers
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, softmax
from engine.ai.sim.batch import NOISE, NOISE_COLUMNS, Batch, deal
from engine.rules import GOAL
from engine.training import loss
from engine.training.precision import run
from engine.training.probe import ActionValues, Strategy

Reader = Callable[[Batch, Array], Array]
"""From a batch and a seat in each row, to a network's inputs."""

ADAM: Final = optax.scale_by_adam(b1=0.8, b2=0.99, eps=1e-12)
_WARM_UP: Final = 30
_FLOOR: Final = 0.0015
# JAX compiles a network once for each number of rows, so it is always given this many.
_ROWS_AT_ONCE: Final = 256


class Student(NamedTuple):
    layers: Layers
    moments: Any


class Bonuses(NamedTuple):
    """For mixing its actions, and for staying near the anchor, in units of `odds.worth`."""

    entropy: float
    anchor_pull: float


def enrolled(layers: Layers) -> Student:
    return Student(layers, ADAM.init(layers))


def pace(number: int, updates: int) -> float:
    """The share of the full learning rate that this update takes."""
    return min(1, (number + 1) / _WARM_UP) * (1.05 - number / updates)


@partial(jax.jit, static_argnums=0)
def _logits(read: Reader, layers: Layers, batch: Batch) -> Array:
    return run(layers, read(batch, batch.actor))


def strategy(layers: Layers, read: Reader = features.seen_by) -> Strategy:
    layers = jax.device_put(layers)

    def shares(batch: Batch, candidates: Array) -> Array:
        count = len(candidates)
        rows = np.resize(np.arange(count), (-(-count // _ROWS_AT_ONCE), _ROWS_AT_ONCE))
        logits = [_logits(read, layers, batch.rows(each)) for each in rows]
        return softmax(np.concat(logits)[:count], candidates)

    return shares


def dealt(frequency: Array, count: int, rng: np.random.Generator) -> Batch:
    """Hands by each of `lookups.RULES` at that frequency.

    They are at any score, and more often at the low ones that every match passes through.
    """
    rules = rng.choice(len(frequency), count, p=frequency)
    spread = np.minimum(1, 2 * rng.random((count, 1)))
    points = (GOAL * spread * rng.random((count, 2))).astype(int)
    score = points - points % lookups.LADDER[rules, :1]
    return deal(rules, score, rng.integers(NOISE, size=(count, NOISE_COLUMNS)))


def stepped(student: Student, gain: Callable[[Layers], Array], rates: Layers) -> Student:
    """After one step up the gain. `rates` has a learning rate for each array, or for each row."""
    changes, moments = ADAM.update(jax.grad(gain)(student.layers), student.moments)
    layers = jax.tree.map(lambda old, up, rate: old + rate * up, student.layers, changes, rates)
    return Student(layers, moments)


@partial(jax.jit, static_argnums=(0, 1))
def improved(
    bonuses: Bonuses,
    read: Reader,
    rates: Layers,
    anchor: Layers,
    student: Student,
    found: ActionValues,
) -> Student:
    seen, candidates = read(found.rows, found.rows.actor), features.candidates(found.rows)

    def gain(layers: Layers) -> Array:
        logs, values = loss.log_shares(run(layers, seen), candidates), found.values
        if bonuses.anchor_pull:
            values -= bonuses.anchor_pull * (logs - loss.log_shares(run(anchor, seen), candidates))
        pushed = loss.pushed(logs, candidates, values, bonuses.entropy, _FLOOR)
        return (pushed * found.weight).mean()

    return stepped(student, gain, rates)
