"""How often a hand wins if nobody calls again and everyone plays the obvious card.

With no bets, every deal puts down its cards in step with the others. Playing them out so is
several times faster than the batch simulator, whose tables of the rules it shares.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

import numpy as np

from engine.actions import ACCEPT, Action, Kind
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import COVER
from engine.ai.sim.position import Position, generator
from engine.deal import CARDS_EACH

# By a seat's cards and the top strength of the trick: how many of them are higher.
_ABOVE: Final = (triples.UNPACKED[:, :, None] > np.array(lookups.STRENGTHS)).sum(axis=1)
_AFTER_A_TIE: Final = lookups.tabulate(lambda tricks: tricks[:1] == (None,), lookups.RESULTS)


def prospects(
    position: Position, options: Sequence[Action], deals: int, rng: Random
) -> tuple[Action, float]:
    """The best of the options that is neither a call nor a fold, and its chance in the hand.

    Among cards that do equally well, it leads the weakest, and follows with the obvious one.
    Out of turn there is only the chance.
    """
    held = position.holding(position.unplayed(deals, generator(rng))).held
    cards = [each for each in options if each.kind is Kind.PLAY]
    cards = cards or [each for each in options if each.kind is Kind.COVER]
    if not cards:
        answer = ACCEPT if ACCEPT in options else options[0]
        return answer, float(_shares_won(position, held).mean())
    by_number = {position.number(action): action for action in cards}
    numbers, now = sorted(by_number, reverse=True), position.now
    if len(numbers) > 1 and position.view.tricks[-1].plays:
        own = now.held[:, position.place]
        strengths = triples.UNPACKED[own[0]]
        obvious = strengths[_obvious(own, position.side, now.standing, now.results, False)]
        numbers.sort(key=lambda number: strengths[number % COVER] != obvious[0])
    won = _shares_won(position, np.tile(held, (len(numbers), 1)), np.repeat(numbers, deals))
    chances = won.reshape(len(numbers), deals).mean(axis=1)
    return by_number[numbers[chances.argmax()]], float(chances.max())


def _shares_won(position: Position, held: Array, first: Array = None) -> Array:
    """For each deal, 1, a half or 0. `first` is the batch's number of each one's next card."""
    view, now, rows = position.view, position.now, np.arange(len(held))
    seats, tie_lead = view.rules.seats, now.option("tie_lead")
    leader, turn, standing, results = now.leader, now.turn, now.standing, now.results
    for played in range(sum(len(trick.plays) for trick in view.tricks), seats * CARDS_EACH):
        own = held[rows, turn]
        if first is None:
            slot = _obvious(own, turn & 1, standing, results, view.rules.after_tie == "highest")
            shown = triples.UNPACKED[own, slot]
        else:
            slot = first % COVER
            shown, first = triples.UNPACKED[own, slot] * (first < COVER), None
        held[rows, turn] = triples.WITHOUT[own, slot]
        standing, turn = lookups.AFTER_CARD[standing, turn, shown], (turn + 1) % seats
        if (played + 1) % seats == 0:
            going_on = lookups.WINNER[results] == lookups.UNDECIDED
            results = np.where(
                going_on, lookups.AFTER_TRICK[results, lookups.TAKER[standing]], results
            )
            turn = leader = lookups.NEXT_LEADER[standing, leader, tie_lead]
            standing = np.zeros_like(standing)
    winner = lookups.WINNER[results]
    winner = np.where(
        winner == lookups.NOBODY, lookups.ALL_TIED_WINNER[now.rules, now.iron * 1], winner
    )
    return (winner == position.side) + (winner == lookups.NOBODY) / 2


def _obvious(own: Array, side: Array, standing: Array, results: Array, is_forced: bool) -> Array:
    """The slot of the cheapest card that takes the trick from the other side, else the weakest's.

    A leader plays its highest card. After a tied first trick so does any seat whose card would
    count, and every seat where the rules force it.
    """
    top = lookups.TOP[standing]
    winners = _ABOVE[own, top] * (lookups.TAKER[standing] != side)
    usual = np.where(winners > 0, (winners - 1) * (top > 0), triples.SIZE[own] - 1)
    return usual * ~(_AFTER_A_TIE[results] & (is_forced | (triples.UNPACKED[own, 0] >= top)))
