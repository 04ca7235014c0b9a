"""Hard simulates dozens of deals, takes the action that is best for the match, and bluffs."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action, Kind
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
AFTER_THEIR_CALL: Final = 0.3
AFTER_THEIR_RAISE: Final = 0.12
AFTER_THEIR_ACCEPT: Final = 0.07
# The chance that one opponent folds to a call.
THEY_FOLD: Final = 0.4
# In a share of its turns it is bold: it expects a fold, and so may call with nothing. The shares
# are by the number of seats, since each further opponent is one more who may hold good cards.
BOLD: Final = {2: 0.75, 4: 0.55, 6: 0.4}
BOLD_IN_FIRST_TRICK: Final = {2: 0.33, 4: 0, 6: 0}
ALL_FOLD_WHEN_BOLD: Final = 0.8


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    view = position.view
    action, chance = prospects(position, options, DEALS, rng)
    if FOLD not in options and RAISE not in options:
        return action
    side, bet = (position.side + view.leader) % 2, view.betting
    callers = [side_of(seat) for seat, move in view.history if move.kind is Kind.RAISE]
    for number, caller in enumerate(callers):
        if caller != side:
            chance = _discounted(chance, AFTER_THEIR_RAISE if number else AFTER_THEIR_CALL)

    def value(chance: float, step: int) -> float:
        won, lost = (_match_chance(view, side, winner, step) for winner in (side, 1 - side))
        return chance * won + (1 - chance) * lost

    step = bet.step + bet.pending
    values = {action: value(chance, step)}
    if FOLD in options:
        values[FOLD] = value(0, bet.step)
    seats = view.rules.seats
    is_bold = rng.random() < (BOLD if view.finished_tricks else BOLD_IN_FIRST_TRICK)[seats]
    if RAISE in options and (is_bold or bet.pending or view.finished_tricks):
        folds = ALL_FOLD_WHEN_BOLD if is_bold else THEY_FOLD ** (seats // 2)
        if callers:
            # The other side called last, so it is not counted on to fold.
            folds = 0
        accepted = value(_discounted(chance, AFTER_THEIR_ACCEPT), step + 1)
        values[RAISE] = folds * value(1, step) + (1 - folds) * accepted
    return max(values, key=values.__getitem__)


def _match_chance(view: SeatView, side: Side, winner: Side, step: int) -> float:
    """The side's chance in the match once `winner` has won this hand, at this step's value."""
    outcome = Outcome(winner, view.rules.ladder[step], Reason.TWO_TRICKS)
    return between_hands(view.rules, score_after(view.score, outcome), view.leader, side)


def _discounted(chance: float, factor: float) -> float:
    return chance * factor / (chance * factor + 1 - chance)
