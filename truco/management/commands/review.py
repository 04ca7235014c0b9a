import os
import signal
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import TextIOWrapper
from multiprocessing import get_context
from typing import Any, Final

from msgspec import UNSET

from engine.actions import MalformedError
from engine.hand import Hand
from engine.recordfile import numbered_lines
from engine.records import Record, parse_record
from engine.rules import Seat
from truco.management.record_tool import (
    Printout,
    RecordTool,
    as_json,
    bad_line,
    legal_states,
    open_input,
)
from truco.management.tool import whole
from truco.review.analysis import HandReview, review_hand
from truco.review.labels import read_labels
from truco.review.matches import hides_own_cards, looks_like_profile

# The sentences need Django set up, which JSON can do without.
lazy from truco.management.review_text import tell_review

# Work that ends within this time is not worth starting other processes for.
SECONDS_ALONE: Final = 1.0

# A hand's place in the file, then its line's number and text.
Line = tuple[int, tuple[int, str]]


class Command(RecordTool):
    help = "Review the decisions in hand records: what was best, and what each one cost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seat", type=whole(0), metavar="N", help="review only this seat")
        parser.add_argument("--json", action="store_true", help="print a line for each decision")

    def handle(self, *args: Any, file: str, seat: Seat | None, json: bool, **options: Any) -> None:
        # The matrices are small, so more threads would only slow each process down.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        source, review = open_input(file), partial(_reviewed, seat, json)
        # A pipe may wait for one answer before it sends the next hand, so it isn't read ahead.
        run = _on_every_core if source.seekable() else map
        self.print_all(run(review, enumerate(numbered_lines(source))))


def _on_every_core(work: Callable[[Line], Printout], lines: Iterator[Line]) -> Iterator[Printout]:
    until = time.monotonic() + SECONDS_ALONE
    for line in lines:
        yield work(line)
        if time.monotonic() > until:
            break
    pool = ProcessPoolExecutor(None, get_context("spawn"), _leave_interrupts_to_the_parent)
    try:
        yield from pool.map(work, lines)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _reviewed(seat: Seat | None, json: bool, line: Line) -> Printout:
    index, (number, text) = line
    try:
        record = parse_record(text)
        labels = read_labels(text, record.rules.seats)
        states, refused = legal_states(record)
        hand = states[-1]
        seats = _seats(record, hand, seat, None if json else labels.owner)
    except MalformedError as error:
        why = "this is a profile, not a match" if looks_like_profile(text) else error
        return bad_line(number, why, json=json)
    if refused:
        words = f"Line {number}: illegal action {len(hand.history)}: {refused}.\n\n"
        return Printout(as_json(illegal=len(hand.history), reason=refused) if json else words, True)
    reviews = {each: review_hand(hand, each) for each in seats}
    if json:
        return Printout(_decisions(index, reviews))

    return Printout(tell_review(index, hand, labels.names, reviews))


def _seats(record: Record, hand: Hand, asked: Seat | None, owner: Seat | None) -> list[Seat]:
    """The seats to review, or `MalformedError` if the record can't be reviewed as asked."""
    if asked is not None and asked >= record.rules.seats:
        raise MalformedError(f"seats are numbered 0 to {record.rules.seats - 1}")
    if record.seat is UNSET:
        only = owner if asked is None else asked
        return list(range(record.rules.seats)) if only is None else [only]
    if asked not in (None, record.seat):
        raise MalformedError(f"the record has only what seat {record.seat} saw")
    if hides_own_cards(hand, record.seat):
        raise MalformedError(f"the record hides cards that seat {record.seat} saw")
    return [record.seat]


def _decisions(index: int, reviews: dict[Seat, HandReview]) -> str:
    moves = {move.step: (seat, move) for seat, each in reviews.items() for move in each.decisions}
    return "\n".join(
        as_json(
            hand=index,
            action=step,
            seat=seat,
            played=str(move.played.action),
            best=move.advice.best.action and str(move.advice.best.action),
            cost=round(move.played.cost, 3),
        )
        for step, (seat, move) in sorted(moves.items())
    )
