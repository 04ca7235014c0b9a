"""The evening's tally, worked out from the matches in a ledger."""

from collections import defaultdict

from msgspec import Struct

from engine.rules import side_of
from truco.ledger.facts import Ledger
from truco.ledger.matches import CarriedTally, History


class Tally(Struct):
    """`routs` counts matches won 12-0, and `routed` those lost 0-12."""

    won: int = 0
    lost: int = 0
    routs: int = 0
    routed: int = 0


def standings(ledger: Ledger) -> list[tuple[int, int, Tally]]:
    """The place, person and tally of everyone who has played. Equal tallies share a place."""
    tallies = defaultdict[int, Tally](Tally)
    for each in ledger.all(CarriedTally):
        tallies[each.person] = Tally(each.won, each.lost, each.routs, each.routed)
    for match in ledger.view(History).matches:
        for seat, person in enumerate(match.players):
            if isinstance(person, int) and match.winner is not None:
                tally, won = tallies[person], side_of(seat) == match.winner
                tally.won += won
                tally.lost += not won
                tally.routs += won and 0 in match.score
                tally.routed += not won and 0 in match.score
    marks = {n: (-each.won, each.lost, -each.routs, each.routed) for n, each in tallies.items()}
    order = sorted(marks.values())
    rows = [(order.index(marks[person]) + 1, person, tally) for person, tally in tallies.items()]
    return sorted(rows, key=lambda row: row[0])
