"""A file of hand records, as the matches in it."""

from io import BytesIO
from typing import Final

import msgspec
from msgspec import UNSET, Struct

from engine.actions import MalformedError
from engine.cards import UNKNOWN
from engine.hand import Hand
from engine.recordfile import numbered_lines
from engine.records import parse_record, restore
from engine.refusals import IllegalActionError
from engine.rules import Rules, Score, Seat
from engine.view import view
from truco.review.labels import Labels, Names, read_labels
from truco.review.problems import BadFileError, Problem

MAX_RECORD_BYTES: Final = 2**20
MAX_HANDS: Final = 2_000
MAX_MATCH_HANDS: Final = 100


class RecordedMatch(Struct, frozen=True):
    """Hands that follow one from another, and the players' names in each.

    `seat` is set when they are redacted to that seat. `owner` is the seat of the player whose
    file this is, where it says so.
    """

    hands: tuple[Hand, ...]
    names: tuple[Names, ...]
    seat: Seat | None
    owner: Seat | None


class Listing(Struct, frozen=True):
    rules: Rules
    hands: int
    score: Score


class Opened(Struct, frozen=True):
    """The match and the seat to review, and every match of the file."""

    match: RecordedMatch
    seat: Seat
    listings: tuple[Listing, ...]


class _Line(Struct, frozen=True):
    hand: Hand
    seat: Seat | None
    labels: Labels


def open_match(data: bytes, index: int, seat: Seat | None) -> Opened:
    """With no `seat`, the match opens for its owner. A redacted one opens for nobody else."""
    matches = read_matches(data)
    if index not in range(len(matches)):
        raise BadFileError(Problem.NO_SUCH_CHOICE)
    match = matches[index]
    if seat is None or match.seat is not None:
        seat = match.owner or 0
    if seat not in range(match.hands[0].deal.rules.seats):
        raise BadFileError(Problem.NO_SUCH_CHOICE)
    listings = tuple(
        Listing(each.hands[0].deal.rules, len(each.hands), each.hands[-1].score_after)
        for each in matches
    )
    return Opened(match, seat, listings)


def read_matches(data: bytes) -> list[RecordedMatch]:
    """A hand that doesn't follow from the one before it starts another match."""
    runs: list[list[_Line]] = []
    for count, (number, text) in enumerate(numbered_lines(BytesIO(data)), 1):
        if count > MAX_HANDS:
            raise BadFileError(Problem.TOO_MANY_HANDS, MAX_HANDS)
        try:
            line = _read_line(number, text)
        except BadFileError:
            if not runs and looks_like_profile(data.decode(errors="replace")):
                raise BadFileError(Problem.PROFILE_NOT_MATCH) from None
            raise
        if not runs or not _follows(runs[-1][-1], line):
            runs.append([])
        runs[-1].append(line)
        if len(runs[-1]) > MAX_MATCH_HANDS:
            raise BadFileError(Problem.MATCH_TOO_LONG, MAX_MATCH_HANDS)
    if not runs:
        raise BadFileError(Problem.EMPTY)
    return [_match(run) for run in runs]


def looks_like_profile(text: str) -> bool:
    """This and `looks_like_match` only choose the words in which a file is refused."""
    return '"truco-profile"' in text


def looks_like_match(text: str) -> bool:
    return '"deal"' in text and '"actions"' in text


def hides_own_cards(hand: Hand, seat: Seat) -> bool:
    """Whether a record lacks cards that this seat saw when they were dealt."""
    seen = view(hand, seat)
    return any(UNKNOWN in cards for cards in (seen.dealt, *dict(seen.shown).values()))


def _match(run: list[_Line]) -> RecordedMatch:
    seat = run[0].seat
    hands, names = tuple(line.hand for line in run), tuple(line.labels.names for line in run)
    return RecordedMatch(hands, names, seat, run[0].labels.owner if seat is None else seat)


def _read_line(number: int, text: str) -> _Line:
    try:
        record = parse_record(text)
        labels = read_labels(text, record.rules.seats)
    except MalformedError:
        raise BadFileError(_why_not_a_record(text), number) from None
    try:
        hand = restore(record)
    except MalformedError:
        raise BadFileError(Problem.IMPOSSIBLE_HAND, number) from None
    except IllegalActionError:
        raise BadFileError(Problem.ILLEGAL_ACTION, number) from None
    seat = None if record.seat is UNSET else record.seat
    if seat is not None and hides_own_cards(hand, seat):
        raise BadFileError(Problem.OWN_CARDS_HIDDEN, number)
    return _Line(hand, seat, labels)


def _why_not_a_record(text: str) -> Problem:
    """The parser's own message is in English, so a player gets one of these instead."""
    try:
        value = msgspec.json.decode(text)
    except msgspec.DecodeError, RecursionError:
        return Problem.NOT_JSON
    if isinstance(value, dict) and isinstance(value.get("rules"), dict):
        try:
            msgspec.convert(value["rules"], Rules)
        except msgspec.ValidationError:
            return Problem.UNKNOWN_RULES
    return Problem.NOT_A_HAND


def _follows(last: _Line, line: _Line) -> bool:
    before, deal = last.hand, line.hand.deal
    same_table = last.seat == line.seat and before.deal.rules == deal.rules
    return same_table and before.outcome is not None and before.score_after == deal.score
