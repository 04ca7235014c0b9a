"""What Master makes of one decision."""

from typing import Final

from msgspec import Struct

from engine.actions import Action
from truco.review.facts import Fact

SMALLEST_COST: Final = 0.005


class Choice(Struct, frozen=True):
    """`chance` is that of winning the match, and equals the best one's when within noise of it.

    A choice that Master makes often here is `in_mix`. It costs nothing, nor does one as good.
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
