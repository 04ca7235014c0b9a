"""A table, sealed for a browser to keep.

It is not compressed, so that its length says nothing about hidden cards.
"""

from typing import Final, Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from engine.records import Record
from engine.refusals import IllegalActionError
from truco.ledger import matches, people
from truco.ledger.cipher import Cipher, DamagedError
from truco.ledger.facts import Fact
from truco.ledger.pages import Binder
from truco.tables.state.stamp import Stamp
from truco.tables.state.table import Table
from truco.tables.storage import format1, format2

MAX_SNAPSHOT: Final = 200_000
# The kinds of fact in a table's ledger.
FACTS: Final = (
    people.Joined,
    people.Named,
    people.Held,
    people.Membership,
    people.Met,
    matches.MatchEnded,
    matches.CarriedMatch,
    matches.CarriedResult,
    matches.CarriedTally,
)


class Snapshot(Struct, frozen=True):
    """`facts` are what a snapshot of format 1 held, and a ledger holds now."""

    stamp: Stamp
    table: Table
    facts: list[Fact] = []


class Encoded(NamedTuple):
    """A table as JSON. Of its two parts, only `hands` changes with a move."""

    table: bytes
    hands: bytes


class _Envelope(Struct):
    format: Literal[1, 2]
    stamp: Stamp
    table: Raw
    hands: Raw = Raw(b"[]")


_encode: Final = msgspec.json.Encoder().encode


def encode(table: Table) -> Encoded:
    hands = table.match.hands.records() if table.match else []
    return Encoded(_encode(format2.store(table)), _encode(hands))


class Sealer:
    """Seals a table's snapshots, and through `binder` its ledger's pages."""

    def __init__(self, *secrets: str) -> None:
        self.cipher = Cipher(*secrets)
        self.binder = Binder(self.cipher, FACTS)

    def seal(self, stamp: Stamp, encoded: Encoded) -> str:
        return self.cipher.seal(
            _encode(_Envelope(2, stamp, Raw(encoded.table), Raw(encoded.hands)))
        )

    def open(self, sealed: str) -> Snapshot:
        if len(sealed) > MAX_SNAPSHOT:
            raise DamagedError
        try:
            return _read(msgspec.json.decode(self.cipher.open(sealed), type=_Envelope))
        except (ValueError, msgspec.DecodeError, IllegalActionError):
            raise DamagedError from None


def _read(envelope: _Envelope) -> Snapshot:
    facts: list[Fact] = []
    if envelope.format == 1:
        old = msgspec.json.decode(envelope.table, type=format1.Format1)
        table, hands, facts = format1.migrate(old, envelope.stamp)
    else:
        table = msgspec.json.decode(envelope.table, type=format2.StoredTable)
        hands = msgspec.json.decode(envelope.hands, type=list[Record])
    return Snapshot(envelope.stamp, format2.load(table, hands), facts)
