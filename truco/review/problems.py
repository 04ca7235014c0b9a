"""Why a file that someone opened can't be used."""

from collections.abc import Callable
from enum import Enum, auto


class Problem(Enum):
    EMPTY = auto()
    TOO_LARGE = auto()
    NOT_A_PROFILE = auto()
    NEWER_PROFILE = auto()
    DAMAGED_PROFILE = auto()
    DAMAGED_RESULT = auto()
    DAMAGED_REVIEW = auto()
    DAMAGED_HABITS = auto()
    DAMAGED_SETTINGS = auto()
    PROFILE_NOT_JSON = auto()
    MATCH_NOT_PROFILE = auto()
    PROFILE_NOT_MATCH = auto()
    NOT_JSON = auto()
    NOT_A_HAND = auto()
    UNKNOWN_RULES = auto()
    IMPOSSIBLE_HAND = auto()
    ILLEGAL_ACTION = auto()
    OWN_CARDS_HIDDEN = auto()
    TOO_MANY_HANDS = auto()
    MATCH_TOO_LONG = auto()
    NO_SUCH_CHOICE = auto()


class BadFileError(Exception):
    """`number` is the line or the entry at fault, counted from 1, or the limit passed."""

    def __init__(self, problem: Problem, number: int = 0) -> None:
        super().__init__(problem, number)
        self.problem, self.number = problem, number


def caught[T](read: Callable[..., T], *arguments: object) -> T | BadFileError:
    """A worker passes back what a job returns, but not what it raises."""
    try:
        return read(*arguments)
    except BadFileError as error:
        return error
