from argparse import ArgumentParser
from typing import Any

from engine.actions import MalformedError
from engine.hand import Hand
from engine.recordfile import numbered_lines
from engine.records import parse_record
from truco.management import narration
from truco.management.record_tool import (
    Printout,
    RecordTool,
    as_json,
    bad_line,
    legal_states,
    open_input,
)


class Command(RecordTool):
    help = "Check hand records against the rules, and tell each hand or print its result."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print one result for each hand")

    def handle(self, *args: Any, file: str, json: bool, **options: Any) -> None:
        lines = numbered_lines(open_input(file))
        self.print_all(_replayed(number, line, json) for number, line in lines)


def _replayed(number: int, line: str, json: bool) -> Printout:
    try:
        states, refused = legal_states(parse_record(line))
    except MalformedError as error:
        return bad_line(number, error, json=json)
    text = _result(states[-1], refused) if json else _story(number, states, refused)
    return Printout(text, failed=refused is not None)


def _result(hand: Hand, refused: str | None) -> str:
    if refused:
        return as_json(illegal=len(hand.history), reason=refused)
    return as_json(score_after=hand.score_after) if hand.outcome else as_json(unfinished=True)


def _story(number: int, states: list[Hand], refused: str | None) -> str:
    last = states[-1]
    end = f"Illegal action {len(last.history)}: {refused}." if refused else narration.ending(last)
    return f"Line {number}: " + "\n  ".join([*narration.tell(states), end]) + "\n\n"
