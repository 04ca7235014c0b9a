"""Hand records: a deal plus its actions, as one JSON object. See docs/formats.md."""

from collections import Counter
from typing import Annotated, Final, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from engine.actions import UNSEEN_COVER, MalformedError, Move, parse_action
from engine.cards import UNKNOWN, Card, deck
from engine.deal import CARDS_EACH, Deal
from engine.hand import Hand, replay
from engine.rules import GOAL, Rules, Seat
from engine.view import SeatView

MAX_LINE: Final = 65_536

Points = Annotated[int, Meta(ge=0, lt=GOAL)]
Parsed = TypeVar("Parsed")


class Record(Struct, frozen=True, kw_only=True):
    """A record with a `seat` is redacted to what that seat saw."""

    rules: Rules = Rules()
    dealer: Seat
    score: tuple[Points, Points]
    vira: Card | None = None
    deal: tuple[tuple[Card, ...], ...]
    actions: tuple[tuple[Seat, str], ...]
    seat: Seat | UnsetType = UNSET

    def __repr__(self) -> str:
        return f"<Record at {self.score} with {len(self.actions)} actions>"


_decoder: Final = msgspec.json.Decoder(Record)


def record(hand: Hand) -> Record:
    deal = hand.deal
    return Record(
        rules=deal.rules,
        dealer=deal.dealer,
        score=deal.score,
        vira=deal.vira,
        deal=deal.cards,
        actions=tuple([(seat, str(action)) for seat, action in hand.history]),
    )


def redacted(view: SeatView) -> Record:
    """The record as the view's seat may have it."""
    known = dict(view.shown)
    if view.seat is not None and view.dealt:
        known[view.seat] = view.dealt

    def seen(seat: Seat) -> tuple[Card, ...]:
        cards = known.get(seat) or [play.card for play in view.plays_of(seat) if play.card]
        return (*cards, *[UNKNOWN] * (CARDS_EACH - len(cards)))

    return Record(
        rules=view.rules,
        dealer=view.dealer,
        score=view.score,
        vira=view.vira,
        deal=tuple(seen(seat) for seat in range(view.rules.seats)),
        actions=tuple((seat, str(action)) for seat, action in view.history),
        seat=UNSET if view.seat is None else view.seat,
    )


def format_record(record: Record) -> str:
    return msgspec.json.encode(record).decode()


def parse_record(line: str | bytes) -> Record:
    """Raises `MalformedError` for anything that is not shaped like a record."""
    return parse_line(line, _decoder)


def parse_line(line: str | bytes, decoder: msgspec.json.Decoder[Parsed]) -> Parsed:
    if len(line) > MAX_LINE:
        raise MalformedError(f"longer than {MAX_LINE} characters")
    try:
        return decoder.decode(line)
    except msgspec.ValidationError as error:
        # The message can quote a key of the input, line breaks and all.
        raise MalformedError(ascii(str(error)[:200])[1:-1]) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise MalformedError(f"{error}; expected one JSON object a line, in UTF-8") from None
    except RecursionError:
        raise MalformedError("nested too deeply") from None


def unpack(record: Record) -> tuple[Deal, tuple[Move, ...]]:
    """The deal and its moves, not yet checked against the rules; or `MalformedError`."""
    _check_cards(record)
    moves = tuple([(seat, parse_action(text)) for seat, text in record.actions])
    seats = {record.dealer, record.seat or 0, *[seat for seat, _ in moves]}
    if not seats.issubset(range(record.rules.seats)):
        raise MalformedError(f"seats are numbered 0 to {record.rules.seats - 1}")
    for seat, action in moves:
        if action is UNSEEN_COVER and record.seat in (UNSET, seat):
            raise MalformedError("a cover names its card, except another seat's when redacted")
    return Deal(record.rules, record.dealer, record.score, record.vira, record.deal), moves


def restore(record: Record) -> Hand:
    """Raises `MalformedError` or `IllegalActionError`."""
    return replay(*unpack(record))


def _check_cards(record: Record) -> None:
    rules = record.rules
    if len(record.deal) != rules.seats or any(len(each) != CARDS_EACH for each in record.deal):
        raise MalformedError(f"the deal must be {rules.seats} lists of {CARDS_EACH} cards")
    if (record.vira is None) != (rules.variant == "mineiro"):
        raise MalformedError("Paulista needs a vira, and Mineiro has none")
    cards = [card for each in record.deal for card in each]
    if record.seat is not UNSET:
        cards = [card for card in cards if card != UNKNOWN]
    if record.vira is not None:
        cards.append(record.vira)
    distinct = set(cards)
    if strangers := distinct.difference(deck(rules)):
        raise MalformedError(f"{min(strangers)[:20]!a} is not a card of the {rules.deck} deck")
    if len(distinct) < len(cards):
        raise MalformedError(f"{Counter(cards).most_common(1)[0][0]} is dealt twice")
