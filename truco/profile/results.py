"""A match as it goes into one person's stats."""

from collections.abc import Iterable
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.ai.levels.level import Level
from engine.rules import GOAL, Variant, side_of
from truco.ledger.facts import Fact
from truco.ledger.matches import CarriedResult, MatchEnded

Count = Annotated[int, Meta(ge=0, le=10_000)]
Points = Annotated[int, Meta(ge=0, le=GOAL)]
MatchId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]


class Calls(Struct, frozen=True):
    """A raise given as an answer counts as made and as accepted."""

    made: Count = 0
    accepted: Count = 0
    folded: Count = 0


class Result(Struct, frozen=True):
    """`at` is in seconds since 1970, and `score` has the person's side first.

    `level` is the opponents' level, or None when any of them was a person.
    """

    id: MatchId
    at: Annotated[int, Meta(ge=0, lt=2**33)]
    variant: Variant
    seats: Literal[2, 4, 6]
    level: Level | None
    outcome: Literal["won", "lost", "abandoned"]
    score: tuple[Points, Points]
    hints: bool = False
    calls: Calls = Calls()


def result_of(match: MatchEnded, person: int) -> Result:
    seat = match.players.index(person)
    side = side_of(seat)
    opponents = match.players[1 - side :: 2]
    levels = [each for each in opponents if isinstance(each, Level)]
    outcome: Literal["won", "lost"] = "won" if match.winner == side else "lost"
    return Result(
        id=match.match,
        at=match.at,
        variant=match.variant,
        seats=match.seats,
        level=max(levels, key=list(Level).index) if len(levels) == len(opponents) else None,
        outcome="abandoned" if match.winner is None else outcome,
        score=(match.score[side], match.score[1 - side]),
        hints=match.hints,
        calls=Calls(*match.calls[seat]),
    )


def results_among(facts: Iterable[Fact], person: int) -> list[Result]:
    """The person's results, oldest first."""
    results = []
    for fact in sorted(facts, key=lambda each: each.counter):
        if isinstance(fact, MatchEnded) and person in fact.players:
            results.append(result_of(fact, person))
        elif isinstance(fact, CarriedResult) and fact.person == person:
            results.append(msgspec.json.decode(fact.result, type=Result))
    return results
