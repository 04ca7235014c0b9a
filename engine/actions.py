"""What a seat can do, and its notation."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

from msgspec import Struct

from engine.cards import FULL_DECK, Card
from engine.rules import Seat


class Kind(StrEnum):
    PLAY = "play"
    COVER = "cover"
    BLIND = "blind"
    RAISE = "raise"
    ACCEPT = "accept"
    FOLD = "fold"
    CONCEDE = "concede"


class Action(Struct, frozen=True, cache_hash=True):
    """`str(action)` is its notation. A cover with no card is how other seats see one."""

    kind: Kind
    card: Card | None = None

    def __str__(self) -> str:
        if self.card is None:
            return self.kind.value
        return self.card if self.kind is Kind.PLAY else f"cover {self.card}"


Move = tuple[Seat, Action]

CARD_KINDS: Final = frozenset([Kind.PLAY, Kind.COVER, Kind.BLIND])

BLIND: Final = Action(Kind.BLIND)
RAISE: Final = Action(Kind.RAISE)
ACCEPT: Final = Action(Kind.ACCEPT)
FOLD: Final = Action(Kind.FOLD)
CONCEDE: Final = Action(Kind.CONCEDE)
UNSEEN_COVER: Final = Action(Kind.COVER)
PLAYS: Final = {card: Action(Kind.PLAY, card) for card in FULL_DECK}
COVERS: Final = {card: Action(Kind.COVER, card) for card in FULL_DECK}

_BY_NOTATION: Final = {
    str(action): action
    for action in (
        *(BLIND, RAISE, ACCEPT, FOLD, CONCEDE, UNSEEN_COVER),
        *PLAYS.values(),
        *COVERS.values(),
    )
}


class MalformedError(ValueError):
    """Text that is not valid notation, as opposed to a move that the rules refuse."""


def tricks_finished(history: Iterable[Move], seats: int) -> int:
    return sum(action.kind in CARD_KINDS for _, action in history) // seats


def parse_action(text: str) -> Action:
    try:
        return _BY_NOTATION[text]
    except KeyError:
        raise MalformedError(f"unknown action {text[:20]!a}") from None
