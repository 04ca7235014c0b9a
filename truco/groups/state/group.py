"""A group's nights, results and tournaments, worked out from its ledger.

What has been worked out is kept until a fact that bears on it arrives.
"""

from collections import defaultdict
from functools import cached_property
from typing import Final

from msgspec import Struct, ValidationError

from engine.rules import Score
from truco.groups.scoring.season import Team
from truco.groups.state.members import Members
from truco.groups.state.tournament import Tournament, in_order, score_of, slot_of, tournament_of
from truco.groups.storage import facts
from truco.groups.storage.facts import Charter, Drawn, Game, HouseRules, Night, Ruling, SeasonClosed
from truco.groups.tournaments.fixtures import up_to_the_decider
from truco.groups.tournaments.progress import lengths
from truco.ledger.facts import Fact, Ledger
from truco.tables.setup import FRIENDS_SETUP, Setup, from_choices

# A night that nobody ended is over this long after its last match.
NIGHT_SECONDS: Final = 10 * 60 * 60

Scoreline = tuple[tuple[Team, Team], Score]


class Entry(Struct, frozen=True):
    """A game as it stands now: with duplicates merged, and any ruling applied.

    It is `spare` if its fixture was already decided, as when it is both played and typed in.
    """

    game: Game
    sides: tuple[Team, Team]
    ruling: Ruling | None
    spare: bool

    @property
    def score(self) -> Score | None:
        return self.ruling.score if self.ruling else self.game.score

    @property
    def pending(self) -> bool:
        return self.game.status == "pending" and not self.ruling


class Group:
    def __init__(self, ledger: Ledger) -> None:
        self.id = ledger.id
        self.ledger = ledger
        self.members = Members(ledger)
        self._by_night: defaultdict[int, dict[str, Game]] = defaultdict(dict)
        self._by_meeting: defaultdict[str, dict[str, Game]] = defaultdict(dict)
        self._meetings: defaultdict[int, set[str]] = defaultdict(set)
        self._night_of: dict[str, int] = {}
        self._pending: dict[str, Game] = {}
        self._scorelines: dict[int, list[Scoreline]] = {}
        self._tournaments: dict[int, Tournament] = {}
        self._index([each for page in ledger.page_versions for each in ledger.on_page(page)])
        ledger.listeners.append(self._index)

    def _index(self, new: list[Fact]) -> None:
        kinds = set(map(type, new))
        if kinds.intersection(facts.ABOUT_PEOPLE):
            before, self.members = self.members, Members(self.ledger)
            if before.same_as != self.members.same_as:
                self._scorelines.clear()
                self._tournaments.clear()
        if kinds & {Night, Drawn, SeasonClosed}:
            for cached in ("nights", "draws", "closings"):
                self.__dict__.pop(cached, None)
        if kinds & {Drawn, facts.Walkover, facts.Withdrawal}:
            self._tournaments.clear()
        for fact in new:
            if isinstance(fact, Game | Ruling) and (game := self.ledger.get(Game, fact.game)):
                self._file(game)
            elif isinstance(fact, Drawn):
                for meeting in self._meetings[fact.tournament]:
                    self._count_again(meeting)

    def _count_again(self, meeting: str) -> None:
        for game in self._by_meeting[meeting].values():
            self._scorelines.pop(game.night, None)

    def _file(self, game: Game) -> None:
        # Copies made apart may have filed one game under two nights.
        if (night := self._night_of.get(game.game, game.night)) != game.night:
            del self._by_night[night][game.game]
            self._scorelines.pop(night, None)
        self._night_of[game.game] = game.night
        self._by_night[game.night][game.game] = game
        self._scorelines.pop(game.night, None)
        if game.meeting:
            self._by_meeting[game.meeting][game.game] = game
            self._count_again(game.meeting)
            self._meetings[tournament_of(game.meeting)].add(game.meeting)
            self._tournaments.pop(tournament_of(game.meeting), None)
        if game.status == "pending":
            self._pending[game.game] = game
        else:
            self._pending.pop(game.game, None)

    @property
    def charter(self) -> Charter:
        charter = self.ledger.get(Charter, None)
        assert charter
        return charter

    @property
    def setup(self) -> Setup:
        rules = self.ledger.get(HouseRules, None)
        try:
            return from_choices(dict(rules.choices)) if rules else FRIENDS_SETUP
        except ValidationError:
            return FRIENDS_SETUP

    @cached_property
    def closings(self) -> list[SeasonClosed]:
        return self.ledger.all(SeasonClosed)

    @property
    def season(self) -> int:
        """The number of the open season, from 1."""
        return 1 + max((each.season for each in self.closings), default=0)

    def season_of(self, night: Night) -> int:
        return 1 + max((each.season for each in self.closings if each.at <= night.at), default=0)

    @cached_property
    def nights(self) -> list[Night]:
        return sorted(self.ledger.all(Night), key=lambda night: (night.at, night.night))

    def turning_points(self) -> list[int]:
        """When each night began, and each season was closed."""
        return [each.at for each in self.nights] + [each.at for each in self.closings]

    def tonight(self, now: float) -> Night | None:
        night = self.nights[-1] if self.nights else None
        if not night or night.ended or self.season_of(night) < self.season:
            return None
        last = max((game.at for game in self._by_night[night.night].values()), default=night.at)
        return night if now - last < NIGHT_SECONDS else None

    def games_in(self, night: int) -> int:
        return len(self._by_night[night])

    def entry(self, game: Game) -> Entry:
        """If a merge has made one person of two who played, the second seat is a visitor's."""
        us, them = game.sides
        seats = self.members.team(us + them)
        if self.members.duplicates:
            seats = tuple(0 if each in seats[:n] else each for n, each in enumerate(seats))
        sides = seats[: len(us)], seats[len(us) :]
        spare = bool(game.meeting) and game in self._spare_games(game.meeting)
        return Entry(game, sides, self.ledger.get(Ruling, game.game), spare)

    def _spare_games(self, meeting: str) -> list[Game]:
        games, drawn = self._by_meeting[meeting], self.ledger.get(Drawn, tournament_of(meeting))
        if len(games) < 2 or not drawn:
            return []
        scores = {
            game: score
            for game in in_order(games.values())
            if (score := score_of(game, self.ledger.get(Ruling, game.game)))
        }
        best_of = lengths(drawn.plan).get(slot_of(meeting), 1)
        return [*scores][len(up_to_the_decider([*scores.values()], best_of)) :]

    def has_played(self, person: int) -> bool:
        sides = (sides for each in self.nights[::-1] for sides, _ in self.scorelines(each.night))
        return any(person in us + them and any(us) and any(them) for us, them in sides)

    def entries(self, night: int) -> list[Entry]:
        """A night's games in order, with those that are void or wait to be confirmed."""
        games = sorted(self._by_night[night].values(), key=lambda game: (game.number, game.game))
        return [self.entry(game) for game in games if game.status != "dropped"]

    def pending(self) -> list[Entry]:
        return [entry for entry in map(self.entry, self._pending.values()) if entry.pending]

    def scorelines(self, night: int) -> list[Scoreline]:
        """The night's games that count."""
        if night not in self._scorelines:
            self._scorelines[night] = [
                (each.sides, each.score)
                for each in self.entries(night)
                if each.score and not (each.pending or each.spare)
            ]
        return self._scorelines[night]

    @cached_property
    def draws(self) -> list[Drawn]:
        draws = [each for each in self.ledger.all(Drawn) if not each.cancelled]
        order = {night.night: place for place, night in enumerate(self.nights)}
        return sorted(draws, key=lambda it: (order.get(it.night, 0), it.number, it.tournament))

    def tournament(self, number: int) -> Tournament | None:
        drawn = self.ledger.get(Drawn, number)
        if not drawn or drawn.cancelled:
            return None
        if number not in self._tournaments:
            meetings = [self._by_meeting[each] for each in self._meetings[number]]
            played = [game for games in meetings for game in games.values()]
            teams = [self.members.team(team) for team in drawn.teams]
            self._tournaments[number] = Tournament(drawn, teams, played, self.ledger)
        return self._tournaments[number]

    @property
    def latest_tournament(self) -> Tournament | None:
        return self.tournament(self.draws[-1].tournament) if self.draws else None

    @property
    def running_tournament(self) -> Tournament | None:
        latest = self.latest_tournament
        return latest if latest and not latest.progress.podium else None
