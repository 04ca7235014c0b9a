"""What can be asked of a group. On the wire, `do` names the command."""

from typing import Annotated, Literal

from msgspec import Meta

from truco.groups.scoring.scorecard import Points, Scorecard
from truco.groups.storage.facts import Id, People, Word
from truco.groups.tournaments.plan import EVERY_ROUND, Format
from truco.portraits import Portrait
from truco.tables.commands import Choices, Command, Text

Many = Annotated[list[int], Meta(max_length=200)]


class Enrol(Command, frozen=True):
    """Joins the group. With a name that a member has, it asks to be that member."""

    nickname: Text
    portrait: Portrait | None = None


class Claim(Command, frozen=True):
    """Asks to be a member. With 0, takes the request back."""

    person: Id


class Vouch(Command, frozen=True):
    claims: Many
    agreed: bool


class Welcome(Command, frozen=True):
    """A page's answer to hearing of newcomers, which shows that it was awake to see them."""

    people: Many


class AddMember(Command, frozen=True):
    """For someone with no phone, or none at hand."""

    nickname: Text


class Rename(Command, frozen=True):
    person: Id
    nickname: Text
    portrait: Portrait | None = None


class SetRole(Command, frozen=True):
    person: Id
    role: Literal["member", "organiser", "removed"]


class Merge(Command, frozen=True):
    person: Id
    into: Id


class Erase(Command, frozen=True):
    person: Id


class SignOutOthers(Command, frozen=True):
    """Signs out a person's browsers, except the one that asks."""

    person: Id


class NameTeam(Command, frozen=True):
    team: People
    name: Text


class SetCharter(Command, frozen=True):
    name: Text
    locked: bool = False


class SetRules(Command, frozen=True):
    choices: Choices


class NewNight(Command, frozen=True):
    """`after` is the latest night that the sender knew of, so that two taps start one."""

    after: Id


class EndNight(Command, frozen=True):
    night: Id


class Pair(Command, frozen=True):
    """Fixes a pair for the night. With one person, parts theirs."""

    people: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=2)]


class Rest(Command, frozen=True):
    person: Id
    resting: bool


class Deal(Command, frozen=True):
    """`after` is the counter of the last deal that the sender knew of."""

    after: int
    partners: Literal["drawn", "balanced"] = "drawn"
    left_over: Literal["computers", "queue"] = "computers"


class Go(Command, frozen=True):
    """Goes to one of the group's tables, to play there or to watch."""

    table: Word
    watch: bool = False


class Count(Command, frozen=True):
    """How a match of real cards stands, from the score counter. Each finished game is reported.

    `after` is how many games its `meeting` had when the count began, so that two people who
    report the same game don't make it two.
    """

    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9+/]{8}\Z")]
    sides: tuple[People, People]
    scorecard: Scorecard
    meeting: Word = ""
    after: int = 0


class StopCounting(Command, frozen=True):
    """Takes an unfinished match of real cards off the group's page."""

    id: Word


class HandIn(Command, frozen=True):
    """A browser's copy of one of the group's tables, for any result that the group has missed."""

    snapshot: str
    pages: Annotated[list[str], Meta(max_length=8)]


class Confirm(Command, frozen=True):
    """`counter` is that of the report that was seen, which may have changed since."""

    game: Word
    counter: int
    agreed: bool


class Correct(Command, frozen=True):
    game: Word
    score: tuple[Points, Points] | None = None
    sure: Text = ""


class CloseSeason(Command, frozen=True):
    season: int


class OpenSignUp(Command, frozen=True):
    size: Literal[0, 1, 2, 3]


class EnterTeam(Command, frozen=True):
    team: People
    name: Text = ""


class DropTeam(Command, frozen=True):
    team: People


class EnterEveryone(Command, frozen=True):
    """Makes sides of all who are here and haven't entered."""

    partners: Literal["drawn", "balanced"] = "drawn"


class StartTournament(Command, frozen=True):
    name: Text = ""
    format: Format = "knockout"
    long_rounds: Annotated[int, Meta(ge=0, le=EVERY_ROUND)] = 0
    third_place: bool = True
    real_cards: bool = False


class AwardWalkover(Command, frozen=True):
    """With nobody `absent`, takes a walkover back."""

    meeting: Word
    absent: Annotated[tuple[Literal[0, 1], ...], Meta(max_length=2)]
    sure: Text = ""


class Withdraw(Command, frozen=True):
    tournament: Id
    entrant: int
    withdrawn: bool = True
    sure: Text = ""


class CancelTournament(Command, frozen=True):
    tournament: Id
