"""The table of a pool or a league."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import groupby

from msgspec import Struct

from truco.groups.tournaments.fixtures import Fixture
from truco.groups.tournaments.plan import Entrant


class TieBreak(Enum):
    HEAD_TO_HEAD = auto()
    DIFFERENCE = auto()
    DRAW = auto()


class Row(Struct):
    """`tie_break` is what parted this side from the last of those level with it on wins."""

    entrant: Entrant
    withdrawn: bool
    won: int = 0
    lost: int = 0
    difference: int = 0
    tie_break: TieBreak | None = None


def standings(
    drawn: Sequence[Entrant], fixtures: Sequence[Fixture], withdrawn: Collection[Entrant]
) -> list[Row]:
    """Best first: by wins, the matches among those tied, the difference in points, and the order
    of `drawn`. Only decided fixtures count, and whoever has withdrawn comes last."""
    rows = {entrant: Row(entrant, entrant in withdrawn) for entrant in drawn}
    decided = [each for each in fixtures if each.decided]
    for each in decided:
        points = each.points
        for side, entrant in enumerate(each.entrants):
            rows[entrant].won += each.won_by == side
            rows[entrant].lost += each.won_by != side
            rows[entrant].difference += points[side] - points[1 - side]
    marks = {row.entrant: (not row.withdrawn, row.won) for row in rows.values()}
    return [row for tied in _levels([*rows.values()], marks) for row in _untie(tied, decided)]


def _levels(rows: list[Row], marks: Mapping[Entrant, tuple[int, ...]]) -> list[list[Row]]:
    """Rows with equal marks, together, from the highest mark down."""
    ordered = sorted(rows, key=lambda row: marks[row.entrant], reverse=True)
    return [[*level] for _, level in groupby(ordered, key=lambda row: marks[row.entrant])]


def _untie(tied: list[Row], decided: list[Fixture]) -> Iterator[Row]:
    """Whenever a tie-break parts some of the sides, those still level start the list again."""
    if len(tied) == 1:
        yield tied[0]
        return
    entrants = {row.entrant for row in tied}
    among = [each for each in decided if entrants.issuperset(each.lines)]
    wins = Counter(each.winner for each in among)
    tie_breaks: dict[TieBreak, dict[Entrant, tuple[int, ...]]] = {
        TieBreak.HEAD_TO_HEAD: {row.entrant: (wins[row.entrant],) for row in tied},
        TieBreak.DIFFERENCE: {row.entrant: (row.difference,) for row in tied},
        TieBreak.DRAW: {row.entrant: (-place,) for place, row in enumerate(tied)},
    }
    tie_break = next(name for name, marks in tie_breaks.items() if len({*marks.values()}) > 1)
    for row in tied:
        row.tie_break = tie_break
    for level in _levels(tied, tie_breaks[tie_break]):
        yield from _untie(level, among)
