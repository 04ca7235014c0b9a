"""A file of hand records, as the matches in it."""

from io import BytesIO
from typing import Final

from msgspec import UNSET, Struct

from engine.actions import MalformedError
from engine.cards import UNKNOWN
from engine.hand import Hand
from engine.recordfile import numbered_lines
from engine.records import parse_record, restore
from engine.refusals import IllegalActionError
from engine.rules import Rules, Score, Seat
from engine.view import view
from truco.review.problems import BadFileError, Problem

MAX_RECORD_BYTES: Final = 2**20
MAX_HANDS: Final = 2_000
MAX_MATCH_HANDS: Final = 100


class Match(Struct, frozen=True):
    """Hands that follow one from another. `seat` is set when they are redacted to that seat."""

    hands: tuple[Hand, ...]
    seat: Seat | None


class Listing(Struct, frozen=True):
    rules: Rules
    hands: int
    score: Score


class Opened(Struct, frozen=True):
    """The match and the seat to review, and every match of the file."""

    match: Match
    seat: Seat
    listings: tuple[Listing, ...]


def open_match(data: bytes, index: int, seat: Seat) -> Opened:
    """A redacted match is always reviewed for its own seat."""
    matches = read_matches(data)
    if index not in range(len(matches)):
        raise BadFileError(Problem.NO_SUCH_CHOICE)
    match = matches[index]
    if match.seat is None and seat not in range(match.hands[0].deal.rules.seats):
        raise BadFileError(Problem.NO_SUCH_CHOICE)
    listings = tuple(
        Listing(each.hands[0].deal.rules, len(each.hands), each.hands[-1].score_after)
        for each in matches
    )
    return Opened(match, seat if match.seat is None else match.seat, listings)


def read_matches(data: bytes) -> list[Match]:
    """A hand that doesn't follow from the one before it starts another match."""
    runs: list[tuple[list[Hand], Seat | None]] = []
    for count, (number, line) in enumerate(numbered_lines(BytesIO(data)), 1):
        if count > MAX_HANDS:
            raise BadFileError(Problem.TOO_MANY_HANDS, MAX_HANDS)
        hand, seat = _read_hand(number, line)
        if not runs or runs[-1][1] != seat or not _follows(runs[-1][0][-1], hand):
            runs.append(([], seat))
        runs[-1][0].append(hand)
        if len(runs[-1][0]) > MAX_MATCH_HANDS:
            raise BadFileError(Problem.MATCH_TOO_LONG, MAX_MATCH_HANDS)
    if not runs:
        raise BadFileError(Problem.EMPTY)
    return [Match(tuple(hands), seat) for hands, seat in runs]


def _read_hand(number: int, line: str) -> tuple[Hand, Seat | None]:
    try:
        record = parse_record(line)
        hand = restore(record)
    except MalformedError as error:
        raise BadFileError(Problem.NOT_A_HAND, number, str(error)) from None
    except IllegalActionError as error:
        raise BadFileError(Problem.ILLEGAL_ACTION, number, str(error)) from None
    if record.seat is UNSET:
        return hand, None
    seen = view(hand, record.seat)
    if any(UNKNOWN in cards for cards in (seen.dealt, *dict(seen.shown).values())):
        raise BadFileError(Problem.OWN_CARDS_HIDDEN, number)
    return hand, record.seat


def _follows(last: Hand, hand: Hand) -> bool:
    same_table = last.deal.rules == hand.deal.rules
    return same_table and last.outcome is not None and last.score_after == hand.deal.score
