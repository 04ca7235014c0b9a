"""Sparring partners: an endless family of players, from careful to reckless, drawn at random."""

import math
from typing import Final, NamedTuple

import jax
import jax.numpy as jnp

from engine.ai.habits.bet_contexts import BET_CONTEXTS, RAISED, Stage
from engine.ai.master.features import candidates
from engine.ai.master.habit_features import spots, stages
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, look, pick, softmax
from engine.ai.sim.batch import FOLD, RAISE, Batch, legal
from engine.cards import ZAP
from engine.training import cardplay
from engine.training.cardplay import CardPlay

# The share of the deck that each strength beats, roughly.
_RANK: Final = (0, *(n / 10.5 for n in range(ZAP - 4)), 0.93, 0.95, 0.975, 1)
_NUMBERS_A_STYLE: Final = 288


class Style(NamedTuple):
    """A style either bends the policy's own bets by `lean`, or holds its hand's strength against
    `bar`, and bets regardless at the rate of `whim`. Those three are by spot, then by raise
    and accept. Its `cards` are scripted or the policy's. At the rate of `noise` it does anything,
    though only a `wild` one calls that way.
    """

    scripted_bets: Array
    scripted_cards: Array
    lean: Array
    bar: Array
    whim: Array
    best_weight: Array
    blur: Array
    reads_table: Array
    cards: CardPlay
    sharpness: Array
    careless: Array
    noise: Array
    wild: Array

    def described(self, spot: Array) -> Array:
        """What decides its bets there."""
        here = [pick(field, spot) for field in (self.lean, self.bar, self.whim)]
        traits = self.scripted_bets, self.scripted_cards, self.reads_table, self.noise
        return jnp.concat([*here, jnp.stack(traits, axis=1)], axis=1)


def drawn(key: Array, count: int) -> Style:
    # JAX is slow to compile each call for random numbers, so they all come from one.
    key, for_cards = jax.random.split(key)
    pool, used = jax.random.uniform(key, (count, _NUMBERS_A_STYLE), minval=1e-7), 0

    def uniform(*shape: int, low: float = 0, high: float = 1) -> Array:
        nonlocal used
        first, used = used, used + math.prod(shape)
        return low + (high - low) * pool[:, first:used].reshape(count, *shape)

    def coin(chance: float, *shape: int) -> Array:
        return 1.0 * (uniform(*shape) < chance)

    def normal(*shape: int) -> Array:
        return 2**0.5 * jax.lax.erf_inv(uniform(*shape, low=-1))

    def by_spot() -> Array:
        """A unit of variation: part by stage, part by who is taking the trick, part its own."""
        numbers = jnp.arange(BET_CONTEXTS)
        shared = (
            0.7 * normal(len(Stage) + 1, 2)[:, numbers // 3] + 0.4 * normal(3, 2)[:, numbers % 3]
        )
        return shared + 0.6 * normal(BET_CONTEXTS, 2)

    scripted, extreme = coin(0.7), coin(0.1, 1, 2) * jnp.sign(normal(1, 2))
    bar = jnp.array([0.82, 0.66]) + 0.12 * normal(1, 2) + 0.35 * uniform(1, 1) * by_spot()
    never = by_spot() > jnp.array([-0.7, 1]) + 4 * uniform(1, 1)
    bar = jnp.clip(jnp.where(extreme != 0, 2 * extreme, bar + never), -0.2, 1.4)
    lean = 3 * coin(0.85, 1, 1) * uniform(1, 1) * (normal(1, 2) + by_spot())
    return Style(
        scripted_bets=scripted,
        scripted_cards=jnp.where(scripted > 0, coin(0.9), coin(0.3)),
        lean=(lean - 12 * extreme * coin(0.5, 1, 1)) / 4,
        bar=bar,
        whim=coin(0.45, 1, 2) * uniform(1, 2) ** 2 * 0.7 * jax.nn.sigmoid(2 * by_spot()),
        best_weight=uniform(low=0.3, high=1),
        blur=uniform(low=0.005, high=0.06),
        reads_table=coin(0.8),
        cards=cardplay.drawn(for_cards, count),
        sharpness=1 + 2 * coin(0.4),
        careless=coin(0.5),
        noise=jnp.minimum(1, coin(0.3) * uniform(high=1.1) ** 2),
        wild=coin(0.4),
    )


def shares(style: Style, batch: Batch, logits: Array) -> Array:
    """The style's mix of actions, given the policy's `logits` for the same seat."""
    where, allowed = spots(batch, batch.side), legal(batch)
    sound = candidates(batch)
    lean = 4 * pick(style.lean, where)
    leaning = logits.at[:, RAISE].add(lean[:, 0]).at[:, FOLD].add(-lean[:, 1])
    bent = softmax(leaning * style.sharpness[:, None], sound)
    open_to = jnp.where(style.careless[:, None] > 0, allowed, sound)

    margin = (_strength(style, batch)[:, None] - pick(style.bar, where)) / style.blur[:, None]
    whim = pick(style.whim, where)
    raises, stays = (whim + (1 - whim) * jax.nn.sigmoid(margin)).T
    scripted = style.scripted_bets > 0
    raises = jnp.where(scripted, _reraising(style, batch, raises), bent[:, RAISE])
    raises *= open_to[:, RAISE]
    folds = jnp.where(scripted, (1 - raises) * (1 - stays), bent[:, FOLD]) * open_to[:, FOLD]

    cards = softmax(logits[:, :RAISE], sound[:, :RAISE])
    by_rule = cardplay.shares(style.cards, batch, allowed, cards)
    cards = jnp.where(style.scripted_cards[:, None] > 0, by_rule, cards)
    rest = jnp.maximum(1 - raises - folds, 0)
    mix = jnp.concat([cards * rest[:, None], jnp.stack([raises, rest, folds], axis=1)], axis=1)
    mix = (mix + 1e-9) * allowed
    mix /= mix.sum(axis=1, keepdims=True)
    slips = jnp.asarray(allowed, float).at[:, RAISE].multiply(style.wild)
    return mix + style.noise[:, None] * (slips / slips.sum(axis=1, keepdims=True) - mix)


def _reraising(style: Style, batch: Batch, raises: Array) -> Array:
    """A raise given as an answer must also pass the bar for a hand that is already raised."""
    margin = (_strength(style, batch) - style.bar[:, RAISED, 0]) / style.blur
    whim = style.whim[:, RAISED, 0]
    also = whim + (1 - whim) * jax.nn.sigmoid(margin)
    return jnp.where(batch.pending, jnp.minimum(raises, also), raises)


def _strength(style: Style, batch: Batch) -> Array:
    """From 0 to 1. A card that is taking the trick for the side counts as one still held."""
    top, taker = look(lookups.TOP, batch.standing), look(lookups.TAKER, batch.standing)
    cards = jnp.concat([batch.cards, (top * (taker == batch.side))[:, None]], axis=1)
    *_, second, best = jnp.array(_RANK)[jnp.sort(cards)].T
    where = stages(batch, batch.side)
    needs_two = (batch.trick == 0) | (where == Stage.SECOND_BEHIND)
    strength = jnp.where(
        needs_two, second + 0.15 + style.best_weight * (best - second - 0.15), best
    )
    beaten = (taker == 1 - batch.side) & (batch.cards[:, 0] < top)
    beats = (taker == 1 - batch.side) & (batch.cards[:, 0] > top)
    decides = (batch.trick > 0) & (where != Stage.SECOND_AHEAD)
    read = jnp.where(beaten, strength * jnp.where(decides, 0, 0.7), strength)
    last = (batch.turn == batch.actor) & ((batch.turn + 1) % batch.seats == batch.leader)
    read += (beats & (batch.trick > 0) & ~needs_two) * jnp.where(last, 0.8, 0.1)
    return jnp.where(style.reads_table > 0, read, strength)
