"""A computer seat's choice, at any level."""

from random import Random

from msgspec.structs import replace

from engine.actions import RAISE, Action
from engine.ai.habits.counts import Habits
from engine.ai.levels import easy, hard, medium
from engine.ai.levels.certainty import Knowledge
from engine.ai.levels.level import Level
from engine.ai.levels.pruning import sensible
from engine.ai.levels.requests import obedient
from engine.ai.master import decide
from engine.ai.sim.position import Position
from engine.signals import Signal
from engine.view import SeatView


def choose(
    level: Level,
    view: SeatView,
    rng: Random,
    habits: Habits | None = None,
    *,
    partners: Habits | None = None,
    may_call: bool = True,
) -> Action:
    """One of `view.legal`. Hard and Master read the opponents' `habits`.

    Master also reads its `partners`', unless they are Masters too. Every level does as a partner's
    signal asks, unless that is foolish. Asked to call, it does so even without `may_call`.
    """
    if not may_call and view.request is not Signal.CALL:
        view = replace(view, legal=tuple([action for action in view.legal if action != RAISE]))
    options = obedient(view) or sensible(view, strict=level is not Level.EASY)
    if RAISE in options and len(options) > 1 and _is_reckless_raise(view):
        options = [action for action in options if action != RAISE]
    if len(options) == 1:
        return options[0]
    match level:
        case Level.EASY:
            return easy.choose(view, options, rng)
        case Level.MEDIUM:
            return medium.choose(Position(view), options, rng)
        case Level.HARD:
            return hard.choose(Position(view), options, rng, habits)
        case Level.MASTER:
            return decide.choose(Position(view), options, rng, habits, partners)


def _is_reckless_raise(view: SeatView) -> bool:
    """Whether a raise would stake a partner's points, past a first call, on a hand that is lost.

    Such a bluff can be sound, so reviews allow it, but nobody wants it from a computer partner.
    """
    bet = view.betting
    if view.seat is None or view.rules.seats == 2 or not (bet.step or bet.pending):
        return False
    return not view.fold_loses_match and Knowledge(view, view.seat).is_lost()
