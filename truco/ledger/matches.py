"""How matches ended."""

from typing import Literal

from engine.ai.levels.level import Level
from engine.rules import GOAL, Score, Side, Variant
from truco.ledger.facts import Fact, Ledger

# How many calls a seat made, accepted and folded to.
CallCounts = tuple[int, int, int]


class MatchEnded(Fact, frozen=True, tag="match"):
    """A match that was finished or, if neither side has twelve, abandoned.

    `players` has the person, or the computer's level, that started in each seat. `at` is in
    seconds since 1970, and is only ever shown. `epoch` is the table's at the end.
    """

    match: str
    epoch: int
    at: int
    variant: Variant
    players: tuple[int | Level, ...]
    score: Score
    hints: bool
    calls: tuple[CallCounts, ...]

    @property
    def id(self) -> str:
        return self.match

    @property
    def rank(self) -> tuple[int, ...]:
        """A table that went on from an old copy may end a match twice. The first result stands."""
        return self.winner is not None, -self.epoch, -self.counter

    @property
    def winner(self) -> Side | None:
        return self.score.index(GOAL) if GOAL in self.score else None

    @property
    def seats(self) -> Literal[2, 4, 6]:
        sizes: tuple[Literal[2, 4, 6], ...] = 2, 4, 6
        return sizes[len(self.players) // 2 - 1]


class CarriedTally(Fact, frozen=True, tag="carried-tally"):
    """A person's totals from a snapshot of format 1, which kept no list of matches."""

    person: int
    won: int
    lost: int
    routs: int
    routed: int

    @property
    def id(self) -> int:
        return self.person

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.won + self.lost,)


class CarriedResult(Fact, frozen=True, tag="carried-result"):
    """A result that a snapshot of format 1 held for a person's profile, as the profile's JSON."""

    person: int
    match: str
    result: str

    @property
    def id(self) -> tuple[int, str]:
        return self.person, self.match


class CarriedMatch(Fact, frozen=True, tag="carried-match"):
    """A snapshot of format 1 had `played` matches in its totals, and `match`, if any, in play."""

    played: int
    match: str

    @property
    def id(self) -> tuple[int, str]:
        return self.played, self.match


class History:
    """`matches` are those that count, oldest first. The carried totals cover all before them."""

    def __init__(self, ledger: Ledger) -> None:
        snapshots = ledger.all(CarriedMatch)
        carried = max((each.played for each in snapshots), default=0)
        in_totals = {each.match for each in snapshots if each.played < carried}
        in_totals |= {each.match for each in ledger.all(CarriedResult)}
        self.matches = [each for each in ledger.all(MatchEnded) if each.match not in in_totals]
        self.played = carried + len(self.matches)
        self.ended = in_totals | {each.match for each in self.matches}
