"""The cards of a scripted sparring partner: a rule of thumb for each turn, drawn at random."""

from typing import Final, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from engine.ai.habits.card_contexts import CARD_CONTEXTS, TRICKS
from engine.ai.master.habit_features import turns
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, look, pick
from engine.ai.sim.batch import COVER, Batch
from engine.cards import ZAP

# How common each rule is at each `Place`, for a low card to beat and then for a high one.
# The rules: best, middle, weakest, cheapest winner, best if it wins, cheapest that ties or wins,
# and whatever the policy plays. With no winner, the weakest goes.
_COMMON: Final = np.array(
    [
        [[30, 25, 30, 0, 0, 0, 15], [30, 30, 25, 0, 0, 0, 15]],
        [[2, 5, 18, 35, 20, 5, 15], [1, 2, 14, 45, 15, 8, 15]],
        [[2, 3, 20, 15, 45, 0, 15], [1, 1, 75, 3, 5, 0, 15]],
        [[2, 1, 2, 30, 45, 5, 15], [1, 1, 2, 40, 31, 10, 15]],
        [[1, 2, 75, 6, 1, 0, 15], [1, 2, 75, 6, 1, 0, 15]],
        [[1, 1, 2, 65, 6, 10, 15], [1, 1, 2, 60, 6, 15, 15]],
    ]
    * TRICKS
)
_PLAIN_RULES: Final = 3
_HEEDLESS: Final = 0.08


class CardPlay(NamedTuple):
    """By turn: a rule for each side of `divide`, and how often it `covers` a card that it gives up.

    `divide` is held against the card to beat, or by a leader against its own best.
    """

    rules: Array
    divide: Array
    covers: Array


def drawn(key: Array, count: int) -> CardPlay:
    """A few play by one plain rule, whatever is on the table."""
    keys = jax.random.split(key, 8)
    orthodoxy = jax.random.uniform(keys[0], (count, 1, 1, 1), minval=0.8, maxval=3)
    rules = jax.random.categorical(keys[1], orthodoxy * jnp.log(_COMMON + 1e-9))
    plain = jax.random.randint(keys[2], (count, 1, 1), 0, _PLAIN_RULES)
    heedless = jax.random.bernoulli(keys[3], _HEEDLESS, (count, 1, 1))
    divide = jax.random.randint(keys[4], (count, CARD_CONTEXTS), 4, ZAP + 4)
    rate = jax.random.uniform(keys[5], (count, 1), minval=-2, maxval=1.6)
    covers = jnp.clip(rate, 0, 1) * jax.random.bernoulli(keys[6], 0.7, (count, CARD_CONTEXTS))
    return CardPlay(jnp.where(heedless, plain, rules), divide, covers)


def shares(play: CardPlay, batch: Batch, allowed: Array, policy: Array) -> Array:
    """Among the actions that put a card down, of which `policy` is the policy's mix."""
    where, top, cards = turns(batch), look(lookups.TOP, batch.standing), batch.cards
    is_high = jnp.where(top > 0, top, cards[:, 0]) >= pick(play.divide, where)
    rule = pick(pick(play.rules, where), 1 * is_high)
    weakest = look(triples.SIZE, pick(batch.held, batch.actor)) - 1
    winners, equals = ((cards > bar[:, None]).sum(axis=1) for bar in (top, top - (top > 0)))
    slots = [0 * top, 0 * top + 1, weakest, winners - 1, (winners > 0) - 1, equals - 1]
    slot = pick(jnp.stack(slots, axis=1), rule % len(slots))
    slot = jnp.where((slot < 0) | (slot > weakest), weakest, slot)
    is_ahead = look(lookups.TAKER, batch.standing) == batch.side
    spare_lead = (top == 0) & (batch.trick == 1) & (batch.turn == batch.leader) & (slot == weakest)
    gives_up = (pick(cards, slot) < top) | is_ahead & (slot == weakest) | spare_lead
    covers = (gives_up * allowed[:, COVER] * pick(play.covers, where))[:, None]
    card = jax.nn.one_hot(slot, COVER)
    scripted = jnp.concat([card * (1 - covers), card * covers], axis=1)
    return jnp.where(rule[:, None] < len(slots), scripted, policy)
