"""Which of two copies of a table came later."""

from msgspec import Struct


class Stamp(Struct, frozen=True, order=True, array_like=True):
    """`version` rises with each change. A new `epoch` outranks every version of those before it.

    An epoch starts whenever a table may have parted ways with a copy that someone holds.
    """

    epoch: int = 0
    version: int = 0
