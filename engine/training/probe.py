"""What each action is worth one on one, found by trying them all on the same deal.

There is no critic here, so an action that is seldom taken is valued as well as any other.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

import numpy as np

from engine.ai.master import features, odds
from engine.ai.sim import dice
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACTIONS, FOLD, Batch, joined, step

Strategy = Callable[[Array, Array], Array]
"""From what is seen and the candidate actions, to their shares."""

# A choice that matters less than this is probed only now and then, and counts for this much.
_WORTH_PROBING: Final = 0.3
_STAYING: Final = np.arange(ACTIONS) != FOLD


class ActionValues(NamedTuple):
    """A row for each probed choice. `values` has its actions', in units of `odds.worth`."""

    seen: Array
    candidates: Array
    weight: Array
    values: Array


class _Ply(NamedTuple):
    """Rows that took the actions marked in `tried`. Those that ended the hand have a reward."""

    mix: Array
    tried: Array
    rewards: Array
    going: Array
    probed: Array
    asked: tuple[Array, Array, Array]


def action_values(
    table: Array,
    hands: Batch,
    learner: Strategy,
    opponent: Strategy,
    curiosity: float,
    rng: np.random.Generator,
) -> ActionValues:
    """The learner plays each of `hands` from both seats. `table` is the one that `odds` reads.

    A choice matters as much as it is likely to arise, with `curiosity` added to the share of
    each action of the learner's that leads there. Every line of a deal meets the same dice.
    """
    count, batch = len(hands.rules), joined([hands, hands])
    origin, matters, plies = np.arange(2 * count), np.ones(2 * count), []
    worth = odds.worth(table, batch, origin // count)
    luck = dice.rolled(count, rng)
    while len(origin):
        own, mask = batch.side == origin // count, features.candidates(batch)
        open_, seen = mask.sum(axis=1) > 1, features.seen_by(batch, batch.actor)
        shares = mask.astype(float)
        for player, rows in (learner, open_ & own), (opponent, open_ & ~own):
            shares[rows] = player(seen[rows], mask[rows])
        probed = own & open_ & (rng.random(len(own)) * _WORTH_PROBING < matters)
        mix = _narrowed(shares, dice.chosen(luck, origin % count, batch, shares * _STAYING))
        mix[probed] = shares[probed]
        tried = (mix > 0) | probed[:, None] & mask
        asked = seen[probed], mask[probed], matters[probed].clip(min=_WORTH_PROBING)

        rows, actions = tried.nonzero()
        after, origin = step(batch.rows(rows), actions), origin[rows]
        rewards = odds.after(table, after.rules, after.score_after, origin // count) / worth[origin]
        going = ~after.over
        plies.append(_Ply(mix, tried, rewards, going, probed, asked))
        matters = matters[rows] * (mix[tried] + curiosity * own[rows]).clip(max=1)
        batch, origin, matters = after.rows(going), origin[going], matters[going]
    return _backed_up(plies)


def _narrowed(shares: Array, drawn: Array) -> Array:
    """One drawn action stands for all but the fold, which ends the hand and so costs nothing."""
    mix = shares * ~_STAYING
    mix[np.arange(len(mix)), drawn] = shares[:, _STAYING].sum(axis=1)
    return mix


def _backed_up(plies: list[_Ply]) -> ActionValues:
    later, found = np.zeros(0), []
    for ply in reversed(plies):
        values = np.zeros_like(ply.mix)
        ply.rewards[ply.going] = later
        values[ply.tried] = ply.rewards
        later = (ply.mix * values).sum(axis=1)
        found.append((*ply.asked, values[ply.probed]))
    return ActionValues._make(map(np.concat, zip(*found, strict=True)))
