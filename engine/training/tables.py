"""The tables that training plays at: each keeps its rules and its players for many matches."""

from operator import itemgetter
from typing import Final, NamedTuple

import jax
import jax.numpy as jnp

from engine.ai.habits.counts import KEPT_EACH_HAND, Habits
from engine.ai.master.habit_features import TALLIED
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, look, pick
from engine.ai.sim.batch import NOISE, NOISE_COLUMNS, Batch, deal
from engine.rules import GOAL, Rules
from engine.training import styles, tally
from engine.training.rule_mix import frequency
from engine.training.styles import Style

# In self-play, and in sparring: running totals of the rules' shares, and how often the hero's
# partners have a style.
_RULES_UP_TO: Final = [
    frequency(0.45, seats=sizes, signals={"off": 1}).cumsum()
    for sizes in ({2: 0.62, 4: 0.32, 6: 0.06}, {2: 0.3, 4: 0.65, 6: 0.05})
]
_SCRIPTED_PARTNERS: Final = (0.25, 0.3)
_MIXED_RIVALS: Final = 0.3
_STEPS_A_HAND: Final = 9
_HANDS_TOGETHER: Final = (30, 1500)


class Notes(NamedTuple):
    """What some seats have shown: `Habits.counts`, and what the present hand will add to them."""

    counts: Array
    this_hand: Array


class Tables(NamedTuple):
    """The policy fills every seat, except where a table is `sparring`. There the counter has the
    side of `hero`, against `rival` and its partner, the `second`. Where it `has_scripted_partner`,
    the hero's partners play as `mate`. The hero keeps notes on those that have a style.

    `from_nil` marks matches that began at nil all.
    """

    batch: Batch
    hero: Array
    sparring: Array
    has_scripted_partner: Array
    rival: Style
    second: Style
    mate: Style
    on_rivals: Notes
    on_mates: Notes
    from_nil: Array

    @property
    def side(self) -> Array:
        return self.hero & 1

    @property
    def style(self) -> Style:
        """The actor's, if it has one."""
        place = (self.batch.actor - self.hero) % self.batch.seats
        return either(place % 2 == 0, self.mate, either(place == 3, self.second, self.rival))


def either[Tree](where: Array, chosen: Tree, other: Tree) -> Tree:
    def rows(first: Array, second: Array) -> Array:
        return jnp.where(where.reshape(-1, *[1] * (first.ndim - 1)), first, second)

    merged: Tree = jax.tree.map(rows, chosen, other)
    return merged


def self_playing(count: int) -> int:
    """How many of the tables, from the first, do not spar."""
    return count // 2


def fresh(key: Array, count: int, only: Rules | None) -> Tables:
    """With `only`, every table has those rules, and none spars."""
    keys = jax.random.split(key, 7)
    kind = 1 * (jnp.arange(count) >= self_playing(count))
    mark = 1 - jax.random.uniform(keys[0], (count,))
    plain, spars = (jnp.searchsorted(totals, mark) for totals in _RULES_UP_TO)
    rules = jnp.where(kind, spars, plain)
    if only:
        rules, kind = jnp.full(count, lookups.RULES_NUMBER[only]), kind * 0
    score, seats = _any_score(keys[1], rules), look(lookups.SEATS, rules)
    drawn = styles.drawn(keys[5], 3 * count)
    rival, other, mate = (jax.tree.map(itemgetter(slice(n, None, 3)), drawn) for n in range(3))
    blank = Notes(jnp.zeros((count, len(Habits().counts))), jnp.zeros((count, TALLIED)))
    return Tables(
        batch=_dealt(keys[2], rules, score),
        hero=jax.random.randint(keys[3], (count,), 0, seats),
        sparring=kind == 1,
        has_scripted_partner=(seats > 2)
        & jax.random.bernoulli(keys[4], jnp.array(_SCRIPTED_PARTNERS)[kind]),
        rival=rival,
        second=either(jax.random.bernoulli(keys[6], _MIXED_RIVALS, (count,)), other, rival),
        mate=mate,
        on_rivals=blank,
        on_mates=blank,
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
    keys, places = jax.random.split(key, 3), jnp.arange(lookups.MOST_SEATS)
    shown = tally.choice(tables.batch, action)

    def noted(notes: Notes, side: Array, kept: Array) -> Notes:
        theirs = (places % 2 == side[:, None]) & (places != tables.hero[:, None])
        seen = notes.this_hand + shown * pick(theirs, tables.batch.actor)[:, None]
        whole = jnp.concat([seen, tally.finished(after, side, theirs)], axis=1)
        watched = after.over & kept & ~after.blind
        counts = either(watched, notes.counts * KEPT_EACH_HAND + whole, notes.counts)
        return Notes(counts, seen * ~after.over[:, None])

    ended = after.score_after.max(axis=1) == GOAL
    from_nil = jax.random.bernoulli(keys[0], 0.6, ended.shape)
    restart = _any_score(keys[1], after.rules) * ~from_nil[:, None]
    score = either(ended, restart, after.score_after[:, ::-1])
    return tables._replace(
        batch=either(after.over, _dealt(keys[2], after.rules, score), after),
        hero=(tables.hero - after.over) % after.seats,
        on_rivals=noted(tables.on_rivals, 1 - tables.side, tables.sparring),
        on_mates=noted(tables.on_mates, tables.side, tables.has_scripted_partner),
        from_nil=jnp.where(ended, from_nil, tables.from_nil),
    )


def _any_score(key: Array, rules: Array) -> Array:
    points = jax.random.randint(key, (len(rules), 2), 0, GOAL)
    return points - points % look(lookups.LADDER, rules, 0)[:, None]


def _dealt(key: Array, rules: Array, score: Array) -> Batch:
    noise = jax.random.bits(key, (len(rules), NOISE_COLUMNS)) % NOISE
    return deal(rules, score, noise.astype(int))
