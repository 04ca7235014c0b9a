"""A computer seat's choice, at any level."""

from random import Random

from engine.actions import RAISE, Action
from engine.ai.habits import Habits
from engine.ai.level import Level
from engine.view import SeatView


def choose(
    level: Level,
    view: SeatView,
    rng: Random,
    habits: Habits | None = None,
    *,
    may_call: bool = True,
) -> Action:
    """A legal action. `habits` describes the opponents, and only Master reads it."""
    may_call = may_call and not view.call_gains_nothing and rng.random() < 0.2
    return rng.choice([action for action in view.legal if may_call or action != RAISE])
