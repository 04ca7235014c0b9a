"""The last stage of training: the policy faces a best response that goes on learning.

Self-play seldom reaches a raised hand, and folds too much there. A response goes there on purpose.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Final, NamedTuple

import jax
import numpy as np
import optax

from engine.ai.master import features, layout
from engine.ai.master.network import Weights, trimmed
from engine.ai.sim.arrays import Array
from engine.training import probe, student
from engine.training.probe import Strategy
from engine.training.recipe import STRETCH, Recipe
from engine.training.rule_mix import frequency
from engine.training.student import Bonuses, Student

_ANCHOR_SPANS: Final = 12
_WORTH_PROBING: Final = 0.3
_SELF_PLAY: Final = 0.4
_FREQUENCY: Final = frequency(
    0.15, seats={2: 1}, variant={"paulista": 0.7, "mineiro": 0.3}, signals={"off": 1}
)


class _Role(NamedTuple):
    rate: float
    bonuses: Bonuses
    curiosity: float


# The response learns faster, so that it keeps up with the policy.
_POLICY: Final = _Role(5e-5, Bonuses(entropy=0.004, anchor_pull=0.1), curiosity=0.05)
_RESPONSE: Final = _Role(2e-4, Bonuses(entropy=0.007, anchor_pull=0), curiosity=0.1)


class Defender(NamedTuple):
    """`weights.heads_up_policy` is the policy's slow average, which pulls on it and ships."""

    policy: Student
    weights: Weights
    updates: Array


def unhardened(weights: Weights, response: Weights) -> tuple[Defender, Student]:
    """One on one there are no partners, so the inputs for their habits are dropped."""

    def enrolled(source: Weights) -> Student:
        (weight, bias), *rest = source.policy_for(2)
        return student.enrolled([(weight[: sum(layout.VIEW.values())], bias), *rest])

    policy = enrolled(weights)
    defender = Defender(policy, weights._replace(heads_up_policy=policy.layers), np.zeros((), int))
    return defender, enrolled(response)


def update(
    recipe: Recipe, defender: Defender, response: Student
) -> tuple[Defender, Student, Array]:
    """The two learn side by side, a core each. No whole match is played, so none is counted."""
    number, weights, hands = int(defender.updates), defender.weights, recipe.tables
    pace, anchor = student.pace(number, recipe.updates), weights.heads_up_policy
    policy, alone = student.strategy(defender.policy.layers), round(_SELF_PLAY * hands)

    def taught(
        pupil: Student,
        role: _Role,
        opponents: list[tuple[Strategy, int]],
        rng: np.random.Generator,
    ) -> Student:
        learner, found = student.strategy(pupil.layers), []
        for opponent, count in opponents:
            dealt = student.dealt(_FREQUENCY, count, rng)
            found.append(
                probe.action_values(
                    weights.odds, dealt, learner, opponent, role.curiosity, rng, _WORTH_PROBING
                )
            )
        rows = probe.exactly(hands * STRETCH // 2, found, rng)
        rates = jax.tree.map(lambda _: pace * role.rate, pupil.layers)
        learned: Student = jax.device_get(
            student.improved(role.bonuses, features.seen_by, rates, anchor, pupil, rows)
        )
        return learned

    opponents = (
        [(policy, alone), (student.strategy(response.layers), hands - alone)],
        [(lambda batch, candidates: trimmed(policy(batch, candidates)), hands)],
    )
    rngs = np.random.default_rng([recipe.seed, number]).spawn(2)
    with ThreadPoolExecutor() as pool:
        students = defender.policy, response
        hardened, response = pool.map(taught, students, (_POLICY, _RESPONSE), opponents, rngs)
    anchor = optax.incremental_update(hardened.layers, anchor, recipe.anchor_pace(_ANCHOR_SPANS))
    defender = Defender(hardened, weights._replace(heads_up_policy=anchor), defender.updates + 1)
    return defender, response, np.zeros(2, int)
