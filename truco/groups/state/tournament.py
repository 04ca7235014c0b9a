"""One of a group's tournaments: its facts, put to the pure functions in `tournaments/`."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from engine.rules import Score
from truco.groups.notices import UndoesError
from truco.groups.scoring.season import Team
from truco.groups.storage.facts import Drawn, Game, Ruling, Walkover, Withdrawal
from truco.groups.tournaments.fixtures import Fixture, Results
from truco.groups.tournaments.plan import Entrant
from truco.groups.tournaments.progress import progress, undone
from truco.ledger.facts import Fact, Ledger


def tournament_of(meeting: str) -> int:
    """A group files a fixture under the tournament's id, a slash, and `Fixture.meeting`."""
    number = meeting.partition("/")[0]
    return int(number) if number.isdecimal() else 0


def slot_of(meeting: str) -> str:
    return meeting.partition("/")[2].partition("-")[0]


def in_order(games: Iterable[Game]) -> list[Game]:
    """By the time, since a copy that had missed a fixture's result may have got another."""
    kept = [game for game in games if game.status != "dropped"]
    return sorted(kept, key=lambda game: (game.at, game.number, game.game))


def score_of(game: Game, ruling: Ruling | None) -> Score | None:
    """None for a game that is void, or waits to be confirmed."""
    if ruling:
        return ruling.score
    return None if game.status == "pending" else game.score


class Tournament:
    def __init__(
        self, drawn: Drawn, teams: list[Team], played: Iterable[Game], ledger: Ledger
    ) -> None:
        self.id = drawn.tournament
        self.drawn = drawn
        self.teams = teams
        self.games: defaultdict[str, list[Game]] = defaultdict(list)
        self._played = in_order(played)
        for game in self._played:
            self.games[game.meeting].append(game)
        rulings = [ledger.get(Ruling, game.game) for game in self._played]
        self._rulings = {ruling.game: ruling for ruling in rulings if ruling}
        self._walkovers = [w for w in ledger.all(Walkover) if tournament_of(w.meeting) == self.id]
        self._withdrawals = [
            each
            for each in ledger.all(Withdrawal)
            if each.tournament == self.id and each.entrant < len(teams)
        ]
        self.results = self._results()
        self.progress = progress(drawn.plan, self.results)

    def _results(self, *supposed: Fact) -> Results:
        rulings = self._rulings | {each.game: each for each in supposed if isinstance(each, Ruling)}
        walkovers = [*self._walkovers, *(each for each in supposed if isinstance(each, Walkover))]
        moves = [*self._withdrawals, *(each for each in supposed if isinstance(each, Withdrawal))]
        left = [each for each in {move.entrant: move for move in moves}.values() if each.withdrawn]
        games: defaultdict[str, list[Score]] = defaultdict(list)
        for game in self._played:
            if score := score_of(game, rulings.get(game.game)):
                games[game.meeting.partition("/")[2]].append(score)
        return Results(
            games,
            {each.meeting.partition("/")[2]: each.absent for each in walkovers},
            [each.entrant for each in left],
            frozenset(each.entrant for each in left if each.after_pools),
        )

    def meeting(self, fixture: Fixture) -> str:
        return f"{self.id}/{fixture.meeting}"

    @cached_property
    def fixtures(self) -> dict[str, Fixture]:
        """Those that have both their sides, by meeting."""
        return {self.meeting(f): f for f in self.progress.fixtures if len(f.entrants) == 2}

    @cached_property
    def ready(self) -> list[Fixture]:
        return self.progress.ready()

    @cached_property
    def upcoming(self) -> dict[Entrant, Fixture]:
        return self.progress.next_fixtures()

    @cached_property
    def entrant_of(self) -> dict[int, Entrant]:
        return {person: entrant for entrant, team in enumerate(self.teams) for person in team}

    def sides(self, fixture: Fixture) -> tuple[Team, Team]:
        first, second = fixture.entrants
        return self.teams[first], self.teams[second]

    def table_name(self, fixture: Fixture) -> str:
        """It changes when a result comes from anywhere but the table, which then starts anew."""
        meeting = self.meeting(fixture)
        outside = [
            f"{game.game}:{ruling.counter if ruling else 0}"
            for game in self.games.get(meeting, ())
            if (ruling := self._rulings.get(game.game))
            or (game.reporter and game.status != "pending")
        ]
        return " ".join([meeting, *outside])

    def check(self, change: Fact, sure: str) -> None:
        """Raises `UndoesError` if the change undoes other fixtures, unless `sure` names those."""
        after = progress(self.drawn.plan, self._results(change))
        if lost := undone(self.progress, after):
            names = hashlib.sha256(repr([(f.meeting, f.games) for f in lost]).encode()).hexdigest()
            if sure != names:
                raise UndoesError(self.id, lost, names)

    def undone_without(self, game: Game) -> list[Fixture]:
        """The later fixtures that voiding this game would undo."""
        after = progress(self.drawn.plan, self._results(Ruling(0, game.game, 0, None)))
        return undone(self.progress, after)
