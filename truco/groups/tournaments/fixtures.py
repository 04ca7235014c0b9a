"""One meeting of two sides, and how it was decided."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct

from engine.rules import GOAL, Score, Side
from truco.groups.tournaments.plan import Entrant


class Gap(Enum):
    """A line of the bracket with no side on it."""

    UNDECIDED = auto()
    BYE = auto()


Line = Entrant | Gap


class Results(Struct, frozen=True):
    """All that has happened. `games` and `absent` are by `Fixture.meeting`.

    `withdrawn` is in the order of leaving. Those who left only `after_pools` keep their place in
    their pool, so that the knockout isn't drawn again around them.
    """

    games: Mapping[str, Sequence[Score]] = {}
    absent: Mapping[str, Sequence[Side]] = {}
    withdrawn: Sequence[Entrant] = ()
    after_pools: frozenset[Entrant] = frozenset()


class Fixture(Struct, frozen=True):
    """`slot` names its place in the tournament. Once `decided`, only `won_by` goes on, if any."""

    slot: str
    lines: tuple[Line, Line]
    best_of: int
    games: tuple[Score, ...] = ()
    decided: bool = False
    won_by: Side | None = None
    walkover: bool = False

    @property
    def entrants(self) -> list[Entrant]:
        return [line for line in self.lines if isinstance(line, int)]

    @property
    def meeting(self) -> str:
        """Results are filed under this, so none applies once a correction brings other sides."""
        return "-".join(map(str, [self.slot, *self.entrants]))

    @property
    def playable(self) -> bool:
        return len(self.entrants) == 2 and not self.decided

    @property
    def games_won(self) -> Score:
        return games_won(self.games)

    @property
    def winner(self) -> Line:
        return self._line(self.won_by)

    @property
    def loser(self) -> Line:
        return self._line(None if self.won_by is None else 1 - self.won_by)

    @property
    def points(self) -> Score:
        """A walkover counts as the fewest games that win it, each twelve to nil."""
        if not self.walkover:
            return sum(game[0] for game in self.games), sum(game[1] for game in self.games)
        whole = GOAL * (self.best_of // 2 + 1)
        return whole * (self.won_by == 0), whole * (self.won_by == 1)

    def _line(self, side: Side | None) -> Line:
        if not self.decided:
            return Gap.UNDECIDED
        return Gap.BYE if side is None else self.lines[side]


def games_won(games: Sequence[Score]) -> Score:
    return sum(a > b for a, b in games), sum(b > a for a, b in games)


def up_to_the_decider(games: Sequence[Score], best_of: int) -> tuple[Score, ...]:
    """Any game after the one that decided a fixture is ignored."""
    over = (n for n in range(len(games)) if max(games_won(games[:n])) > best_of // 2)
    return tuple(games[: next(over, None)])


def fixture(slot: str, lines: tuple[Line, Line], best_of: int, results: Results) -> Fixture:
    """A walkover that was awarded comes first, then the games played, then a withdrawal."""
    blank = Fixture(slot, lines, best_of)
    if Gap.UNDECIDED in lines:
        return blank
    if Gap.BYE in lines:
        alone = next((side for side in (0, 1) if lines[side] is not Gap.BYE), None)
        return Fixture(slot, lines, best_of, decided=True, won_by=alone)
    meeting = blank.meeting
    if absent := results.absent.get(meeting):
        present = next((side for side in (0, 1) if side not in absent), None)
        return Fixture(slot, lines, best_of, decided=True, won_by=present, walkover=True)
    games = up_to_the_decider(results.games.get(meeting, ()), best_of)
    if games and max(won := games_won(games)) > best_of // 2:
        return Fixture(slot, lines, best_of, games, decided=True, won_by=int(won[1] > won[0]))
    # If both have left, the second had this walkover before leaving, and may have played on.
    if leavers := [lines.index(each) for each in results.withdrawn if each in lines]:
        return Fixture(slot, lines, best_of, decided=True, won_by=1 - leavers[0], walkover=True)
    return Fixture(slot, lines, best_of, games)
