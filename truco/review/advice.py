"""What Master makes of one decision. The server reads these values, so they need no NumPy."""

from enum import Enum, auto
from typing import Final

from msgspec import Struct

from engine.actions import Action
from engine.cards import Card

SMALLEST_COST: Final = 0.005


class Point(Enum):
    """The kinds of fact. `truco.web.review.words` has the sentence for each."""

    WINS_HAND = auto()
    TAKES_TRICK = auto()
    TIES_TRICK = auto()
    SIDE_LEADS = auto()
    CANNOT_BEAT = auto()
    CANNOT_TAKE = auto()
    KEEPS = auto()
    HIDES = auto()
    CANNOT_LOSE = auto()
    CANNOT_WIN = auto()
    FOLD_LOSES_MATCH = auto()
    BLUFF = auto()
    OPEN = auto()
    FAVOURED = auto()
    PARTNER_SIGNALLED = auto()
    OPPONENT_SIGNALLED = auto()
    ASKED = auto()
    WAITS = auto()
    BLIND = auto()
    CARD_RANK = auto()
    BEST_CARD_RANK = auto()
    PARTNER_CARD_RANK = auto()


class Fact(Struct, frozen=True):
    """For the three ranks, `threats` are those of the `unseen` cards that beat `card`."""

    point: Point
    card: Card | None = None
    threats: tuple[Card, ...] = ()
    unseen: int = 0


class Choice(Struct, frozen=True):
    """`chance` is that of winning the match, and equals the best one's when within noise of it.

    A choice that Master makes often here is `in_mix`. It costs nothing, nor does one as good.
    The action is None for waiting instead of calling out of turn.
    """

    action: Action | None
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
