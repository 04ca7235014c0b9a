"""Calls and answers, as steps on the ladder."""

from typing import Final

from msgspec import Struct

from engine.refusals import Refusal
from engine.rules import GOAL, Ladder, Side

TOP_STEP: Final = 4


class Betting(Struct, frozen=True):
    """The hand is worth `ladder[step]`, which is also what a fold gives `caller`.

    While `pending`, the other side is asked to play for `ladder[step + 1]`.
    """

    step: int = 0
    caller: Side | None = None
    pending: bool = False
    locked: bool = False

    @property
    def asked(self) -> Side | None:
        return 1 - self.caller if self.pending and self.caller is not None else None


def opening(one_hand_away: tuple[bool, bool]) -> Betting:
    """The hand of eleven opens as a call to the side that is one hand away; nobody may call."""
    if all(one_hand_away):
        return Betting(locked=True)
    if any(one_hand_away):
        return Betting(caller=one_hand_away.index(False), pending=True, locked=True)
    return Betting()


def call_refusal(betting: Betting, side: Side) -> Refusal | None:
    if betting.locked:
        return Refusal.NO_CALLS
    if betting.step + betting.pending == TOP_STEP:
        return Refusal.TOP_OF_LADDER
    if betting.caller == side:
        return Refusal.CALLED_LAST
    return None


def call(betting: Betting, side: Side) -> Betting:
    """A call made as an answer accepts the pending one."""
    return Betting(betting.step + betting.pending, side, pending=True)


def accept(betting: Betting) -> Betting:
    return Betting(betting.step + 1, betting.caller, pending=False, locked=betting.locked)


def call_gains_nothing(ladder: Ladder, betting: Betting, own_points: int) -> bool:
    """Whether the value that a call would build on already wins the caller the match."""
    return own_points + ladder[min(betting.step + betting.pending, TOP_STEP)] >= GOAL


def fold_loses_match(ladder: Ladder, betting: Betting, their_points: int) -> bool:
    """Whether giving up the hand now, by folding or conceding, gives the opponents the match."""
    return their_points + ladder[betting.step] >= GOAL


def partners_shown(betting: Betting, side: Side) -> bool:
    """Whether the side's seats see each other's cards, as they do in their hand of eleven."""
    return betting.locked and betting.caller == 1 - side
