"""One update: play a stretch at every table, then take one pass over it."""

from functools import partial
from itertools import pairwise
from typing import Any, Final, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from engine.ai.master import features, layout, odds
from engine.ai.master.network import Layers, Weights, reading
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACTIONS
from engine.rules import Rules
from engine.training import loss, rollout, tables
from engine.training.recipe import STRETCH, Recipe
from engine.training.rollout import Ending, Networks, Transition
from engine.training.tables import Tables

_MINIBATCHES: Final = 4
_ANCHOR_SPANS: Final = 120
_ADAM: Final = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))

_seated: Final = jax.jit(tables.fresh, static_argnums=(1, 2))


class Learner(NamedTuple):
    """`anchor` is the slow average of the policy: what it is pulled toward, and what ships."""

    networks: Networks
    anchor: Layers
    odds: Array
    moments: Any
    updates: Array

    @property
    def weights(self) -> Weights:
        _, counter, opponent_model, value, _ = self.networks
        value = reading(value, layout.VIEW, layout.INPUTS["value"])
        met = np.ones(len(features.RULE_INPUTS), dtype=bool)
        return Weights(self.anchor, counter, opponent_model, value, [], [], self.odds, met)


def untrained(recipe: Recipe, target: Weights | None) -> tuple[Learner, Tables]:
    """A best response to `target` is trained one on one, by the usual Paulista rules."""
    at = _seated(jax.random.key(recipe.seed), recipe.tables, Rules() if target else None)
    seen, habits, partners = (
        sum(inputs.values()) for inputs in (layout.VIEW, layout.HABITS, layout.PARTNERS)
    )
    read, secrets = seen + habits + partners, jax.eval_shape(rollout.secrets, at).shape[1]
    sizes = (
        (seen + partners, 384, 256, 256, ACTIONS),
        (read, 512, 256, 256, ACTIONS),
        (seen + habits, 192, 128, ACTIONS),
        (seen, 128, 128, 1),
        (read + secrets, 512, 384, 256, 1 + ACTIONS),
    )
    rng = np.random.default_rng(recipe.seed)
    networks = Networks(*(_layers(each, rng) for each in sizes))
    if target:
        networks = networks._replace(policy=target.policy)
    table = jnp.asarray(target.odds if target else odds.first_guess())
    return Learner(networks, networks.policy, table, _ADAM.init(networks), jnp.zeros((), int)), at


def _layers(sizes: tuple[int, ...], rng: np.random.Generator) -> Layers:
    gains = [*[2**0.5] * (len(sizes) - 2), 0.01]
    return [
        (rng.standard_normal(shape, "f4") * (gain / shape[0] ** 0.5), np.zeros(shape[1], "f4"))
        for shape, gain in zip(pairwise(sizes), gains, strict=True)
    ]


@partial(jax.jit, static_argnums=0)
def update(
    recipe: Recipe, target: Weights | None, learner: Learner, at: Tables
) -> tuple[Learner, Tables, Array]:
    """Also returns how many whole matches the hero won and played against other players."""
    key = jax.random.fold_in(jax.random.key(recipe.seed), learner.updates)
    key, renewal = jax.random.split(key)
    done = learner.updates / recipe.updates
    playing = partial(rollout.play, learner.networks, learner.odds, recipe.tremble(done), target)
    at, stretch = jax.lax.scan(playing, at, jax.random.split(key, STRETCH))
    steps, endings = stretch

    def descend(
        state: tuple[Networks, Any], minibatch: tuple[Transition, Array]
    ) -> tuple[Any, None]:
        networks, moments = state
        measure = partial(loss.total, recipe, done, None if target else learner.anchor, *minibatch)
        changes, moments = _ADAM.update(jax.grad(measure)(networks), moments)
        paced = optax.tree.scale(recipe.policy_pace(done), changes.policy)
        changes, rate = changes._replace(policy=paced), recipe.learning_rate(done)
        return (jax.tree.map(lambda old, up: old - rate * up, networks, changes), moments), None

    minibatches = jax.tree.map(
        lambda array: array.reshape(_MINIBATCHES, STRETCH // _MINIBATCHES, *array.shape[1:]),
        (steps, loss.surprises(steps)),
    )
    (networks, moments), _ = jax.lax.scan(descend, (learner.networks, learner.moments), minibatches)
    pace = recipe.anchor_pace(_ANCHOR_SPANS)
    anchor = optax.incremental_update(networks.policy, learner.anchor, pace)
    table, matches = learner.odds, endings.match
    if not target:
        pure = ~(at.sparring | at.has_scripted_partner)
        table = _refitted(table, endings, steps.over & pure, recipe.odds_pace(done))
        at, matches = tables.renewed(at, renewal, STRETCH), matches * at.sparring
    score = jnp.stack([(matches > 0).sum(), (matches != 0).sum()])
    return Learner(networks, anchor, table, moments, learner.updates + 1), at, score


def _refitted(table: Array, endings: Ending, counted: Array, pace: Array) -> Array:
    zeros, cell = jnp.zeros_like(table), endings.cell
    errors = zeros.at[cell].add(counted * (endings.chance - table[cell]))
    return table + pace * errors / (zeros.at[cell].add(1.0 * counted) + 4)
