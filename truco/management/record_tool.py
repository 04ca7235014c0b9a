"""What the commands that read a file of hand records share."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
from django.core.management.base import CommandError

from engine import records
from engine.hand import Hand
from engine.refusals import IllegalActionError
from truco.management.tool import Tool


class Printout(NamedTuple):
    """What to print for one line of the file, and whether that line was at fault."""

    text: str
    failed: bool = False


class RecordTool(Tool):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines; - for standard input")

    def print_all(self, printouts: Iterable[Printout]) -> None:
        """Prints each as it comes, and exits 1 at the end if any line was at fault."""
        failures = []
        for text, failed in printouts:
            failures.append(failed)
            if text:
                self.stdout.write(text)
                self.stdout.flush()
        if not failures:
            self.stderr.write("The input is empty: it holds no hand records.")
        if any(failures):
            sys.exit(1)


def open_input(file: str) -> IO[bytes]:
    try:
        return sys.stdin.buffer if file == "-" else Path(file).open("rb")
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}") from None


def legal_states(record: records.Record) -> tuple[list[Hand], str | None]:
    """The hand as dealt and after each legal action, and why the next was refused, if it was."""
    states: list[Hand] = []
    try:
        for hand in records.states(record):
            states.append(hand)
    except IllegalActionError as error:
        seat, action = record.actions[len(states) - 1]
        return states, f"seat {seat}'s '{action}' is refused: {error}"
    return states, None


def bad_line(number: int, why: object, *, json: bool) -> Printout:
    problem = f"line {number}: {why}"
    return Printout(as_json(error=problem) if json else f"Error on {problem}\n\n", failed=True)


def as_json(**keys: object) -> str:
    return msgspec.json.encode(keys).decode()
