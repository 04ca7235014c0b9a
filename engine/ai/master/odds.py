"""The chance of winning the match, between hands, from a table learned in training."""

from typing import Final

import numpy as np

from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, look, namespace, pick
from engine.ai.sim.batch import Batch
from engine.rules import GOAL, LADDERS, OPTIONS

_LEAST_WORTH: Final = 0.02


def first_guess() -> Array:
    """The mão's chance by table size, ladder, its own points and the dealer's."""
    own, other = np.indices((GOAL + 1, GOAL + 1))
    table = 1 / (1 + np.exp(1.2 * (other - own) / np.sqrt(2 * GOAL + 1 - own - other)))
    table[GOAL], table[:, GOAL] = 1, 0
    return np.tile(table.astype(np.float32), (len(OPTIONS["seats"]), len(LADDERS), 1, 1))


def cell(rules: Array, score: Array) -> tuple[Array, ...]:
    seats, ladder = (look(lookups.OPTION[name], rules) for name in ("seats", "ladder"))
    return seats, ladder, score[:, 0], score[:, 1]


def before(table: Array, rules: Array, score: Array, side: Array, edge: Array = 0) -> Array:
    """The side's chance as side 0 is about to lead.

    `edge`, in log-odds, favours it by as much as the other side still has to score.
    """
    xp = namespace(score)
    mao = look(table, *cell(rules, score))
    even = xp.where(side == 0, mao, 1 - mao)
    favoured = even * xp.exp(edge * (1 - pick(score, 1 - side) / (GOAL - 1)))
    return favoured / (favoured + 1 - even)


def after(table: Array, rules: Array, score: Array, side: Array, edge: Array = 0) -> Array:
    """The side's chance once a hand that side 0 led has left this score."""
    return before(table, rules, score[:, ::-1], 1 - side, edge)


def worth(table: Array, batch: Batch, side: Array, edge: Array = 0) -> Array:
    """What winning a truco rather than losing it changes: the unit of the networks' values."""
    xp = namespace(side)
    gain = look(lookups.LADDER, batch.rules, 1)[:, None] * (side[:, None] == xp.arange(2))
    won, lost = (
        after(table, batch.rules, xp.minimum(batch.score + points, GOAL), side, edge)
        for points in (gain, gain[:, ::-1])
    )
    return xp.abs(won - lost) + _LEAST_WORTH
