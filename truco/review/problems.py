"""Why a file that someone opened can't be used."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

T = TypeVar("T")


class Problem(Enum):
    EMPTY = auto()
    TOO_LARGE = auto()
    NOT_A_PROFILE = auto()
    NEWER_PROFILE = auto()
    DAMAGED_PROFILE = auto()
    NOT_A_HAND = auto()
    ILLEGAL_ACTION = auto()
    OWN_CARDS_HIDDEN = auto()
    TOO_MANY_HANDS = auto()
    MATCH_TOO_LONG = auto()
    NO_SUCH_CHOICE = auto()


class BadFileError(Exception):
    """`number` is the line at fault or the limit passed, and `detail` the parser's own words."""

    def __init__(self, problem: Problem, number: int = 0, detail: str = "") -> None:
        super().__init__(problem, number, detail)
        self.problem, self.number, self.detail = problem, number, detail


def caught(read: Callable[..., T], *arguments: object) -> T | BadFileError:
    """A worker passes back what a job returns, but not what it raises."""
    try:
        return read(*arguments)
    except BadFileError as error:
        return error
