"""What the networks read of somebody's habits. With no evidence, it is all zeros."""

from typing import Final, NamedTuple

import numpy as np

from engine.ai.habits.bet_contexts import BET_CONTEXTS, ELEVEN, Stage, bet_context, stage
from engine.ai.habits.card_contexts import CARD_CONTEXTS, TRICKS, Place, place_in_trick
from engine.ai.habits.counts import BetCounts, CardCounts
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array, look, namespace, pick
from engine.ai.sim.batch import Batch
from engine.ai.sim.lookups import BETTINGS, RESULTS, SEAT_RANGE, SIDES, tabulate
from engine.rules import OPTIONS

# Where the counts by spot end in `Habits.counts`, and then those by turn.
BY_SPOT: Final = BET_CONTEXTS * len(BetCounts.__struct_fields__)
TALLIED: Final = BY_SPOT + CARD_CONTEXTS * len(CardCounts.__struct_fields__)

_STAGE: Final = tabulate(stage, RESULTS, SIDES)
_SPOT: Final = tabulate(bet_context, BETTINGS, list(Stage), (*SIDES, None), SIDES)
_TURN: Final = tabulate(place_in_trick, OPTIONS["seats"], SEAT_RANGE, (False, True))
_GRADES: Final = np.arange(6, dtype=np.float32)


def stages(batch: Batch, side: Array) -> Array:
    return look(_STAGE, batch.results, side)


def spots(batch: Batch, side: Array) -> Array:
    taking = look(lookups.TAKER, batch.standing)
    return look(_SPOT, batch.betting, stages(batch, side), taking, side)


def turns(batch: Batch) -> Array:
    """For the seat that plays the next card. The last trick reads as the one before."""
    played = (batch.turn - batch.leader) % batch.seats
    is_ahead = look(lookups.TAKER, batch.standing) == batch.turn & 1
    place = look(_TURN, batch.option("seats"), played, 1 * is_ahead)
    return namespace(played).minimum(batch.trick, TRICKS - 1) * len(Place) + place


class Reading(NamedTuple):
    """Rates, and the confidence in them: overall, at each spot, and at each turn."""

    overall: Array
    by_spot: Array
    by_turn: Array

    def brief(self, batch: Batch, side: Array) -> Array:
        """For players of `side`. A network is slow to learn which spot applies, so it is told."""
        xp, count = namespace(side), len(side)
        here = pick(self.by_spot, spots(batch, side))
        graded = xp.clip(len(_GRADES) * here[:, :3, None] - _GRADES, 0, 1)
        parts = self.overall, here, graded, self.by_turn
        return xp.concat([part.reshape(count, -1) for part in parts], axis=1)

    def full(self, batch: Batch, side: Array) -> Array:
        every_spot, now = self.by_spot.reshape(len(side), -1), pick(self.by_turn, turns(batch))
        return namespace(side).concat([self.brief(batch, side), every_spot, now], axis=1)


def read(counts: Array) -> Reading:
    """Each row of `counts` is laid out like `Habits.counts`."""
    xp = namespace(counts)
    tallies = counts[:, :BY_SPOT].reshape(len(counts), BET_CONTEXTS, -1)
    tallies = xp.concat([tallies, tallies[:, :ELEVEN].sum(axis=1, keepdims=True)], axis=1)
    passes, calls, folds, accepts, raises = xp.unstack(tallies, axis=2)
    chances, answers = passes + calls, folds + accepts + raises
    rates = _rare(calls, chances), _rate(folds, answers), _rare(raises, answers)
    by_spot = xp.stack([*rates, _sure(chances), _sure(answers)], axis=2)

    plays = counts[:, BY_SPOT:TALLIED].reshape(len(counts), CARD_CONTEXTS, -1)
    cards = plays[:, :, :-1].sum(axis=2, keepdims=True)
    by_turn = xp.concat([_rare(plays, cards), _sure(cards)], axis=2)

    hands, won, lost, shown, bluffs, high, low, covers = xp.unstack(counts[:, TALLIED:], axis=1)
    rest = (
        *(_rare(bluffs, shown), _rare(covers, 2 * hands)),
        *(_rate(high, high + low), _rate(won, won + lost), edge(counts) / 3),
        *(_sure(shown), _sure(hands / 10), _sure(hands * 100)),
    )
    overall = xp.concat([by_spot[:, BET_CONTEXTS], xp.stack(rest, axis=1)], axis=1)
    return Reading(overall, by_spot[:, :BET_CONTEXTS], by_turn)


def edge(counts: Array) -> Array:
    """The log-odds of beating these opponents, judged by the share of the points so far."""
    won, lost = counts[:, TALLIED + 1], counts[:, TALLIED + 2]
    return namespace(counts).clip(6 * (lost - won) / (lost + won + 60), 0, 3)


def _rate(part: Array, whole: Array) -> Array:
    return namespace(part).minimum(part / (whole + 0.5), 1)


def _rare(part: Array, whole: Array) -> Array:
    """On a scale that tells seldom from never."""
    return namespace(part).sqrt(_rate(part, whole))


def _sure(count: Array) -> Array:
    return count / (count + 10)
