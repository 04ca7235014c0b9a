"""What the networks learn from a stretch of play."""

from typing import Final

import jax
import jax.numpy as jnp

from engine.ai.master.network import Layers
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACTIONS
from engine.training.precision import run
from engine.training.recipe import Recipe
from engine.training.rollout import Networks, Transition, action_values
from engine.training.tables import self_playing

_TRACE: Final = 0.8
_CLIP: Final = 0.2
_ANCHOR_PULL: Final = 0.15
_LIFT: Final = 0.1
_RARE: Final = 0.004


def _taken(by_action: Array, action: Array) -> Array:
    return (by_action * jax.nn.one_hot(action, ACTIONS)).sum(axis=-1)


def surprises(steps: Transition) -> Array:
    """How much better each action turned out than the critic said, by expected SARSA(λ)."""
    sign = 1 - 2 * steps.side
    said = sign * _taken(steps.values, steps.action)
    expected = sign * (steps.shares * steps.values).sum(axis=-1)

    def back(later: Array, now: tuple[Array, ...]) -> tuple[Array, Array]:
        over, reward, said, expected, importance_ratio = now
        surprise = jnp.where(over, reward, later) - said
        return expected + _TRACE * importance_ratio * surprise, surprise

    rows = steps.over, sign * steps.reward, said, expected, steps.importance_ratio
    return sign * jax.lax.scan(back, said[-1], rows, reverse=True)[1]


def log_shares(logits: Array, mask: Array) -> Array:
    return jax.nn.log_softmax(jnp.where(mask, logits, -1e9)) * mask


def total(
    recipe: Recipe,
    done: Array,
    anchor: Layers | None,
    step: Transition,
    surprise: Array,
    networks: Networks,
) -> Array:
    """With no `anchor` this is a best response, which trains the policy and the critic alone."""
    values = action_values(networks.critic, step.seen, step.secrets, step.habits, step.partners)
    loss = ((_taken(values - step.values, step.action) - surprise) ** 2).mean() / 2

    def part(start: int, stop: int | None) -> tuple[Transition, Array]:
        return Transition(*(field[:, start:stop] for field in step)), surprise[:, start:stop]

    if not anchor:
        logs = log_shares(run(networks.policy, step.seen), step.candidates)
        return loss - (_gain(recipe, done, logs, step, surprise) * step.by_policy).mean()
    split = self_playing(surprise.shape[1])

    rows, news = part(0, split)
    inputs = rows.seen, rows.partners * rows.is_hero[..., None]
    logs, held = (
        log_shares(run(each, *inputs), rows.candidates) for each in (networks.policy, anchor)
    )
    pulled = rows._replace(values=rows.values - _ANCHOR_PULL * (logs - held))
    loss -= (_gain(recipe, done, logs, pulled, news) * rows.by_policy).mean()
    worth = (rows.shares * rows.values).sum(axis=-1) + _TRACE * rows.importance_ratio * news
    loss += ((run(networks.value, rows.onlooker)[..., 0] * rows.agrees - worth) ** 2).mean() / 4

    rows, news = part(split, None)
    logs = log_shares(run(networks.counter, rows.seen, rows.habits, rows.partners), rows.candidates)
    loss -= (_gain(recipe, done, logs, rows, news) * rows.by_counter).mean()
    guess = jax.nn.log_softmax(run(networks.opponent_model, rows.seen, rows.habits))
    return loss - ((rows.shares * guess).sum(axis=-1) * rows.by_rival).mean() / 4


def _gain(recipe: Recipe, done: Array, logs: Array, step: Transition, surprise: Array) -> Array:
    """The critic scores every action. Its error on the one taken corrects it, clipped as in PPO."""
    ratio = jnp.exp(_taken(logs, step.action)) / jnp.maximum(_taken(step.shares, step.action), 1e-9)
    clipped = jnp.minimum(ratio * surprise, jnp.clip(ratio, 1 - _CLIP, 1 + _CLIP) * surprise)
    scored = pushed(logs, step.candidates, step.values, recipe.entropy(done), recipe.floor)
    return step.importance_ratio * clipped + scored


def pushed(logs: Array, mask: Array, values: Array, entropy: Array, floor: float) -> Array:
    """For each row, a sum whose gradient moves the shares toward the actions of most value.

    A plain policy gradient moves an action in proportion to its share, so one that was dropped
    early never comes back. The lift moves rare ones faster, and the floor holds up the rarest.
    """
    shares, values = jnp.exp(logs) * mask, values - entropy * logs
    advantages = values - (shares * values).sum(axis=-1, keepdims=True)
    common = shares / (shares + _RARE)
    pushes = (shares + _LIFT * common * (1 - shares)) * advantages + floor * (1 - common)
    return (jax.lax.stop_gradient(pushes) * logs).sum(axis=-1)
