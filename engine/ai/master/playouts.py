"""What each action is worth to a person, who need not play on as the network does."""

from collections.abc import Sequence

import numpy as np

from engine.ai.master import odds, search
from engine.ai.master.network import shipped, trimmed
from engine.ai.master.policy import Policy
from engine.ai.master.seat_models import master_policy, self_play
from engine.ai.sim import dice
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import FOLD, RAISE, Batch, joined, play_out, step
from engine.ai.sim.position import Position


def outcomes(
    position: Position, actions: Sequence[int | None], count: int, rng: np.random.Generator
) -> Array:
    """The side's chance in the match, for each action and each of `count` likely deals.

    Each action is played out in two ways, and the one with the better mean counts. In the first,
    everyone follows a policy. A network bluffs and accepts with hopeless cards more than pays, so
    by it alone, staying in a hand can look worse than losing it at once. In the second, the side
    makes no more calls and folds to any, which never loses more than the stake.

    None stands for letting the seat whose turn it is go on.
    """
    policy = _policy(position)
    deals = search.likely_deals(position, policy, count, rng)
    lines = joined([_after(deals, position.place, action) for action in actions] * 2)
    first_cautious, luck = len(actions) * count, dice.rolled(count, rng)

    def choose(playing: Batch, rows: Array) -> Array:
        shares = trimmed(policy.shares(playing))
        chosen = dice.chosen(luck, rows % count, playing, shares)
        is_cautious = (rows >= first_cautious) & (playing.side == position.side)
        if (calling := np.flatnonzero(is_cautious & (chosen >= RAISE))).size:
            chosen[calling] = _cautious(playing.rows(calling), shares[calling])
        return chosen

    _, score = play_out(lines, choose)
    side = np.full(len(score), position.side)
    chances = odds.after(shipped().odds, lines.rules, score, side).reshape(2, len(actions), count)
    return chances[chances.mean(axis=2).argmax(axis=0), np.arange(len(actions))]


def _policy(position: Position) -> Policy:
    """The solver where it applies. From the first trick, it would need a solution for each line."""
    is_solved = position.view.rules.seats == 2 and position.now.trick[0] > 0
    return master_policy(2) if is_solved else self_play()


def _after(deals: Batch, place: int, action: int | None) -> Batch:
    if action is None:
        return deals._replace(actor=deals.turn)
    seat = np.full_like(deals.actor, place)
    return step(deals._replace(actor=seat), np.full_like(seat, action))


def _cautious(batch: Batch, shares: Array) -> Array:
    """A fold, or else the card that the policy plays most: the strongest, if it only calls."""
    return np.where(batch.pending, FOLD, shares[:, :RAISE].argmax(axis=1))
