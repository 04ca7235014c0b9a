"""A whole table, sealed for a browser to keep. See docs/saving.md.

It is not compressed, so that its length says nothing about hidden cards.
"""

import base64
import hashlib
from typing import Any, Final, Literal

import msgspec
from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from msgspec import Raw, Struct

from engine.records import Record
from engine.refusals import IllegalActionError
from truco.tables.state.match import Hands
from truco.tables.state.table import Table

MAX_SNAPSHOT: Final = 200_000


class DamagedError(Exception):
    """Not a snapshot that this server sealed."""


class Stamp(Struct, frozen=True, order=True, array_like=True):
    """Later stamps are greater. A new epoch outranks every version of the one before."""

    epoch: int = 0
    version: int = 0


class Snapshot(Struct, frozen=True):
    stamp: Stamp
    table: Table


class _Envelope(Struct):
    format: Literal[1]
    stamp: Stamp
    table: Raw


def _restore_hands(_: type, records: Any) -> Hands:
    return Hands.restored(msgspec.convert(records, list[Record]))


encode: Final = msgspec.json.Encoder(enc_hook=Hands.records).encode
_decode_table: Final = msgspec.json.Decoder(Table, dec_hook=_restore_hands).decode


class Sealer:
    """Seals with the first secret, and opens what any of them sealed."""

    def __init__(self, *secrets: str) -> None:
        keys = [hashlib.sha256(b"truco snapshot:" + each.encode()).digest() for each in secrets]
        self._fernet = MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in keys])

    def seal(self, stamp: Stamp, encoded_table: bytes) -> str:
        return self._fernet.encrypt(encode(_Envelope(1, stamp, Raw(encoded_table)))).decode()

    def open(self, sealed: str) -> Snapshot:
        if len(sealed) > MAX_SNAPSHOT:
            raise DamagedError
        try:
            envelope = msgspec.json.decode(self._fernet.decrypt(sealed), type=_Envelope)
            return Snapshot(envelope.stamp, _decode_table(envelope.table))
        except (InvalidToken, ValueError, msgspec.DecodeError, IllegalActionError):
            raise DamagedError from None
