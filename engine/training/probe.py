"""What each action is worth, found by trying them all on the same deal.

There is no critic here, so an action that is seldom taken is valued as well as any other.
"""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np

from engine.ai.master import features, odds
from engine.ai.sim import dice, lookups
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACTIONS, FOLD, Batch, joined, step

Strategy = Callable[[Batch, Array], Array]
"""From a batch and its candidate actions, to their shares."""

_IS_FOLD: Final = np.arange(ACTIONS) == FOLD


class ActionValues(NamedTuple):
    """A row for each probed choice. `values` has its actions', and `expected` their mean by the
    learner's shares, in units of `odds.worth`.
    """

    rows: Batch
    weight: Array
    values: Array
    expected: Array

    def some(self, which: Array) -> ActionValues:
        return ActionValues(self.rows.rows(which), *(field[which] for field in self[1:]))


class _Ply(NamedTuple):
    """Rows that took the actions marked in `tried`. Those that ended the hand have a reward."""

    mix: Array
    tried: Array
    rewards: Array
    going: Array
    probed: Array
    asked: tuple[Batch, Array]


def learners_sides(hands: int) -> Array:
    return np.arange(hands) % 2


def action_values(
    table: Array,
    hands: Batch,
    learner: Strategy,
    opponent: Strategy,
    curiosity: float,
    rng: np.random.Generator,
    worth_probing: float = 1,
) -> ActionValues:
    """The learner has each side in every other one of `hands`. `table` is what `odds` reads.

    A choice matters as much as it is likely to arise, with `curiosity` added to the share of
    each action of the learner's that leads there. One that matters less than `worth_probing` is
    probed only now and then, and counts for that much. Every line of a deal meets the same dice.
    """
    count, batch, plies = len(hands.rules), hands, []
    origin, matters, sides = np.arange(count), np.ones(count), learners_sides(count)
    worth, luck = odds.worth(table, batch, sides), dice.rolled(count, rng)
    while len(origin):
        own, mask = batch.side == sides[origin], features.candidates(batch)
        open_, shares = mask.sum(axis=1) > 1, mask.astype(float)
        seating = {opponent: open_ & ~own}
        seating[learner] = open_ & own | seating.get(learner, False)
        for player, chosen in seating.items():
            if chosen.any():
                shares[chosen] = player(batch.rows(chosen), mask[chosen])
        probed = own & open_ & (rng.random(len(own)) * worth_probing < matters)
        mix = _narrowed(batch, shares, luck, origin)
        mix[probed] = shares[probed]
        tried = (mix > 0) | probed[:, None] & mask
        asked = batch.rows(probed), matters[probed].clip(min=worth_probing)

        rows, actions = tried.nonzero()
        after, origin = step(batch.rows(rows), actions), origin[rows]
        rewards = odds.after(table, after.rules, after.score_after, sides[origin]) / worth[origin]
        going = ~after.over
        plies.append(_Ply(mix, tried, rewards, going, probed, asked))
        matters = matters[rows] * (mix[tried] + curiosity * own[rows]).clip(max=1)
        batch, origin, matters = after.rows(going), origin[going], matters[going]
    return _backed_up(plies)


def _narrowed(batch: Batch, shares: Array, luck: Array, deals: Array) -> Array:
    """One drawn action stands for all but a fold that ends the hand, which is free to try."""
    partner = lookups.NEXT_TO_ANSWER[
        batch.option("seats"), batch.actor, batch.folded | 1 << batch.actor
    ]
    mix = shares * (_IS_FOLD & (partner < 0)[:, None])
    others = shares - mix
    mix[np.arange(len(mix)), dice.chosen(luck, deals, batch, others)] += others.sum(axis=1)
    return mix


def _backed_up(plies: list[_Ply]) -> ActionValues:
    later, found = np.zeros(0), []
    for ply in reversed(plies):
        values = np.zeros_like(ply.mix)
        ply.rewards[ply.going] = later
        values[ply.tried] = ply.rewards
        later = (ply.mix * values).sum(axis=1)
        found.append(ActionValues(*ply.asked, values[ply.probed], later[ply.probed]))
    return _together(found)


def _together(found: Sequence[ActionValues]) -> ActionValues:
    rows, *rest = zip(*found, strict=True)
    return ActionValues(joined(rows), *map(np.concat, rest))


def exactly(count: int, found: Sequence[ActionValues], rng: np.random.Generator) -> ActionValues:
    """Shuffled, with rows dropped or repeated, so that a step is compiled for one size."""
    whole = _together(found)
    return whole.some(np.resize(rng.permutation(len(whole.weight)), count))
