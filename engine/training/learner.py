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
_RARE: Final = 0.004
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
        return Weights(self.anchor, *self.networks[1:-1], self.odds)


def seated(key: Array, recipe: Recipe, target: Weights | None) -> Tables:
    return tables.fresh(key, recipe.tables, Rules() if target else None)


def untrained(key: Array, at: Tables, target: Weights | None) -> Learner:
    seen = features.seen_by(at.batch, at.batch.actor).shape[1]
    read = seen + features.reading(at.counts).shape[1]
    sizes = (
        (seen, 384, 256, 256, ACTIONS),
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
    playing = partial(rollout.play, learner.networks, learner.odds, recipe.tremble(done), target)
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
        pure = ~(at.sparring | at.mated)
        table = _refitted(table, endings, steps.over & pure, recipe.odds_pace(done))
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
        over, reward, said, expected, meant = now
        surprise = jnp.where(over, reward, later) - said
        return expected + _TRACE * meant * surprise, surprise

    rows = steps.over, sign * steps.reward, said, expected, steps.meant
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
    """With no `anchor` this is a best response, which trains the policy and the critic alone."""
    values = action_values(networks.critic, step.seen, step.habits, step.secrets)
    loss = ((_taken(values - step.values, step.action) - surprise) ** 2).mean() / 2

    def part(start: int | None, stop: int | None) -> tuple[Step, Array]:
        return Step(*(field[:, start:stop] for field in step)), surprise[:, start:stop]

    if not anchor:
        logs = _logs(run(networks.policy, step.seen), step.candidates)
        return loss - (_gain(recipe, done, logs, step, surprise) * step.by_policy).mean()
    split = tables.self_playing(surprise.shape[1])

    rows, news = part(0, split)
    logs, held = (
        _logs(run(each, rows.seen), rows.candidates) for each in (networks.policy, anchor)
    )
    pulled = rows._replace(values=rows.values - recipe.anchor_pull * (logs - held))
    loss -= (_gain(recipe, done, logs, pulled, news) * rows.by_policy).mean()
    worth = (rows.shares * rows.values).sum(axis=-1) + _TRACE * rows.meant * news
    loss += ((run(networks.judge, rows.onlooker)[..., 0] * rows.agrees - worth) ** 2).mean() / 4

    rows, news = part(split, None)
    logs = _logs(run(networks.counter, rows.seen, rows.habits), rows.candidates)
    loss -= (_gain(recipe, done, logs, rows, news) * rows.by_counter).mean()
    guess = jax.nn.log_softmax(run(networks.rival, rows.seen, rows.habits))
    return loss - ((rows.shares * guess).sum(axis=-1) * rows.by_rival).mean() / 4


def _gain(recipe: Recipe, done: Array, logs: Array, step: Step, surprise: Array) -> Array:
    """The critic scores every action. Its error on the one taken corrects it, clipped as in PPO.

    A plain policy gradient moves an action in proportion to its share, so one that was dropped
    early never comes back. `lift` moves rare ones faster, and `floor` holds up the rarest.
    """
    shares = jnp.exp(logs) * step.candidates
    values = step.values - recipe.entropy(done) * logs
    advantages = values - (shares * values).sum(axis=-1, keepdims=True)
    common = shares / (shares + _RARE)
    pushes = (shares + recipe.lift * common * (1 - shares)) * advantages + recipe.floor * (
        1 - common
    )
    ratio = _taken(shares, step.action) / jnp.maximum(_taken(step.shares, step.action), 1e-9)
    clipped = jnp.minimum(ratio * surprise, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * surprise)
    return step.meant * clipped + (jax.lax.stop_gradient(pushes) * logs).sum(axis=-1)


def _refitted(table: Array, endings: Ending, counted: Array, pace: Array) -> Array:
    errors = (
        jnp.zeros_like(table).at[endings.cell].add(counted * (endings.chance - table[endings.cell]))
    )
    hands = jnp.zeros_like(table).at[endings.cell].add(1.0 * counted)
    return table + pace * errors / (hands + 4)
