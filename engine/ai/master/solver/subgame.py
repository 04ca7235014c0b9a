"""What the whole table knows when the second trick starts."""

from typing import Final, NamedTuple

import numpy as np

from engine.ai.master import features
from engine.ai.master.network import trimmed
from engine.ai.master.policy import Policy
from engine.ai.master.solver.hands import PAIRS, unseen, ways_to_deal
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, pick
from engine.ai.sim.batch import (
    ACCEPT,
    ACCEPTED,
    CALLED,
    COVER,
    RAISE,
    RAISED,
    Batch,
    joined,
    legal,
    start,
    step,
)
from engine.ai.sim.lookups import MOST_SEATS, SIDES
from engine.cards import COVERED, THREE, ZAP

# The opponent may not play as the policy does, so no action rules a hand of its out. Any card may
# be played at times. For a bet the doubt is a share of its mean chance, so that a rare call still
# tells of a strong hand.
_CARD_DOUBT: Final = 0.1
_BET_DOUBT: Final = 0.3
_LEAST_CHANCE: Final = 1e-4


class FirstTrick(NamedTuple):
    """A hand up to the end of its first trick. `cards` and `said` are by seat, as in a batch."""

    rules: int
    score: tuple[int, ...]
    stock: tuple[float, ...]
    cards: tuple[int, ...]
    said: tuple[int, ...]


class Subgame(NamedTuple):
    """`start` has a row for each pair of cards, which both seats hold in it.

    `ranges` has, for each seat, the chance that it holds each pair. The solution is for `seat`.
    """

    start: Batch
    ranges: Array
    seat: int


def subgame(first: FirstTrick, seat: int, policy: Policy) -> Subgame:
    """Each pair is weighed by the chance that the policy would have played the first trick so.

    The seat's real cards don't enter: it has to play every pair that it could have in one plan.
    """
    asked, actions, second = _replayed(first)
    chances = pick(trimmed(opening_shares(policy, joined(asked))), np.concat(actions))
    # The policy chooses among strengths. Of equal cards, any could have been the one shown.
    alike = 1 + triples.COUNTS[PAIRS][:, np.array(first.cards) - 1].T
    ranges = ways_to_deal(unseen(second)) / alike
    for rows, action, chance in zip(asked, actions, chances.reshape(len(asked), -1), strict=True):
        actor = rows.actor[0]
        doubt = _BET_DOUBT * np.average(chance, weights=ranges[actor])
        doubt = _CARD_DOUBT if action[0] < RAISE else doubt
        ranges[actor] *= chance + doubt * (actor != seat) + _LEAST_CHANCE
    ranges /= ranges.sum(axis=1, keepdims=True)
    return Subgame(second, ranges.astype(np.float32), seat)


def opening_shares(policy: Policy, batch: Batch) -> Array:
    """How Master plays the first trick: by the policy, less the replies that pruning takes away.

    A range that counted on those would bluff for strong hands that Master never has.
    """
    shares = (policy.shares(batch) + 1e-30) * _without_waste(batch)
    return shares / shares.sum(axis=1, keepdims=True)


def _without_waste(batch: Batch) -> Array:
    """A reply wins cheaply, ties to keep its only winner, or loses to save a lone manilha."""
    cards, lead = batch.cards, lookups.TOP[batch.standing, None]
    winners = (cards > lead).sum(axis=1, keepdims=True)
    cheapest = np.where(cards > lead, cards, ZAP).min(axis=1, keepdims=True)
    ties = (cards == lead) & (winners <= 1)
    loses = (cards == cards[:, -1:]) & (winners <= 1) & (cheapest > THREE)
    allowed = features.candidates(batch)
    allowed[:, :COVER] &= (lead == COVERED) | (cards == cheapest) | ties | loses
    return allowed


def _replayed(first: FirstTrick) -> tuple[list[Batch], list[Array], Batch]:
    """With every pair beside the cards shown: the rows at each action, the actions, and the end."""
    held = np.zeros((len(PAIRS), MOST_SEATS), dtype=int)
    held[:, SIDES] = PAIRS[:, None] | np.array(first.cards) << 2 * triples.BITS
    rules, score, stock = (np.array([each]).repeat(len(PAIRS), axis=0) for each in first[:3])
    batch, asked, actions = start(rules, score, stock.astype(np.float32), held), [], []
    while not batch.trick[0]:
        asked.append(batch)
        actions.append(_next_action(batch, first))
        batch = step(batch, actions[-1])
    return asked, actions, batch


def _next_action(batch: Batch, first: FirstTrick) -> Array:
    """A row keeps what each seat said in a trick, and the rules all but fix the order."""
    seat = batch.actor[0]
    said = first.said[seat]
    unsaid, may_call = said & ~batch.said[0, seat], legal(batch)[0, RAISE]
    if batch.pending[0]:
        raises = may_call and (unsaid & RAISED or not said & ACCEPTED)
        return np.full(len(PAIRS), RAISE if raises else ACCEPT)
    if may_call and unsaid & CALLED:
        return np.full(len(PAIRS), RAISE)
    return (batch.cards > first.cards[seat]).sum(axis=1)
