"""The keys that a download adds to a hand record: whose it is, and who sat where."""

from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec import Struct

from engine.records import Record, format_record, parse_line
from engine.rules import Seat

MAX_NAME: Final = 30

Names = tuple[str | None, ...]


class Labels(Struct, frozen=True):
    """`names` has one entry for each seat, which is None where the name isn't known."""

    owner: Seat | None
    names: Names


class _LabelKeys(Struct, frozen=True):
    owner: object = None
    names: object = None


_decoder: Final = msgspec.json.Decoder(_LabelKeys)


def labelled(record: Record, owner: Seat, names: Sequence[str | None]) -> str:
    """The record as one line of a file that belongs to the player in seat `owner`."""
    keys = msgspec.json.decode(format_record(record)) | {"owner": owner, "names": names}
    return msgspec.json.encode(keys).decode()


def read_labels(line: str, seats: int) -> Labels:
    """Other programs may use these keys in their own way, so any other shape counts as absent."""
    found = parse_line(line, _decoder)
    owner = found.owner if type(found.owner) is int and found.owner in range(seats) else None
    if not isinstance(found.names, list) or len(found.names) != seats:
        return Labels(owner, (None,) * seats)
    return Labels(owner, tuple(map(_name, found.names)))


def _name(value: object) -> str | None:
    """Without control characters, which a terminal would obey."""
    if not isinstance(value, str):
        return None
    return "".join(filter(str.isprintable, value)).strip()[:MAX_NAME] or None
