"""The tables that training plays at: each keeps its rules and its players for many matches."""

from typing import Final, NamedTuple, TypeVar

import jax
import jax.numpy as jnp

from engine.ai import lookups
from engine.ai.arrays import Array, look
from engine.ai.batch import NOISE, Batch, deal
from engine.ai.features import NO_HABITS, TALLIED
from engine.ai.habits import KEPT_EACH_HAND
from engine.rules import GOAL, Rules
from engine.training import styles, tally
from engine.training.styles import Style

Tree = TypeVar("Tree")

_SIZE_SHARES: Final = {2: 0.5, 4: 0.4, 6: 0.1}
_HOUSE_RULES: Final = 0.45
_STEPS_A_HAND: Final = 9
_HANDS_TOGETHER: Final = (30, 1500)


class Tables(NamedTuple):
    """The learner sits at `hero`. Where a table is `sparring`, its opponents play as `rival` and
    `counts` holds their habits. Where it is `mated`, its partners play as `mate`. The learner
    fills every other seat. `from_nil` marks matches that began at nil all.
    """

    batch: Batch
    hero: Array
    sparring: Array
    mated: Array
    rival: Style
    mate: Style
    counts: Array
    this_hand: Array
    from_nil: Array

    @property
    def side(self) -> Array:
        return self.hero & 1


def _frequency(rules: Rules) -> float:
    usual = rules == Rules(rules.variant, rules.seats)
    share = _HOUSE_RULES / len(lookups.RULES) + usual * (1 - _HOUSE_RULES) / 6
    return share * _SIZE_SHARES[rules.seats]


_FREQUENCY: Final = lookups.tabulate(_frequency, lookups.RULES)


def either(where: Array, chosen: Tree, other: Tree) -> Tree:
    def rows(first: Array, second: Array) -> Array:
        return jnp.where(where.reshape(-1, *[1] * (first.ndim - 1)), first, second)

    merged: Tree = jax.tree.map(rows, chosen, other)
    return merged


def fresh(key: Array, count: int, only: Rules | None) -> Tables:
    """The later half spar. With `only`, every table has those rules."""
    keys = jax.random.split(key, 7)
    rules = jax.random.choice(keys[0], len(_FREQUENCY), (count,), p=jnp.asarray(_FREQUENCY))
    if only:
        rules = jnp.full(count, lookups.RULES_NUMBER[only])
    score = _any_score(keys[1], rules)
    seats, sparring = look(lookups.SEATS, rules), jnp.arange(count) >= count // 2
    return Tables(
        batch=_dealt(keys[2], rules, score),
        hero=jax.random.randint(keys[3], (count,), 0, seats),
        sparring=sparring,
        mated=sparring & (seats > 2) & jax.random.bernoulli(keys[4], 0.35, (count,)),
        rival=styles.drawn(keys[5], count),
        mate=styles.drawn(keys[6], count),
        counts=jnp.zeros((count, NO_HABITS.size)),
        this_hand=jnp.zeros((count, TALLIED)),
        from_nil=jnp.zeros(count, bool),
    )


def renewed(tables: Tables, key: Array, steps: int) -> Tables:
    """After so many steps, some tables break up. Each row has its own staying power."""
    count, (first, second) = len(tables.hero), jax.random.split(key)
    hands = jnp.geomspace(*_HANDS_TOGETHER, 16)[jnp.arange(count) % 16]
    leaving = jax.random.bernoulli(first, steps / (hands * _STEPS_A_HAND))
    return either(leaving, fresh(second, count, None), tables)


def moved_on(tables: Tables, action: Array, after: Batch, key: Array) -> Tables:
    """With `after` on the table, or the next hand where that one is over."""
    keys = jax.random.split(key, 3)
    seen = tables.this_hand + tally.choice(tables.batch, action, 1 - tables.side)
    whole = jnp.concat([seen, tally.finished(after, 1 - tables.side)], axis=1)
    watched = after.over & tables.sparring & ~after.blind
    ended = after.score_after.max(axis=1) == GOAL
    from_nil = jax.random.bernoulli(keys[0], 0.6, ended.shape)
    restart = _any_score(keys[1], after.rules) * ~from_nil[:, None]
    score = either(ended, restart, after.score_after[:, ::-1])
    return tables._replace(
        batch=either(after.over, _dealt(keys[2], after.rules, score), after),
        hero=(tables.hero - after.over) % after.seats,
        counts=either(watched, tables.counts * KEPT_EACH_HAND + whole, tables.counts),
        this_hand=seen * ~after.over[:, None],
        from_nil=jnp.where(ended, from_nil, tables.from_nil),
    )


def _any_score(key: Array, rules: Array) -> Array:
    points = jax.random.randint(key, (len(rules), 2), 0, GOAL)
    return points - points % look(lookups.LADDER, rules, 0)[:, None]


def _dealt(key: Array, rules: Array, score: Array) -> Batch:
    noise = jax.random.bits(key, (len(rules), 1 + lookups.STOCK.shape[-1])) % NOISE
    return deal(rules, score, noise.astype(int))
