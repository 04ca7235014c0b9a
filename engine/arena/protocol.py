"""The bot protocol's message: a seat's view, as one line of JSON. See docs/formats.md."""

from typing import Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.actions import MalformedError, parse_action
from engine.cards import UNKNOWN, Card
from engine.deal import CARDS_EACH
from engine.records import Points, Record, parse_line, restore
from engine.refusals import IllegalActionError
from engine.rules import Rules, Seat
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
    legal: tuple[str, ...]


_decoder: Final = msgspec.json.Decoder(Message)


def format_message(seen: SeatView) -> bytes:
    assert seen.seat is not None
    message = Message(
        rules=seen.rules,
        seat=seen.seat,
        dealer=seen.dealer,
        score=seen.score,
        vira=seen.vira,
        hand=seen.hand,
        shown=dict(seen.shown),
        history=tuple([(seat, str(action)) for seat, action in seen.history]),
        legal=tuple([str(action) for action in seen.legal]),
    )
    return msgspec.json.encode(message) + b"\n"


def parse_message(line: str | bytes) -> SeatView:
    """The view that the message describes, or `MalformedError`.

    Its `legal` is what both the message and the rules allow. A message doesn't say where the
    played cards were among those dealt, so they come first in `dealt`.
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
    return replace(seen, legal=legal, shown=shown)


def _redacted(message: Message) -> Record:
    played = [(seat, parse_action(text).card) for seat, text in message.history]

    def dealt(seat: Seat) -> tuple[Card, ...]:
        cards = [card for player, card in played if card and player == seat]
        if seat == message.seat:
            cards += message.hand
        elif seat in message.shown:
            return message.shown[seat]
        return (*cards, *[UNKNOWN] * (CARDS_EACH - len(cards)))

    return Record(
        rules=message.rules,
        dealer=message.dealer,
        score=message.score,
        vira=message.vira,
        deal=tuple([dealt(seat) for seat in range(message.rules.seats)]),
        actions=message.history,
        seat=message.seat,
    )
