"""Master's advice on one decision, from one seat's view alone."""

from random import Random
from typing import Final

from msgspec import Struct

from engine.actions import Action
from engine.view import SeatView
from truco.review.facts import Fact, explain

HINT_DEALS: Final = 400
SMALLEST_COST: Final = 0.005
SMALLEST_SHARE: Final = 0.15


class Choice(Struct, frozen=True):
    """`chance` is that of winning the match, and equals the best one's when within noise of it.

    A choice that Master makes often here is `in_mix`, and costs nothing.
    """

    action: Action
    chance: float
    cost: float = 0.0
    in_mix: bool = False


class Advice(Struct, frozen=True):
    """One choice for each legal action, in the view's order, and a fact about the best."""

    choices: tuple[Choice, ...]
    best: Choice
    fact: Fact

    @property
    def mixes(self) -> bool:
        return sum(choice.in_mix for choice in self.choices) > 1


def advise(view: SeatView, seed: int | str, deals: int = HINT_DEALS, alone: bool = True) -> Advice:
    """When the seat answers `alone`, its fold is the side's, as it is beside computer partners."""
    # The server imports this module to read the result, and must not load NumPy for that.
    from engine.ai.evaluation import evaluate

    assert view.seat is not None
    evaluation = evaluate(view, Random(seed), deals=deals, last_word=alone)
    best = evaluation.best
    choices = {}
    for option in evaluation.options:
        gap = best.chance - option.chance
        is_equal = gap < SMALLEST_COST or not evaluation.cost(option.action)
        in_mix = option is best or option.share >= SMALLEST_SHARE
        chance = best.chance if is_equal else option.chance
        cost = 0.0 if is_equal or in_mix else gap
        choices[option.action] = Choice(option.action, chance, cost, in_mix)
    fact = explain(view, view.seat, best.action)
    return Advice(tuple(choices.values()), choices[best.action], fact)
