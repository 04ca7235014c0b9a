"""Teaching trained weights to read signals, and the rules that they never met.

Play with no signals, by the rules that they did meet, stays exactly as it was. Signals go to a
copy of the policy. In the other networks, only the rows that read the new inputs learn.
"""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from typing import Final, NamedTuple

import jax
import numpy as np
import optax

from engine.ai.master import features, layout, odds, signal_features
from engine.ai.master.network import Layers, Weights, reading
from engine.ai.sim import lookups, signals
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import NOISE, NOISE_COLUMNS, Batch, deal
from engine.ai.sim.lookups import MOST_SEATS
from engine.signals import CARD_SIGNALS, CATCH_CHANCE
from engine.training import probe, student
from engine.training.precision import run
from engine.training.probe import ActionValues
from engine.training.recipe import STRETCH, Recipe
from engine.training.rule_mix import frequency
from engine.training.student import Bonuses, Reader, Student

_BONUSES: Final = Bonuses(entropy=0.005, anchor_pull=0)
_CURIOSITY: Final = 0.05
_NEW_INPUTS_RATE: Final = 1.2e-3
_COPY_RATE: Final = 1.5e-4
_AVERAGE_SPANS: Final = 12
_MINIBATCHES: Final = 8
_CHOICES_A_HAND: Final = 6
_THREADS: Final = 2
# Of every so many updates, the policy and the heads-up policy each spend one on the new rules.
_ROUND: Final = 25
_SIGNAL_TABLES: Final = frequency(0.3, seats={4: 0.9, 6: 0.1}, signals={"secret": 1, "risky": 1})
_SILENT_SEAT: Final = 0.06
_SILENT_SIDE: Final = 0.4


class School(NamedTuple):
    """`weights` holds the slow average of each student, which is what ships."""

    students: dict[str, Student]
    weights: Weights
    updates: Array


def with_signals(batch: Batch, seat: Array) -> Array:
    return features.flattened([features.seen_by(batch, seat), signal_features.seen_by(batch, seat)])


def untaught(weights: Weights) -> tuple[School, Array]:
    """Also returns which rules are new to them."""
    if not weights.signals_policy:
        copy = reading(weights.policy, layout.INPUTS["policy"], layout.INPUTS["signals_policy"])
        weights = weights._replace(signals_policy=copy)
    students = {
        name: student.enrolled(layers)
        for name in ("signals_policy", "value", "policy", "heads_up_policy")
        if (layers := getattr(weights, name))
    }
    taught = weights._replace(met=np.ones_like(weights.met))
    return School(students, taught, np.zeros((), int)), ~weights.met


def update(recipe: Recipe, school: School, is_new: Array) -> tuple[School, Array, Array]:
    """No whole match is played, so none is counted."""
    number, students = int(school.updates), dict(school.students)
    new_rules = [name for name, new in zip(features.RULE_INPUTS, is_new, strict=True) if new]
    name = {1: "policy", 2: "heads_up_policy"}.get(number % _ROUND)
    if name not in students or not new_rules:
        name = "signals_policy"
    read: Reader = features.seen_by
    if name == "signals_policy":
        read, tables, new = with_signals, _SIGNAL_TABLES, list(layout.SIGNALS)
    else:
        tables, new = _tables_with(new_rules, name == "heads_up_policy"), new_rules

    weights, size = school.weights, recipe.tables * STRETCH
    rng, *seeds = np.random.default_rng([recipe.seed, number]).spawn(1 + _THREADS)
    playing = student.strategy(students[name].layers, read)

    def probed(rng: np.random.Generator) -> ActionValues:
        hands = student.dealt(tables, round(size / _CHOICES_A_HAND / _THREADS), rng)
        hands = signalled(hands, _told(hands, rng), rng)
        return probe.action_values(weights.odds, hands, playing, playing, _CURIOSITY, rng)

    with ThreadPoolExecutor(_THREADS) as pool:
        found = probe.exactly(size, list(pool.map(probed, seeds)), rng)
    pace = student.pace(number, recipe.updates)
    rates = _rates(name, students[name].layers, new, pace)
    parts = [found.some(rows) for rows in np.split(np.arange(size), _MINIBATCHES)]
    for part in parts:
        students[name] = student.improved(_BONUSES, read, rates, [], students[name], part)
    changed = [name]
    if name == "signals_policy":
        rates = _rates("value", weights.value, new, pace)
        onlookers = rng.integers(parts[0].rows.seats)
        students["value"] = _fitted(rates, students["value"], weights.odds, parts[0], onlookers)
        changed.append("value")
    averaging = recipe.anchor_pace(_AVERAGE_SPANS)
    averages = {
        each: _averaged(getattr(weights, each), students[each].layers, averaging)
        for each in changed
    }
    return School(students, weights._replace(**averages), number + 1), is_new, np.zeros(2, int)


def _tables_with(rules: Collection[str], heads_up: bool) -> Array:
    """Tables with no signals that have one of these rules at least, all equally often."""
    tables = np.any([features.RULE_INPUTS[name] for name in rules], axis=0)
    tables &= (lookups.OPTION["signals"] == 0) & (heads_up == (lookups.SEATS == 2))
    return tables / tables.sum()


def _told(hands: Batch, rng: np.random.Generator) -> Array:
    """What each seat signals. A lie is another hand's signals, or one too many.

    The learner's opponents are often silent, and now and then any seat is.
    """
    shape, true = hands.held.shape, signals.TRUE[hands.held]
    noise = rng.integers(NOISE, size=(shape[0], NOISE_COLUMNS))
    other = signals.TRUE[deal(hands.rules, hands.score, noise).held]
    boast = true | 1 << rng.integers(len(CARD_SIGNALS), size=shape, dtype=np.uint8)
    lie = np.where(rng.random(shape) < 0.5, other, boast)
    told = np.where(rng.random(shape) < signals.LIE_CHANCE, lie, true)
    is_opponent = np.arange(MOST_SEATS) % 2 != probe.learners_sides(shape[0])[:, None]
    silent = is_opponent & (rng.random((shape[0], 1)) < _SILENT_SIDE)
    return told * ~(silent | (rng.random(shape) < _SILENT_SEAT))


def signalled(hands: Batch, told: Array, rng: np.random.Generator) -> Batch:
    """Fresh hands after each seat has sent these signals, if it may."""
    places, count = np.arange(MOST_SEATS), len(told)
    seated = places < hands.seats[:, None]
    told = told * seated * (signals.ALLOWED[hands.rules] & ~hands.blind)[:, None]
    luck = rng.random((count, MOST_SEATS, MOST_SEATS, len(CARD_SIGNALS)), dtype=np.float32)
    caught = np.packbits(luck < CATCH_CHANCE, axis=-1, bitorder="little")[..., 0]
    caught *= signals.RISKY[hands.rules, None, None]
    in_sight = np.where(places % 2 == places[:, None] % 2, signals.SETS - 1, caught)
    return hands._replace(signals=told[:, None] & in_sight * seated[:, :, None])


def _rates(name: str, layers: Layers, new: Collection[str], pace: float) -> Layers:
    old = np.float32(pace * _COPY_RATE * (name == "signals_policy"))
    first, places = np.full((len(layers[0][0]), 1), old), layout.rows(layout.INPUTS[name])
    for block in new:
        first[places[block]] = pace * _NEW_INPUTS_RATE
    return [(first, old), *[(old, old)] * (len(layers) - 1)]


@jax.jit
def _fitted(
    rates: Layers, value: Student, table: Array, found: ActionValues, onlookers: Array
) -> Student:
    """The value network, nearer to what each hand goes on to gain the onlooker's side."""
    rows = found.rows
    before = odds.before(table, rows.rules, rows.score, rows.side)
    gains = found.expected - before / odds.worth(table, rows, rows.side)
    seen, gains = with_signals(rows, onlookers), gains * (2 * (onlookers % 2 == rows.side) - 1)

    def fit(layers: Layers) -> Array:
        return -(found.weight * (run(layers, seen)[:, 0] - gains) ** 2).mean()

    return student.stepped(value, fit, rates)


@jax.jit
def _averaged(average: Layers, layers: Layers, pace: float) -> Layers:
    """Written so that a weight that doesn't learn keeps its exact value."""
    moved: Layers = optax.tree.add_scale(average, pace, optax.tree.sub(layers, average))
    return moved
