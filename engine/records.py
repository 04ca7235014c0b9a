"""Hand records: a deal plus its actions, as one JSON object. See docs/formats.md."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Final

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from engine.actions import UNSEEN_COVER, MalformedError, Move, parse_action
from engine.cards import UNKNOWN, Card, deck
from engine.deal import CARDS_EACH, Deal
from engine.hand import Hand, act, send, start
from engine.refusals import IllegalActionError
from engine.rules import GOAL, Rules, Seat, partners_of, side_of, written
from engine.signals import Sent
from engine.view import SeatView

MAX_LINE: Final = 65_536

Points = Annotated[int, Meta(ge=0, lt=GOAL)]


class Record(Struct, frozen=True, kw_only=True):
    """A record with a `seat` is redacted to what that seat saw."""

    rules: Rules = Rules()
    dealer: Seat
    score: tuple[Points, Points]
    vira: Card | None = None
    deal: tuple[tuple[Card, ...], ...]
    actions: tuple[tuple[Seat, str], ...]
    seat: Seat | UnsetType = UNSET
    signals: tuple[Sent, ...] | UnsetType = UNSET
    luck: int | UnsetType = UNSET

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
        signals=hand.signals or UNSET,
        luck=deal.luck or UNSET,
    )


def redacted(view: SeatView) -> Record:
    """The record as the view's seat may have it."""
    known = dict(view.shown)
    if view.seat is not None and view.dealt:
        known[view.seat] = view.dealt
    played = [(play.seat, play.card) for trick in view.tricks for play in trick.plays]
    return Record(
        rules=view.rules,
        dealer=view.dealer,
        score=view.score,
        vira=view.vira,
        deal=redacted_deal(view.rules, known, played),
        actions=tuple((seat, str(action)) for seat, action in view.history),
        seat=UNSET if view.seat is None else view.seat,
        signals=view.signals or UNSET,
    )


def redacted_deal(
    rules: Rules,
    known: Mapping[Seat, tuple[Card, ...]],
    played: Iterable[tuple[Seat, Card | None]],
) -> tuple[tuple[Card, ...], ...]:
    """The `known` seats' cards; for the others, those seen played, then `UNKNOWN`."""
    seen: list[list[Card]] = [[] for _ in range(rules.seats)]
    for seat, card in played:
        if card and seat in range(rules.seats):
            seen[seat].append(card)
    return tuple(
        known.get(seat, (*cards, *[UNKNOWN] * (CARDS_EACH - len(cards))))
        for seat, cards in enumerate(seen)
    )


def format_record(record: Record) -> str:
    return format_line(record).decode()


def format_line(value: Struct) -> bytes:
    """A record or a message as JSON, with its `rules` as other programs expect them."""
    fields = {key: field for key, field in asdict(value).items() if field is not UNSET}
    return msgspec.json.encode(fields | {"rules": written(fields["rules"])})


def parse_record(line: str | bytes) -> Record:
    """Raises `MalformedError` for anything that is not shaped like a record."""
    return parse_line(line, _decoder)


def parse_line[Parsed](line: str | bytes, decoder: msgspec.json.Decoder[Parsed]) -> Parsed:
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


def states(record: Record) -> Iterator[Hand]:
    """The hand as dealt and after each action, each with the signals sent before the next one.

    Raises `MalformedError`, or `IllegalActionError` on reaching an action that is refused.
    """
    deal, moves = _unpack(record)
    signals: dict[int, list[Sent]] = {}
    for sent in record.signals or ():
        if not 0 <= sent.after <= len(moves):
            raise MalformedError("a signal's `after` must count the actions before it")
        signals.setdefault(sent.after, []).append(sent)
    hand = start(deal)
    for done in range(len(moves) + 1):
        for sent in signals.get(done, ()):
            try:
                hand = send(hand, sent.seat, sent.signal, _seen_by(record, sent))
            except IllegalActionError as error:
                raise MalformedError(f"a signal is refused: {error}") from None
        yield hand
        if done < len(moves):
            hand = act(hand, *moves[done])


def restore(record: Record) -> Hand:
    """Raises `MalformedError` or `IllegalActionError`."""
    *_, hand = states(record)
    return hand


def _seen_by(record: Record, sent: Sent) -> tuple[Seat, ...]:
    """Partners see every signal, and a redacted record's seat saw all of those in it."""
    seats = {*partners_of(record.rules, sent.seat), *sent.seen_by}
    if record.seat is not UNSET:
        seats.add(record.seat)
    if record.rules.signals == "secret" and any(side_of(s) != side_of(sent.seat) for s in seats):
        raise MalformedError("only partners see a secret signal")
    return tuple(sorted(seats - {sent.seat}))


def _unpack(record: Record) -> tuple[Deal, tuple[Move, ...]]:
    """The deal and its moves, not yet checked against the rules; or `MalformedError`."""
    _check_cards(record)
    moves = tuple([(seat, parse_action(text)) for seat, text in record.actions])
    seats = {record.dealer, record.seat or 0, *[seat for seat, _ in moves]}
    seats.update(seat for sent in record.signals or () for seat in (sent.seat, *sent.seen_by))
    if not seats.issubset(range(record.rules.seats)):
        raise MalformedError(f"seats are numbered 0 to {record.rules.seats - 1}")
    for seat, action in moves:
        if action is UNSEEN_COVER and record.seat in (UNSET, seat):
            raise MalformedError("a cover names its card, except another seat's when redacted")
    luck = record.luck or 0
    return Deal(record.rules, record.dealer, record.score, record.vira, record.deal, luck), moves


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
