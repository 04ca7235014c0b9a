"""Signals between partners: what each says, and who sees it. A signal is not an action."""

from collections.abc import Iterable
from enum import StrEnum
from random import Random
from typing import Final

from msgspec import Struct

from engine.cards import THREE, ZAP
from engine.deal import Deal
from engine.rules import Seat, partners_of, seats_of, side_of


class Signal(StrEnum):
    ZAP = "zap"
    COPAS = "copas"
    ESPADILHA = "espadilha"
    PICA_FUMO = "pica-fumo"
    THREE = "three"
    THREES = "threes"
    NOTHING = "nothing"
    TAKE_IT = "take-it"
    LEAVE_IT = "leave-it"
    CALL = "call"


REQUESTS: Final = (Signal.TAKE_IT, Signal.LEAVE_IT, Signal.CALL)
CARD_SIGNALS: Final[tuple[Signal, ...]] = tuple(
    signal for signal in Signal if signal not in REQUESTS
)
# By the manilha's strength, strongest first.
MANILHA_SIGNALS: Final = dict(zip(range(ZAP, THREE, -1), CARD_SIGNALS, strict=False))
# For each opponent and each signal, where signals are risky.
CATCH_CHANCE: Final = 0.1


class Sent(Struct, frozen=True, omit_defaults=True):
    """A signal sent `after` that many actions. A seat's view leaves `seen_by` empty."""

    after: int
    seat: Seat
    signal: Signal
    seen_by: tuple[Seat, ...] = ()

    def is_known_to(self, seat: Seat | None) -> bool:
        return seat == self.seat or seat in self.seen_by

    def __repr__(self) -> str:
        return "<Sent signal>"


def true_signals(dealt: Iterable[int]) -> tuple[Signal, ...]:
    """What an honest seat signals when it was dealt cards of these strengths."""
    held = list(dealt)
    signals = [signal for strength, signal in MANILHA_SIGNALS.items() if strength in held]
    if threes := held.count(THREE):
        signals.append(Signal.THREE if threes == 1 else Signal.THREES)
    return tuple(signals) or (Signal.NOTHING,)


def allowance(signal: Signal, trick: int) -> str:
    """What sending the signal uses up: a seat has each card signal once, and a request a trick."""
    return f"request {trick}" if signal in REQUESTS else signal.value


def seen_by(deal: Deal, seat: Seat, signal: Signal, trick: int) -> tuple[Seat, ...]:
    """The partners, and the opponents who catch it.

    The deal's luck has settled that, so sending the signal again after a restart changes nothing.
    """
    seats = list(partners_of(deal.rules, seat))
    if deal.rules.signals == "risky":
        luck = Random(f"{deal.luck} {seat} {allowance(signal, trick)}")
        opponents = seats_of(deal.rules, 1 - side_of(seat))
        seats += [other for other in opponents if luck.random() < CATCH_CHANCE]
    return tuple(sorted(seats))
