"""Hard simulates dozens of deals, takes the action that is best for the match, and bluffs.

Of its opponents' habits it notices only the extremes: calling by rote, and folding nearly always
or nearly never.
"""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action
from engine.ai.habits.bet_contexts import RAISED, choices
from engine.ai.habits.counts import BetCounts, Habits
from engine.ai.levels.showdown import prospects
from engine.ai.master.evaluation import between_hands
from engine.ai.sim.position import Position
from engine.outcome import Outcome, Reason, score_after
from engine.rules import Side, side_of
from engine.view import SeatView

DEALS: Final = 96
# What is left of the odds of winning the hand once the other side has called, has raised again, or
# has accepted. If Hard believed a first call more, a player could win by calling with anything. If
# it feared an acceptance less, it would call with fair hands, which only better ones accept.
# A first call's is by the number of seats, since a bluff is rarer against two players than one.
AFTER_THEIR_CALL: Final = {2: 0.3, 4: 0.18, 6: 0.18}
AFTER_THEIR_RAISE: Final = 0.12
AFTER_THEIR_ACCEPT: Final = 0.07
# The chance that one opponent folds to a call.
THEY_FOLD: Final = 0.4
# In a share of its turns it is bold: it expects a fold, and so may call with nothing. The shares
# are by the number of seats, since each further opponent is one more who may hold good cards.
BOLD: Final = {2: 0.75, 4: 0.35, 6: 0.3}
BOLD_IN_FIRST_TRICK: Final = {2: 0.33, 4: 0, 6: 0}
ALL_FOLD_WHEN_BOLD: Final = 0.8
# Nobody has good cards more often than this, so calls beyond it are made by rote.
_HONEST_RATE: Final = 0.5
# A player who folds to more calls than this is bluffed at every chance.
_TIMID_RATE: Final = 0.7
# One who folds to fewer than this is never bluffed, and shows little by accepting.
_STUBBORN_RATE: Final = 0.1
_AFTER_A_STUBBORN_ACCEPT: Final = 0.4
# Hard's first guess at a player counts as this many choices seen.
_FIRST_GUESS_WEIGHT: Final = 4


def choose(
    position: Position, options: Sequence[Action], rng: Random, opponents: Habits | None
) -> Action:
    view = position.view
    action, chance = prospects(position, options, DEALS, rng)
    if FOLD not in options and RAISE not in options:
        return action
    side, bet = (position.side + view.leader) % 2, view.betting
    calls = [(seat, where) for seat, _, where, did in choices(view) if did in ("calls", "raises")]
    opponents, by_rote = opponents or Habits(), 0.0
    for number, (seat, context) in enumerate(calls):
        if side_of(seat) != side:
            by_rote = 0 if number else _by_rote(opponents.bets[context])
            factor = AFTER_THEIR_RAISE if number else AFTER_THEIR_CALL[view.rules.seats]
            chance = _discounted(chance, factor + by_rote * (1 - factor))

    def value(chance: float, step: int) -> float:
        won, lost = (_match_chance(view, side, winner, step) for winner in (side, 1 - side))
        return chance * won + (1 - chance) * lost

    step = bet.step + bet.pending
    values = {action: value(chance, step)}
    if FOLD in options:
        values[FOLD] = value(0, bet.step)
    if RAISE in options:
        they_fold, after_accept = _fold_rate(opponents.total, THEY_FOLD), AFTER_THEIR_ACCEPT
        if they_fold < _STUBBORN_RATE:
            folds, after_accept = 0.0, _AFTER_A_STUBBORN_ACCEPT
        elif calls:
            # The other side called last, so it is counted on to fold only if that was by rote.
            folds = by_rote * _fold_rate(opponents.bets[RAISED], 1) ** (view.rules.seats // 2)
        else:
            folds = _fold_to_a_first_call(view, they_fold, rng)
        if folds or bet.pending or view.finished_tricks:
            accepted = value(_discounted(chance, after_accept), step + 1)
            values[RAISE] = folds * value(1, step) + (1 - folds) * accepted
    return max(values, key=values.__getitem__)


def _fold_to_a_first_call(view: SeatView, seen: float, rng: Random) -> float:
    """The chance that all opponents fold, if each has been `seen` to fold at that rate.

    In the first trick it is 0, unless they are timid or Hard is bold.
    """
    seats = view.rules.seats
    each_folds = seen if seen > _TIMID_RATE else THEY_FOLD * bool(view.finished_tricks)
    is_bold = rng.random() < (BOLD if view.finished_tricks else BOLD_IN_FIRST_TRICK)[seats]
    return max(ALL_FOLD_WHEN_BOLD * is_bold, float(each_folds ** (seats // 2)))


def _by_rote(seen: BetCounts) -> float:
    """From 0 for a player who calls seldom at such a moment, to 1 for one who always does."""
    rate = seen.calls / (seen.calls + seen.passes + _FIRST_GUESS_WEIGHT)
    return max(0, rate - _HONEST_RATE) / (1 - _HONEST_RATE)


def _fold_rate(seen: BetCounts, at_first: float) -> float:
    answers = seen.folds + seen.accepts + seen.raises
    return (seen.folds + at_first * _FIRST_GUESS_WEIGHT) / (answers + _FIRST_GUESS_WEIGHT)


def _match_chance(view: SeatView, side: Side, winner: Side, step: int) -> float:
    """The side's chance in the match once `winner` has won this hand, at this step's value."""
    outcome = Outcome(winner, view.rules.ladder[step], Reason.TWO_TRICKS)
    return between_hands(view.rules, score_after(view.score, outcome), view.leader, side)


def _discounted(chance: float, factor: float) -> float:
    return chance * factor / (chance * factor + 1 - chance)
