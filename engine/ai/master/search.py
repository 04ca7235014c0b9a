"""Simulation on top of a policy: likely deals, played out."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from engine.ai.master import odds
from engine.ai.master.network import shipped, trimmed
from engine.ai.master.policy import Policy
from engine.ai.sim import dice, triples
from engine.ai.sim.arrays import Array, pick
from engine.ai.sim.batch import COVER, RAISE, Batch, branched, joined, play_out
from engine.ai.sim.position import Position

# No action is ruled out for any hand, since people don't play as the policy expects. The doubt
# is a share of the action's mean chance, so that a rare call still tells of a strong hand.
_DOUBT: Final = 0.05
_DRAWS_A_DEAL: Final = 3


def likely_deals(position: Position, policy: Policy, count: int, rng: np.random.Generator) -> Batch:
    """Deals drawn in proportion to how well they explain the other seats' plays and calls.

    Each seat's cards are weighed and drawn on their own, which takes far fewer deals than
    weighing whole tables. Draws that need a card twice are dropped.
    """
    unplayed = position.unplayed(count, rng)
    weights = _likelihoods(position, policy, unplayed)
    marks = (np.arange(count * _DRAWS_A_DEAL) + rng.random()) / (count * _DRAWS_A_DEAL)
    drawn = np.zeros((len(marks), unplayed.shape[1]), dtype=int)
    for place in range(position.view.rules.seats):
        totals = weights[:, place].cumsum()
        drawn[:, place] = unplayed[totals.searchsorted(rng.permuted(marks) * totals[-1]), place]
    free = position.now.stock - triples.COUNTS[position.now.plays].sum(axis=1)
    possible = (triples.COUNTS[drawn].sum(axis=1) <= free).all(axis=1)
    return position.holding(np.concat([drawn[possible], unplayed])[:count])


def _likelihoods(position: Position, policy: Policy, unplayed: Array) -> Array:
    """For each deal and seat, the chance that the seat would have acted as it did."""
    held, weights = position.holding(unplayed).held, np.ones(unplayed.shape)
    hidden = triples.SIZE[held[0]]
    rows, actions = [], []
    for before, place, number, shown in reversed(position.moves):
        action = np.full(len(held), number)
        if number < RAISE:
            card = shown or triples.UNPACKED[unplayed[:, place], hidden[place]]
            hidden[place] += not shown
            held = held.copy()
            held[:, place] = triples.SORTED[held[:, place] | card << 2 * triples.BITS]
            cards = triples.UNPACKED[held[:, place]]
            action += (cards > shown).sum(axis=1) - (number == COVER)
            if shown:
                # The policy chooses among strengths. Of equal cards, any could have been shown.
                weights[:, place] /= (cards == shown).sum(axis=1)
        if place != position.place:
            repeated = before.rows(np.zeros(len(held), dtype=int))
            rows.append(repeated._replace(held=held, actor=np.full(len(held), place)))
            actions.append(action)
    if rows:
        chances = pick(policy.shares(joined(rows)), np.concat(actions)).reshape(len(rows), -1)
        for row, chance in zip(rows, chances, strict=True):
            weights[:, row.actor[0]] *= chance + _DOUBT * chance.mean() + 1e-6
    return weights


def outcomes(
    position: Position,
    policy: Policy,
    actions: Sequence[int],
    count: int,
    rng: np.random.Generator,
    edge: Array = 0,
) -> Array:
    """The side's chance in the match, for each action and each of `count` likely deals.

    Every action meets the same deals and the same dice, so their differences are less noisy.
    `edge` is the log-odds by which the side is the better one in the hands to come.
    """
    batch = branched(likely_deals(position, policy, count, rng), actions)
    luck = dice.rolled(count, rng)

    def choose(playing: Batch, numbers: Array) -> Array:
        return dice.chosen(luck, numbers % count, playing, trimmed(policy.shares(playing)))

    _, score = play_out(batch, choose)
    side = np.full(len(score), position.side)
    return odds.after(shipped().odds, batch.rules, score, side, edge).reshape(-1, count)


def gaps(chances: Array) -> tuple[Array, Array]:
    """How far each action falls short of the best, and the standard error of that."""
    short = chances[chances.mean(axis=1).argmax()] - chances
    return short.mean(axis=1), short.std(axis=1) / np.sqrt(max(1, short.shape[1] - 1))
