"""Everything that a group remembers. This is a stored format, and also that of its exported file.

The bounds on the fields are what an imported file is held to.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from engine.rules import GOAL
from truco.groups.scoring.scorecard import Points
from truco.groups.tournaments.plan import MAX_ENTRANTS, Plan
from truco.ledger.facts import Fact
from truco.ledger.nicknames import MAX_NAME
from truco.portraits import Portrait

MAX_TITLE: Final = 30

# A person, a night or a tournament. They are random, so that copies made apart don't clash.
Id = Annotated[int, Meta(ge=0, lt=2**31)]
Number = Annotated[int, Meta(ge=0, le=10**6)]
# Seconds since 1970.
Time = Annotated[int, Meta(ge=0, lt=2**33)]
Word = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.+/-]{0,48}\Z")]
Title = Annotated[str, Meta(max_length=MAX_TITLE)]
People = Annotated[tuple[Id, ...], Meta(max_length=3)]
Teams = Annotated[tuple[People, ...], Meta(max_length=200)]


class _OnlyOne(Fact, frozen=True):
    @property
    def id(self) -> None:
        return None


class _Current(_OnlyOne, frozen=True):
    """Something that is replaced on every night. An old copy of the group has low counters, so
    by counter alone, tonight's would lose to last week's as soon as a fuller copy came back."""

    at: Time

    @property
    def rank(self) -> tuple[int, ...]:
        return self.at, self.counter


class Charter(_OnlyOne, frozen=True, tag="charter"):
    """`seed` tells this group from any other, on any server. If it is `locked`, a new member
    needs vouching for."""

    seed: Word
    name: Title
    locked: bool = False


class HouseRules(_OnlyOne, frozen=True, tag="rules"):
    choices: Annotated[tuple[tuple[Word, Word], ...], Meta(max_length=32)]


class _AboutPerson(Fact, frozen=True):
    person: Id

    @property
    def id(self) -> int:
        return self.person


class Persona(_AboutPerson, frozen=True, tag="persona"):
    """An erased name is "", and no older or newer copy brings it back."""

    name: Annotated[str, Meta(max_length=MAX_NAME)]
    portrait: Portrait | None

    @property
    def rank(self) -> tuple[int, ...]:
        return not self.name, self.counter


class Role(_AboutPerson, frozen=True, tag="role"):
    """A "newcomer" came in by the link, and is a member like any other once `Welcomed`."""

    role: Literal["newcomer", "member", "organiser", "removed"]


class Welcomed(_AboutPerson, frozen=True, tag="welcomed"):
    """A member's page was open and awake to see this newcomer."""


class Merged(_AboutPerson, frozen=True, tag="merged"):
    """The person is a duplicate of another. Merging them `into` themselves undoes it."""

    into: Id


class Browser(Fact, frozen=True, tag="browser"):
    """A browser that speaks for a person, or for nobody (0) once it has been signed out."""

    key: Word
    person: Id
    vouched_by: Id
    at: Time

    @property
    def id(self) -> str:
        return self.key


class TeamName(Fact, frozen=True, tag="team-name"):
    team: People
    name: Title

    @property
    def id(self) -> tuple[int, ...]:
        return self.team


class Night(Fact, frozen=True, tag="night"):
    """Nights are in the order of `at`, which is after that of every night known when it began."""

    night: Id
    at: Time
    ended: bool = False

    @property
    def id(self) -> int:
        return self.night


class Lineup(_Current, frozen=True, tag="lineup"):
    """The latest night's fixed pairs, and those who asked not to be dealt in."""

    night: Id
    pairs: Teams = ()
    resting: tuple[Id, ...] = ()


class DealtTable(Struct, frozen=True, array_like=True):
    table: Word
    number: Number
    sides: tuple[People, People]
    queue: Teams


class Dealt(_Current, frozen=True, tag="dealt"):
    """The latest night's tables."""

    night: Id
    tables: tuple[DealtTable, ...]


class SeasonClosed(Fact, frozen=True, tag="season-closed"):
    """Nights from `at` on belong to the next season. If it was closed twice, the first stands."""

    season: Number
    at: Time

    @property
    def id(self) -> int:
        return self.season

    @property
    def rank(self) -> tuple[int, ...]:
        return (-self.at,)


class Game(Fact, frozen=True, tag="game"):
    """A match to twelve, the `number`th of its night. 0 in `sides` is a computer or a visitor.

    `meeting` is its fixture in a tournament, if any. A game of real cards has a `reporter`, and
    unless that is an organiser, is "pending" until it is "confirmed" or "dropped". One from a table
    has an `ending` instead: the epoch and the counter of the table's own `MatchEnded`.
    """

    game: Word
    night: Id
    number: Number
    at: Time
    sides: tuple[People, People]
    score: tuple[Points, Points]
    meeting: Word = ""
    reporter: Id = 0
    status: Literal["counted", "pending", "confirmed", "dropped"] = "counted"
    ending: tuple[int, int] | None = None

    @property
    def id(self) -> str:
        return self.game

    @property
    def rank(self) -> tuple[int, ...]:
        """As at the table, a match's first ending stands. So does a report that was confirmed."""
        if self.ending:
            return -self.ending[0], -self.ending[1], -self.counter
        return self.status == "confirmed", self.counter


class Ruling(Fact, frozen=True, tag="ruling"):
    """An organiser's correction of a game. With no `score`, the game is void."""

    game: Word
    by: Id
    score: tuple[Points, Points] | None

    @property
    def id(self) -> str:
        return self.game


class SignUp(_Current, frozen=True, tag="sign-up"):
    """Those who have entered the next tournament, in sides of `size`. With 0, none is open."""

    size: Literal[0, 1, 2, 3]
    teams: Teams = ()


class Drawn(Fact, frozen=True, tag="tournament"):
    """A tournament's start. Its plan's entrants are the indexes of `teams`."""

    tournament: Id
    night: Id
    number: Number
    name: Title
    teams: Annotated[tuple[People, ...], Meta(max_length=MAX_ENTRANTS)]
    plan: Plan
    real_cards: bool
    cancelled: bool = False

    @property
    def id(self) -> int:
        return self.tournament


class Walkover(Fact, frozen=True, tag="walkover"):
    meeting: Word
    absent: Annotated[tuple[Literal[0, 1], ...], Meta(max_length=2)]

    @property
    def id(self) -> str:
        return self.meeting


class Withdrawal(Fact, frozen=True, tag="withdrawal"):
    tournament: Id
    entrant: Annotated[int, Meta(ge=0, lt=MAX_ENTRANTS)]
    after_pools: bool
    withdrawn: bool = True

    @property
    def id(self) -> tuple[int, int]:
        return self.tournament, self.entrant


ABOUT_PEOPLE: Final = (Persona, Role, Welcomed, Merged, Browser, TeamName)
# These mean something only on the server, and on the night, where they were made.
LOCAL: Final = (Browser, Lineup, Dealt, SignUp)
PORTABLE: Final = (
    *(Charter, HouseRules, Persona, Role, Welcomed, Merged, TeamName, Night, SeasonClosed),
    *(Game, Ruling, Drawn, Walkover, Withdrawal),
)
KINDS: Final = (*PORTABLE, *LOCAL)


def is_final(score: tuple[int, int]) -> bool:
    return score.count(GOAL) == 1
