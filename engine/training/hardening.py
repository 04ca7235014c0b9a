"""The last stage of training: the policy faces a best response that goes on learning.

Self-play seldom reaches a raised hand, and folds too much there. A response goes there on purpose.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Final, NamedTuple

import jax
import numpy as np
import optax
from threadpoolctl import threadpool_limits

from engine.ai.master import features
from engine.ai.master.network import Layers, Weights, forward, trimmed
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, softmax
from engine.ai.sim.batch import NOISE, NOISE_COLUMNS, Batch, deal
from engine.rules import GOAL, Rules
from engine.training import loss, probe
from engine.training.probe import ActionValues, Strategy
from engine.training.recipe import STRETCH, Recipe

_ADAM: Final = optax.scale_by_adam(b1=0.8, b2=0.99, eps=1e-12)
_WARM_UP: Final = 30
_ANCHOR_SPANS: Final = 12
_FLOOR: Final = 0.0015
_SELF_PLAY: Final = 0.4
_USUAL: Final = {Rules("paulista"): 0.6, Rules("mineiro"): 0.25}
_FREQUENCY: Final = lookups.tabulate(lambda rules: _USUAL.get(rules, 0), lookups.RULES)
_FREQUENCY[lookups.SEATS == 2] += (1 - sum(_USUAL.values())) / (lookups.SEATS == 2).sum()


class _Role(NamedTuple):
    rate: float
    entropy: float
    anchor_pull: float
    curiosity: float


# The response learns faster, so that it keeps up with the policy.
_POLICY: Final = _Role(rate=5e-5, entropy=0.004, anchor_pull=0.1, curiosity=0.05)
_RESPONSE: Final = _Role(rate=2e-4, entropy=0.007, anchor_pull=0, curiosity=0.1)


class Student(NamedTuple):
    layers: Layers
    moments: Any


class Defender(NamedTuple):
    """`weights.heads_up_policy` is the policy's slow average, which pulls on it and ships."""

    policy: Student
    weights: Weights
    updates: Array


def unhardened(weights: Weights, response: Weights) -> tuple[Defender, Student]:
    """One on one there are no partners, so the inputs for their habits are dropped."""
    hand = _dealt(1, np.random.default_rng(0))
    inputs = features.seen_by(hand, hand.actor).shape[1]

    def student(source: Weights) -> Student:
        (weight, bias), *rest = source.policy_for(2)
        kept = [(weight[:inputs], bias), *rest]
        return Student(kept, _ADAM.init(kept))

    policy = student(weights)
    defender = Defender(policy, weights._replace(heads_up_policy=policy.layers), np.zeros((), int))
    return defender, student(response)


def update(
    recipe: Recipe, defender: Defender, response: Student
) -> tuple[Defender, Student, Array]:
    """The two learn side by side, a core each. No whole match is played, so none is counted."""
    number, weights, hands = int(defender.updates), defender.weights, recipe.tables // 2
    pace = min(1, (number + 1) / _WARM_UP) * (1.05 - number / recipe.updates)
    policy, alone = _player(defender.policy.layers), round(_SELF_PLAY * hands)

    def taught(
        student: Student,
        role: _Role,
        opponents: list[tuple[Strategy, int]],
        rng: np.random.Generator,
    ) -> Student:
        learner = _player(student.layers)
        found = [
            probe.action_values(
                weights.odds, _dealt(count, rng), learner, opponent, role.curiosity, rng
            )
            for opponent, count in opponents
        ]
        rows = _exactly(hands * STRETCH, found, rng)
        learned: Student = jax.device_get(
            _descend(role, pace, weights.heads_up_policy, student, rows)
        )
        return learned

    opponents = (
        [(policy, alone), (_player(response.layers), hands - alone)],
        [(lambda seen, mask: trimmed(policy(seen, mask)), hands)],
    )
    rngs = np.random.default_rng([recipe.seed, number]).spawn(2)
    with threadpool_limits(1), ThreadPoolExecutor() as pool:
        students = defender.policy, response
        hardened, response = pool.map(taught, students, (_POLICY, _RESPONSE), opponents, rngs)
    anchor = optax.incremental_update(
        hardened.layers, weights.heads_up_policy, recipe.anchor_pace(_ANCHOR_SPANS)
    )
    defender = Defender(hardened, weights._replace(heads_up_policy=anchor), defender.updates + 1)
    return defender, response, np.zeros(2, int)


def _player(layers: Layers) -> Strategy:
    return lambda seen, mask: softmax(forward(layers, seen), mask)


def _dealt(count: int, rng: np.random.Generator) -> Batch:
    """At any score, and more often at the low ones that every match passes through."""
    rules = rng.choice(len(_FREQUENCY), count, p=_FREQUENCY)
    spread = np.minimum(1, 2 * rng.random((count, 1)))
    points = (GOAL * spread * rng.random((count, 2))).astype(int)
    score = points - points % lookups.LADDER[rules, :1]
    return deal(rules, score, rng.integers(NOISE, size=(count, NOISE_COLUMNS)))


def _exactly(count: int, found: list[ActionValues], rng: np.random.Generator) -> ActionValues:
    """Rows are dropped or repeated at random, so that the step is compiled for one size."""
    fields = list(map(np.concat, zip(*found, strict=True)))
    rows = np.resize(rng.permutation(len(fields[0])), count)
    return ActionValues._make(field[rows] for field in fields)


@partial(jax.jit, static_argnums=0)
def _descend(
    role: _Role, pace: float, anchor: Layers, student: Student, rows: ActionValues
) -> Student:
    def gain(layers: Layers) -> Array:
        logs, values = loss.log_shares(forward(layers, rows.seen), rows.candidates), rows.values
        if role.anchor_pull:
            held = loss.log_shares(forward(anchor, rows.seen), rows.candidates)
            values -= role.anchor_pull * (logs - held)
        pushed = loss.pushed(logs, rows.candidates, values, role.entropy, _FLOOR)
        return (pushed * rows.weight).mean()

    changes, moments = _ADAM.update(jax.grad(gain)(student.layers), student.moments)
    return Student(optax.tree.add_scale(student.layers, pace * role.rate, changes), moments)
