"""What a match leaves behind: results, the evening's tally and the records to review."""

from typing import Final, Literal

from engine.ai.levels.level import Level
from engine.records import format_record, redacted
from engine.rules import Seat, seats_of, side_of
from engine.view import view
from truco.profile.results import Result, count_calls
from truco.tables.state.match import Match
from truco.tables.state.table import Person, Table

# Results wait here for a browser that slept through the end of its match.
RESULTS_KEPT: Final = 10


def result_for(match: Match, seat: Seat, at: float) -> Result:
    """Before the end, this is the result of abandoning the match now."""
    side, rules, score = side_of(seat), match.rules, match.hand.score_after
    opponents = seats_of(rules, 1 - side)
    level = max((match.players[each].level for each in opponents), key=list(Level).index)
    outcome: Literal["won", "lost"] = "won" if match.winner == side else "lost"
    return Result(
        id=match.id,
        at=int(at),
        variant=rules.variant,
        seats=rules.seats,
        level=level if set(opponents).isdisjoint(match.people) else None,
        outcome="abandoned" if match.winner is None else outcome,
        score=(score[side], score[1 - side]),
        hints=match.hints,
        calls=count_calls(match.hands.all(), seat),
    )


def count(table: Table, match: Match, at: float) -> None:
    table.played += 1
    for seat, player in enumerate(match.players):
        if player.person is not None:
            person, result = table.people[player.person], result_for(match, seat, at)
            person.results = [*person.results, result][-RESULTS_KEPT:]
            person.won += result.outcome == "won"
            person.lost += result.outcome == "lost"
            person.routs += result.score[1] == 0
            person.routed += result.score[0] == 0


def standings(table: Table) -> list[tuple[int, int, Person]]:
    """The place, number and person of everyone who has played. Equal tallies share a place."""
    played = {number: each for number, each in table.people.items() if each.won + each.lost}
    marks = {n: (-each.won, each.lost, -each.routs, each.routed) for n, each in played.items()}
    order = sorted(marks.values())
    return sorted((order.index(marks[n]) + 1, n, each) for n, each in played.items())


def records_for(match: Match, seat: Seat) -> str:
    """A finished match as JSON Lines, redacted where others' cards are not this seat's to see."""
    first = match.players[seat].unseen_hands
    if match.shared and not match.reveal:
        records = [redacted(view(hand, seat)) for hand in match.hands.all()[first:]]
    else:
        records = match.hands.records()[first:]
    return "".join(f"{format_record(record)}\n" for record in records)
