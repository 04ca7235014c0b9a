import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandError

from engine import records
from engine.actions import MalformedError
from engine.hand import Hand
from engine.recordfile import numbered_lines
from engine.refusals import IllegalActionError
from truco.management import narration
from truco.management.tool import Tool


class Command(Tool):
    help = "Check hand records against the rules, and tell each hand or print its result."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines; - for standard input")
        parser.add_argument("--json", action="store_true", help="print one result for each hand")

    def handle(self, *args: Any, file: str, json: bool, **options: Any) -> None:
        try:
            source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}") from None
        failed, number = False, 0
        for number, line in numbered_lines(source):
            try:
                states, refused = _states(line)
            except MalformedError as error:
                problem, failed = f"line {number}: {error}", True
                self.stdout.write(_json(error=problem) if json else f"Error on {problem}\n\n")
            else:
                failed |= refused is not None
                self.stdout.write(
                    _result(states[-1], refused) if json else _story(number, states, refused)
                )
            self.stdout.flush()
        if not number:
            self.stderr.write("The input is empty: it holds no hand records.")
        if failed:
            sys.exit(1)


def _states(line: str) -> tuple[list[Hand], str | None]:
    """The hand as dealt and after each legal action, and why the next was refused, if it was."""
    record = records.parse_record(line)
    states: list[Hand] = []
    try:
        for hand in records.states(record):
            states.append(hand)
    except IllegalActionError as error:
        seat, action = record.actions[len(states) - 1]
        return states, f"seat {seat}'s '{action}' is refused: {error}"
    return states, None


def _result(hand: Hand, refused: str | None) -> str:
    if refused:
        return _json(illegal=len(hand.history), reason=refused)
    return _json(score_after=hand.score_after) if hand.outcome else _json(unfinished=True)


def _story(number: int, states: list[Hand], refused: str | None) -> str:
    last = states[-1]
    end = f"Illegal action {len(last.history)}: {refused}." if refused else narration.ending(last)
    return f"Line {number}: " + "\n  ".join([*narration.tell(states), end]) + "\n\n"


def _json(**result: object) -> str:
    return msgspec.json.encode(result).decode()
