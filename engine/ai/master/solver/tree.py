"""The calls and answers that can follow the first trick, listed turn by turn.

Player 0 leads the second trick, and player 1 replies. They stand in for the sides in `Betting`.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from engine import betting
from engine.ai.master.solver.cfr import InfoSets
from engine.ai.sim import triples
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACCEPT, ACCEPTED, CALLED, FOLD, RAISE, RAISED
from engine.betting import Betting
from engine.rules import Ladder

# In place of a batch's action: the player makes no call, and goes on to play a card.
NO_CALL: Final = -1


class Stakes(NamedTuple):
    """`points` is the score, by player."""

    ladder: Ladder
    points: Sequence[int]

    def is_worth_calling(self, bet: Betting, player: int) -> bool:
        gains_nothing = betting.call_gains_nothing(self.ladder, bet, self.points[player])
        return not gains_nothing and not betting.call_refusal(bet, player)

    def may_fold(self, bet: Betting, player: int) -> bool:
        return not betting.fold_loses_match(self.ladder, bet, self.points[1 - player])


class Line(NamedTuple):
    """The betting since the first trick.

    By player, `said` is as in a batch, and `last` is the latest of its sequences in the phase.
    """

    bet: Betting
    said: tuple[int, ...] = (0, 0)
    last: tuple[int, ...] = (0, 0)

    def after(self, player: int, sequence: int) -> Line:
        return self._replace(last=_with(self.last, player, sequence))

    def saying(self, player: int, action: int, trick: int) -> Line:
        if action == RAISE:
            bet, word = betting.call(self.bet, player), RAISED if self.bet.pending else CALLED
        elif action == ACCEPT:
            bet, word = betting.accept(self.bet), ACCEPTED
        else:
            return self
        said = self.said[player] | word << triples.BITS * trick
        return Line(bet, _with(self.said, player, said), self.last)


def _with(values: tuple[int, ...], player: int, value: int) -> tuple[int, ...]:
    return (values[0], value) if player else (value, values[1])


class BetChoice(NamedTuple):
    """A player's choice among the same `actions` in each of these lines."""

    player: int
    actions: tuple[int, ...]
    lines: Sequence[Line]
    choice: InfoSets


class BettingRound:
    """A player's turn in each of the `entering` lines, from its chance to call until its card.

    `folded` has the lines in which a call was refused, and `playing` those that reach the card.
    """

    def __init__(self, entering: Sequence[Line], player: int, trick: int, stakes: Stakes) -> None:
        self.entering = [line._replace(last=(n, n)) for n, line in enumerate(entering)]
        self.sequences = [len(entering), len(entering)]
        self.choices: tuple[list[InfoSets], list[InfoSets]] = [], []
        self.bets: list[BetChoice] = []
        self.folded: list[Line] = []
        self._trick, self._stakes = trick, stakes
        asked = [line for line in self.entering if stakes.is_worth_calling(line.bet, player)]
        self.playing = [line for line in self.entering if line not in asked]
        while asked:
            asked, player = self._ask(player, asked), 1 - player

    def add_choice(self, player: int, lines: Sequence[Line], allowed: Array) -> InfoSets:
        """`allowed` is by action and line, and then by hand and shown cards."""
        parents = np.array([line.last[player] for line in lines])
        choice = InfoSets(parents, self.sequences[player], allowed.astype(np.float32, order="C"))
        self.choices[player].append(choice)
        self.sequences[player] += len(allowed) * len(lines)
        return choice

    def _ask(self, player: int, lines: Sequence[Line]) -> list[Line]:
        """Add the player's bets in these lines, and give the lines in which it called."""
        options = [self._options(line.bet, player) for line in lines]
        actions = tuple(sorted(set().union(*options)))
        allowed = np.array([[action in each for each in options] for action in actions])
        choice = self.add_choice(player, lines, allowed[:, :, None, None])
        self.bets.append(BetChoice(player, actions, lines, choice))
        called: list[Line] = []
        for number, place in np.argwhere(allowed).tolist():
            line = lines[place].after(player, choice.first + number * len(lines) + place)
            following = {RAISE: called, FOLD: self.folded}.get(actions[number], self.playing)
            following.append(line.saying(player, actions[number], self._trick))
        return called

    def _options(self, bet: Betting, player: int) -> set[int]:
        options = {ACCEPT if bet.pending else NO_CALL}
        if self._stakes.is_worth_calling(bet, player):
            options.add(RAISE)
        if bet.pending and self._stakes.may_fold(bet, player):
            options.add(FOLD)
        return options
