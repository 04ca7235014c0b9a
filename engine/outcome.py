"""How the tricks decide a hand."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from engine.rules import GOAL, Score, Side


class Reason(StrEnum):
    TWO_TRICKS = "two_tricks"
    FIRST_TIED = "first_tied"
    SECOND_TIED = "second_tied"
    THIRD_TIED = "third_tied"
    FIRST_TWO_TIED = "first_two_tied"
    ALL_TIED = "all_tied"
    FOLDED = "folded"
    ELEVEN_DECLINED = "eleven_declined"
    CONCEDED = "conceded"


class Outcome(Struct, frozen=True):
    """`side` is None, and `points` 0, when nobody scores."""

    side: Side | None
    points: int
    reason: Reason


def hand_winner(tricks: Sequence[Side | None]) -> tuple[Side | None, Reason] | None:
    """The winner after these finished tricks (None for a tie), or None while play goes on."""
    match tricks:
        case [None, None, None]:
            return None, Reason.ALL_TIED
        case [None, None, third]:
            return third, Reason.FIRST_TWO_TIED
        case [None, int(second)]:
            return second, Reason.FIRST_TIED
        case [int(first), None]:
            return first, Reason.SECOND_TIED
        case [int(first), second] if first == second:
            return first, Reason.TWO_TRICKS
        case [first, _, None]:
            return first, Reason.THIRD_TIED
        case [_, _, third]:
            return third, Reason.TWO_TRICKS
    return None


def score_after(score: Score, outcome: Outcome | None) -> Score:
    if outcome is None or outcome.side is None:
        return score
    points = min(GOAL, score[outcome.side] + outcome.points)
    return (points, score[1]) if outcome.side == 0 else (score[0], points)
