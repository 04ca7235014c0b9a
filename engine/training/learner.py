"""One update: play a stretch at every table, then take one pass over it."""

from functools import partial
from itertools import pairwise
from typing import Any, Final, NamedTuple

import jax
import jax.numpy as jnp
import optax

from engine.ai import features, odds
from engine.ai.arrays import Array
from engine.ai.batch import ACTIONS
from engine.ai.network import Layers, Weights
from engine.rules import Rules
from engine.training import rollout, tables
from engine.training.recipe import STRETCH, Recipe
from engine.training.rollout import Ending, Networks, Step, action_values, run
from engine.training.tables import Tables

_MINIBATCHES: Final = 4
_TRACE: Final = 0.8
_CLIP: Final = 0.2
_ADAM: Final = optax.chain(optax.clip_by_global_norm(1.0), optax.scale_by_adam(b2=0.99))


class Learner(NamedTuple):
    """`anchor` is the slow average of the policy: what it is pulled toward, and what ships."""

    networks: Networks
    anchor: Layers
    odds: Array
    moments: Any
    updates: Array

    @property
    def weights(self) -> Weights:
        return Weights(self.anchor, self.networks.rival, self.networks.judge, self.odds)


def seated(key: Array, recipe: Recipe, target: Weights | None) -> Tables:
    if not target:
        return tables.fresh(key, recipe.tables, None)
    alone = tables.fresh(key, recipe.tables, Rules())
    return alone._replace(sparring=jnp.zeros_like(alone.sparring))


def untrained(key: Array, at: Tables, target: Weights | None) -> Learner:
    seen = features.seen_by(at.batch, at.batch.actor).shape[1]
    read = seen + features.reading(at.counts).shape[1]
    sizes = (
        (read, 384, 256, 256, ACTIONS),
        (read, 128, 128, ACTIONS),
        (seen, 128, 128, 1),
        (read + rollout.secrets(at).shape[1], 512, 384, 256, 1 + ACTIONS),
    )
    networks = Networks(*map(_layers, jax.random.split(key, len(sizes)), sizes))
    table = jnp.asarray(target.odds if target else odds.first_guess())
    return Learner(networks, networks.policy, table, _ADAM.init(networks), jnp.zeros((), int))


def _layers(key: Array, sizes: tuple[int, ...]) -> Layers:
    gains = [*[2**0.5] * (len(sizes) - 2), 0.01]
    return [
        (jax.random.normal(each, shape) * gain / shape[0] ** 0.5, jnp.zeros(shape[1]))
        for each, shape, gain in zip(
            jax.random.split(key, len(gains)), pairwise(sizes), gains, strict=True
        )
    ]


@partial(jax.jit, static_argnums=0)
def update(
    recipe: Recipe, target: Weights | None, learner: Learner, at: Tables
) -> tuple[Learner, Tables, Array]:
    """Also returns how many whole matches the hero won and played against other players."""
    key, renewal = jax.random.split(
        jax.random.fold_in(jax.random.key(recipe.seed), learner.updates)
    )
    done = learner.updates / recipe.updates
    playing = partial(rollout.play, learner.networks, learner.odds, target)
    at, (steps, endings) = jax.lax.scan(playing, at, jax.random.split(key, STRETCH))

    def descend(state: tuple[Networks, Any], minibatch: tuple[Step, Array]) -> tuple[Any, None]:
        networks, moments = state
        loss = partial(_loss, recipe, done, None if target else learner.anchor, *minibatch)
        changes, moments = _ADAM.update(jax.grad(loss)(networks), moments)
        rate = recipe.learning_rate(done)
        return (jax.tree.map(lambda old, up: old - rate * up, networks, changes), moments), None

    minibatches = jax.tree.map(
        lambda array: array.reshape(_MINIBATCHES, -1, *array.shape[1:]), (steps, _surprises(steps))
    )
    (networks, moments), _ = jax.lax.scan(descend, (learner.networks, learner.moments), minibatches)
    anchor = optax.incremental_update(networks.policy, learner.anchor, recipe.anchor_pace)
    table, matches = learner.odds, endings.match
    if not target:
        table = _refitted(table, endings, steps.over & ~at.sparring, recipe.odds_pace(done))
        at, matches = tables.renewed(at, renewal, STRETCH), matches * at.sparring
    score = jnp.stack([(matches > 0).sum(), (matches != 0).sum()])
    return Learner(networks, anchor, table, moments, learner.updates + 1), at, score


def _taken(by_action: Array, action: Array) -> Array:
    return (by_action * jax.nn.one_hot(action, ACTIONS)).sum(axis=-1)


def _surprises(steps: Step) -> Array:
    """How much better each action turned out than the critic said, by expected SARSA(λ)."""
    sign = 1 - 2 * steps.side
    said = sign * _taken(steps.values, steps.action)
    expected = sign * (steps.shares * steps.values).sum(axis=-1)

    def back(later: Array, now: tuple[Array, ...]) -> tuple[Array, Array]:
        over, reward, said, expected = now
        surprise = jnp.where(over, reward, later) - said
        return expected + _TRACE * surprise, surprise

    rows = steps.over, sign * steps.reward, said, expected
    return sign * jax.lax.scan(back, said[-1], rows, reverse=True)[1]


def _logs(logits: Array, mask: Array) -> Array:
    return jax.nn.log_softmax(jnp.where(mask, logits, -1e9)) * mask


def _loss(
    recipe: Recipe,
    done: Array,
    anchor: Layers | None,
    step: Step,
    surprise: Array,
    networks: Networks,
) -> Array:
    """With no `anchor` this is a best response, which needs no rival and no judge."""
    inputs = step.seen, step.habits * ~step.by_rival[..., None]
    logs = _logs(run(networks.policy, *inputs), step.candidates)
    shares = jnp.exp(logs) * step.candidates
    expected = (step.shares * step.values).sum(axis=-1)
    # The critic scores every action. Its error on the one taken corrects it, clipped as in PPO.
    ratio = _taken(shares, step.action) / jnp.maximum(_taken(step.shares, step.action), 1e-9)
    gain = (shares * (step.values - expected[..., None])).sum(axis=-1)
    gain += jnp.minimum(ratio * surprise, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * surprise)
    gain += (recipe.floor(done) * logs - recipe.entropy(done) * shares * logs).sum(axis=-1)

    values = action_values(networks.critic, step.seen, step.habits, step.secrets)
    loss = ((_taken(values - step.values, step.action) - surprise) ** 2).mean() / 2
    if anchor:
        drift = shares * (logs - _logs(run(anchor, *inputs), step.candidates))
        gain -= recipe.anchor_pull * drift.sum(axis=-1)
        half = step.onlooker.shape[1]
        guess = jax.nn.log_softmax(run(networks.rival, step.seen[:, half:], step.habits[:, half:]))
        loss -= ((step.shares[:, half:] * guess).sum(axis=-1) * step.by_rival[:, half:]).mean() / 4
        worth = step.agrees * (expected + _TRACE * surprise)[:, :half]
        loss += ((run(networks.judge, step.onlooker)[..., 0] - worth) ** 2).mean() / 4
    return loss - (gain * step.learning).mean()


def _refitted(table: Array, endings: Ending, counted: Array, pace: Array) -> Array:
    errors = (
        jnp.zeros_like(table).at[endings.cell].add(counted * (endings.chance - table[endings.cell]))
    )
    hands = jnp.zeros_like(table).at[endings.cell].add(1.0 * counted)
    return table + pace * errors / (hands + 4)
