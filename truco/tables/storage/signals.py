"""A hand's signals as bytes whose length says nothing of them, not even that there are any.

Each takes two bytes, and zeros fill the room for all the others that could be sent. Who saw a
signal isn't stored, since the deal's luck decides it.
"""

from typing import Final

from msgspec.structs import replace

from engine.actions import tricks_finished
from engine.hand import Hand
from engine.signals import Sent, Signal, seen_by

# Stored by position, so new signals go at the end.
_SIGNALS: Final = tuple(Signal)
# Each card signal once, and a request in each of three tricks.
_MOST_A_SEAT: Final = 10
_SIGNAL_BITS: Final = 4


def pack(hand: Hand) -> bytes:
    packed = bytearray()
    for sent in hand.signals:
        packed += bytes([sent.after + 1, sent.seat << _SIGNAL_BITS | _SIGNALS.index(sent.signal)])
    return bytes(packed.ljust(2 * _MOST_A_SEAT * hand.deal.rules.seats, b"\0"))


def unpack(hand: Hand, packed: bytes) -> Hand:
    """The hand, with these signals."""
    signals = []
    for count, code in zip(packed[::2], packed[1::2], strict=True):
        if count:
            after, (seat, number) = count - 1, divmod(code, 1 << _SIGNAL_BITS)
            trick = tricks_finished(hand.history[:after], hand.deal.rules.seats)
            signal = _SIGNALS[number]
            signals.append(Sent(after, seat, signal, seen_by(hand.deal, seat, signal, trick)))
    return replace(hand, signals=tuple(signals))
