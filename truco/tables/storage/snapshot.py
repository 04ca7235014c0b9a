"""A table, sealed for a browser to keep.

It is not compressed, so that its length says nothing about hidden cards.

Everyone at a table gets the same snapshot for each stamp, and a signal moves no stamp. So those who
have sent or seen a signal since the last action also get a postscript with just those, sealed
apart.
"""

from typing import Final, Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from engine.records import Record, restore
from engine.refusals import IllegalActionError
from engine.rules import Seat
from engine.signals import Signal
from truco.ledger import matches, people
from truco.ledger.cipher import Cipher, DamagedError
from truco.ledger.facts import Fact
from truco.ledger.pages import Binder
from truco.tables.state.stamp import Stamp
from truco.tables.state.table import Table
from truco.tables.storage import format1, format2, signals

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


class _Postscript(Struct, array_like=True):
    table: str
    stamp: Stamp
    signals: list[tuple[Seat, Signal]]


class _Envelope(Struct):
    format: Literal[1, 2]
    stamp: Stamp
    table: Raw
    hands: Raw = Raw(b"[]")
    signals: list[bytes] = []


_encode: Final = msgspec.json.Encoder().encode


def encode(table: Table) -> Encoded:
    hands = table.match.hands.records() if table.match else []
    return Encoded(_encode(format2.store(table)), _encode(hands))


def pack_signals(table: Table) -> list[bytes]:
    match = table.match
    return list(map(signals.pack, match.hands.all())) if match and match.rules.has_signals else []


class Sealer:
    """Seals a table's snapshots, and through `binder` its ledger's pages."""

    def __init__(self, *secrets: str) -> None:
        self.cipher = Cipher(*secrets)
        self.binder = Binder(self.cipher, FACTS)

    def seal(self, stamp: Stamp, encoded: Encoded, signals: list[bytes]) -> str:
        envelope = _Envelope(2, stamp, Raw(encoded.table), Raw(encoded.hands), signals)
        return self.cipher.seal(_encode(envelope))

    def postscript(self, table: Table, stamp: Stamp, signals: list[tuple[Seat, Signal]]) -> str:
        """What to append to the snapshot, for a seat that knows of these latest signals."""
        if not signals:
            return ""
        return "." + self.cipher.seal(_encode(_Postscript(table.id, stamp, signals)))

    def open(self, sealed: str) -> Snapshot:
        if len(sealed) > MAX_SNAPSHOT:
            raise DamagedError
        shared, _, postscript = sealed.partition(".")
        try:
            snapshot = _read(msgspec.json.decode(self.cipher.open(shared), type=_Envelope))
            if postscript:
                _add(snapshot, msgspec.json.decode(self.cipher.open(postscript), type=_Postscript))
            return snapshot
        except ValueError, msgspec.DecodeError, IllegalActionError:
            raise DamagedError from None


def _read(envelope: _Envelope) -> Snapshot:
    facts: list[Fact] = []
    if envelope.format == 1:
        old = msgspec.json.decode(envelope.table, type=format1.Format1)
        table, records, facts = format1.migrate(old, envelope.stamp)
    else:
        table = msgspec.json.decode(envelope.table, type=format2.StoredTable)
        records = msgspec.json.decode(envelope.hands, type=list[Record])
    hands = list(map(restore, records))
    if envelope.signals:
        hands = [signals.unpack(*each) for each in zip(hands, envelope.signals, strict=True)]
    return Snapshot(envelope.stamp, format2.load(table, hands), facts)


def _add(snapshot: Snapshot, postscript: _Postscript) -> None:
    match = snapshot.table.match
    if not match or (postscript.table, postscript.stamp) != (snapshot.table.id, snapshot.stamp):
        raise DamagedError
    match.hands.restore_signals(postscript.signals)
