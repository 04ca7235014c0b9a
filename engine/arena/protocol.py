"""The bot protocol's message: a seat's view, as one line of JSON. See docs/formats.md."""

from typing import Final

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from engine.actions import MalformedError, parse_action
from engine.cards import UNKNOWN, Card
from engine.deal import CARDS_EACH
from engine.records import Points, Record, format_line, parse_line, redacted_deal, restore
from engine.refusals import IllegalActionError
from engine.rules import Rules, Seat
from engine.signals import Sent, Signal
from engine.view import SeatView, view


class Message(Struct, frozen=True, kw_only=True):
    rules: Rules = Rules()
    seat: Seat
    dealer: Seat
    score: tuple[Points, Points]
    vira: Card | None = None
    hand: tuple[Card, ...]
    shown: dict[Seat, tuple[Card, ...]] = msgspec.field(default_factory=dict)
    history: tuple[tuple[Seat, str], ...]
    signals: tuple[tuple[Seat, Signal], ...] | UnsetType = UNSET
    legal: tuple[str, ...]


_decoder: Final = msgspec.json.Decoder(Message)


def format_message(seen: SeatView) -> bytes:
    assert seen.seat is not None
    signals = tuple([(sent.seat, sent.signal) for sent in seen.signals])
    message = Message(
        rules=seen.rules,
        seat=seen.seat,
        dealer=seen.dealer,
        score=seen.score,
        vira=seen.vira,
        hand=seen.hand,
        shown=dict(seen.shown),
        history=tuple([(seat, str(action)) for seat, action in seen.history]),
        signals=signals if seen.rules.has_signals else UNSET,
        legal=tuple([str(action) for action in seen.legal]),
    )
    return format_line(message) + b"\n"


def parse_message(line: str | bytes, previous: SeatView | None = None) -> SeatView:
    """The view that the message describes, or `MalformedError`.

    Its `legal` is what both the message and the rules allow. A message doesn't say where the
    played cards were among those dealt, so they come first in `dealt`. Nor does it say when
    a signal was sent, so each counts as just sent unless the `previous` message had it.
    """
    message = parse_line(line, _decoder)
    try:
        seen = view(restore(_redacted(message)), message.seat)
    except IllegalActionError as error:
        raise MalformedError(f"the history breaks the rules: {error}") from None
    if seen.blind:
        raise MalformedError("a blind iron hand has no choices, and is not sent to a bot")
    if UNKNOWN in seen.dealt:
        raise MalformedError(f"the hand and this seat's played cards must add up to {CARDS_EACH}")
    legal = tuple([action for action in seen.legal if str(action) in message.legal])
    if message.legal and not legal:
        raise MalformedError("the rules allow none of the actions in `legal` after this history")
    shown = tuple([(seat, cards) for seat, cards in seen.shown if UNKNOWN not in cards])
    return replace(seen, legal=legal, shown=shown, signals=_signals(message, seen, previous))


def _signals(message: Message, seen: SeatView, previous: SeatView | None) -> tuple[Sent, ...]:
    pairs = message.signals if message.signals and seen.rules.has_signals else ()
    if any(seat not in range(seen.rules.seats) for seat, _ in pairs):
        raise MalformedError(f"seats are numbered 0 to {seen.rules.seats - 1}")
    earlier = previous.signals if previous and _continues(seen, previous) else ()
    if tuple([(sent.seat, sent.signal) for sent in earlier]) != pairs[: len(earlier)]:
        earlier = ()
    return (*earlier, *[Sent(len(seen.history), *pair) for pair in pairs[len(earlier) :]])


def _continues(seen: SeatView, previous: SeatView) -> bool:
    """Whether this is the same seat in the same hand, further on."""
    return (
        (seen.seat, seen.dealer, seen.score, seen.vira, set(seen.dealt))
        == (previous.seat, previous.dealer, previous.score, previous.vira, set(previous.dealt))
    ) and seen.history[: len(previous.history)] == previous.history


def _redacted(message: Message) -> Record:
    played = [(seat, parse_action(text).card) for seat, text in message.history]
    played += [(message.seat, card) for card in message.hand]
    known = {seat: cards for seat, cards in message.shown.items() if seat != message.seat}
    return Record(
        rules=message.rules,
        dealer=message.dealer,
        score=message.score,
        vira=message.vira,
        deal=redacted_deal(message.rules, known, played),
        actions=message.history,
        seat=message.seat,
    )
