"""What a table has to tell one visitor, or all of them."""

from enum import Enum, auto


class Notice(Enum):
    STALE = auto()
    HOST_ONLY = auto()
    NOT_NOW = auto()
    NOT_SEATED = auto()
    LOCKED = auto()
    FULL = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    NAME_RESERVED = auto()
    TABLE_SPENT = auto()
    NOT_MET = auto()
    NOBODY_SEATED = auto()
    STILL_HERE = auto()
    NO_HINTS = auto()
    BUSY = auto()
    MALFORMED = auto()
    TOO_FAST = auto()
    DAMAGED = auto()
    REMOVED = auto()
    SOMEONE_REMOVED = auto()
    SOMEONE_LEFT = auto()
    REPLACED = auto()
    TIMED_OUT = auto()
    CLAIM_DECLINED = auto()
    SEAT_MOVED = auto()
    NEW_HOST = auto()
    CAUGHT_UP = auto()
    DEALT_AGAIN = auto()
    WENT_ON_WITHOUT_YOU = auto()


class DeniedError(Exception):
    """A command that changes nothing."""

    def __init__(self, notice: Notice) -> None:
        super().__init__(notice)
        self.notice = notice
