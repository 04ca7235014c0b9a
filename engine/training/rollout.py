"""One step at every table, recorded for the learner."""

from typing import NamedTuple

import jax
import jax.numpy as jnp

from engine.ai.master import features, habit_features, odds
from engine.ai.master.network import Layers, Weights, trimmed
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, draw, look, pick, softmax
from engine.ai.sim.batch import step
from engine.rules import GOAL
from engine.training import styles
from engine.training.precision import run, stored
from engine.training.tables import Tables, either, moved_on, self_playing


class Networks(NamedTuple):
    """The critic sees every card and style, and values each action. It is not shipped."""

    policy: Layers
    counter: Layers
    opponent_model: Layers
    value: Layers
    critic: Layers


class Transition(NamedTuple):
    """Values are for the actor's side, in units of `odds.worth`.

    `habits` and `partners` are what the hero reads. `importance_ratio` is the action's share over
    the rate at which it is tried. `onlooker` is the view of a seat drawn at random, and `agrees`
    is 1 or -1 by its side, or 0 beside a styled partner.
    """

    seen: Array
    habits: Array
    partners: Array
    is_hero: Array
    secrets: Array
    onlooker: Array
    agrees: Array
    candidates: Array
    shares: Array
    action: Array
    importance_ratio: Array
    values: Array
    side: Array
    by_policy: Array
    by_counter: Array
    by_rival: Array
    over: Array
    reward: Array


class Ending(NamedTuple):
    """`chance` is the mão's, after its hand. `match` is 1 where the hero won one, -1 if it lost."""

    cell: tuple[Array, ...]
    chance: Array
    match: Array


def action_values(critic: Layers, *inputs: Array) -> Array:
    outputs = run(critic, *inputs)
    return outputs[..., :1] + outputs[..., 1:]


def secrets(tables: Tables) -> Array:
    batch = tables.batch
    order = look(features.ROUND, batch.option("seats"), batch.actor)
    ours, theirs = (habit_features.spots(batch, side) for side in (tables.side, 1 - tables.side))
    parts = (
        look(features.HELD, pick(batch.held, order[:, 1:])),
        jax.nn.one_hot((tables.hero - batch.actor) % batch.seats, lookups.MOST_SEATS),
        batch.side == tables.side,
        tables.rival.described(theirs) * tables.sparring[:, None],
        tables.second.described(theirs) * tables.sparring[:, None],
        tables.mate.described(ours) * tables.has_scripted_partner[:, None],
        tables.has_scripted_partner,
    )
    return jnp.concat([part.reshape(len(order), -1) for part in parts], axis=1)


def notes(tables: Tables) -> tuple[Array, Array]:
    """What the hero reads of its opponents, and of its partners."""
    return (
        habit_features.read(tables.on_rivals.counts).full(tables.batch, 1 - tables.side),
        habit_features.read(tables.on_mates.counts).brief(tables.batch, tables.side),
    )


def play(
    networks: Networks,
    table: Array,
    tremble: Array,
    target: Weights | None,
    tables: Tables,
    key: Array,
) -> tuple[Tables, tuple[Transition, Ending]]:
    """With a `target`, its policy is the only opponent, and nobody's habits are read.

    The learners try each candidate action at the rate of `tremble`, whatever its share.
    """
    keys, batch, hero = jax.random.split(key, 3), tables.batch, tables.side
    opposing = batch.side != hero
    seen, mask = features.seen_by(batch, batch.actor), features.candidates(batch)
    habits, partners = (each[:, :0] if target else each for each in notes(tables))
    hidden, is_hero, split = secrets(tables), batch.actor == tables.hero, self_playing(len(hero))
    logits = run(networks.policy, seen, partners * is_hero[:, None])
    shares = softmax(logits, mask)
    if target:
        by_policy, by_counter = ~opposing, jnp.zeros_like(opposing)
        shares = either(opposing, trimmed(softmax(run(target.policy, seen), mask)), shares)
    else:
        styled = jnp.where(opposing, tables.sparring, tables.has_scripted_partner & ~is_hero)
        by_counter = ~styled & ~opposing & tables.sparring
        by_policy = ~styled & ~by_counter
        inputs = (each[split:] for each in (seen, habits, partners))
        counter = softmax(run(networks.counter, *inputs), mask[split:])
        shares = either(by_counter, jnp.concat([shares[:split], counter]), shares)
        shares = either(styled, styles.shares(tables.style, batch, logits), shares)
    tried = either(by_policy | by_counter, shares + tremble * mask, shares)
    tried /= tried.sum(axis=1, keepdims=True)
    action = draw(tried, jax.random.uniform(keys[0], hero.shape))
    after = step(batch, action)

    rules, score, edge = (
        batch.rules,
        after.score_after,
        habit_features.edge(tables.on_rivals.counts),
    )
    gain = odds.after(table, rules, score, hero, edge)
    gain -= odds.before(table, rules, batch.score, hero, edge)
    plain = batch.rows(slice(split))
    onlooker = jax.random.randint(keys[1], plain.actor.shape, 0, plain.seats)
    recorded = Transition(
        seen=stored(seen),
        habits=stored(habits),
        partners=stored(partners),
        is_hero=is_hero,
        secrets=stored(hidden),
        onlooker=stored(features.seen_by(plain, onlooker)),
        agrees=jnp.where(onlooker & 1 == plain.side, 1, -1) * ~tables.has_scripted_partner[:split],
        candidates=mask,
        shares=shares,
        action=action,
        importance_ratio=pick(shares, action) / pick(tried, action),
        values=action_values(networks.critic, seen, hidden, habits, partners),
        side=batch.side,
        by_policy=by_policy,
        by_counter=by_counter,
        by_rival=opposing,
        over=after.over,
        reward=jnp.where(opposing, -gain, gain) / odds.worth(table, batch, hero, edge),
    )
    ending = Ending(
        cell=odds.cell(rules, batch.score),
        chance=odds.after(table, rules, score, jnp.zeros_like(hero)),
        match=tables.from_nil * (1 * (pick(score, hero) == GOAL) - (pick(score, 1 - hero) == GOAL)),
    )
    return moved_on(tables, action, after, keys[2]), (recorded, ending)
