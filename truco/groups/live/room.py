"""A group in the server's memory: who is looking at it now, and what its ledger need not keep."""

from dataclasses import dataclass, field
from random import Random
from typing import Final

from msgspec import Struct

from truco.groups.limits import MAX_MATCHES, MAX_PAGES, MAX_STORED
from truco.groups.scoring.scorecard import Scorecard
from truco.groups.scoring.season import Team
from truco.groups.state.group import Group
from truco.groups.state.rankings import Rankings
from truco.groups.storage.facts import Browser, Dealt, DealtTable, Game, Lineup, Night, SignUp
from truco.ledger.facts import Ledger
from truco.ledger.pages import Binder
from truco.portraits import Portrait
from truco.tables.registry import Registry
from truco.tables.runner import Runner

# A phone that has gone to sleep in a pocket still counts as here for this long.
HERE_SECONDS: Final = 30 * 60


@dataclass(eq=False)
class Caller:
    """One browser tab. `table` is the id of the table whose page it is on, if any.

    The `founder` is the browser that made the group, or imported it. `going_to` is the id of a
    table that it has asked to be taken to, and `spent` has those that it need keep no longer.
    """

    token: str
    key: str
    address: str
    tv: bool = False
    table: str = ""
    founder: bool = False
    declined: bool = False
    going_to: str = ""
    spent: list[str] = field(default_factory=list)

    def __repr__(self) -> str:
        return "<Caller>"


class Knock(Struct, frozen=True):
    """A browser waits to be vouched for: as a `person`, or with 0 as a new member."""

    key: str
    person: int
    name: str = ""
    portrait: Portrait | None = None


class Counting(Struct, frozen=True):
    """A match of real cards that is under way."""

    id: str
    sides: tuple[Team, Team]
    scorecard: Scorecard
    meeting: str
    at: float


class GroupRoom:
    """It reads no clock: whoever drives it sets `now`. `counting` is by the key of the browser
    that keeps the score.

    The group has changed the `stirred` tables, whose screens are yet to be brought up to date.
    `delivered` is the latest version of the ledger that a member's browser has been sent.
    """

    def __init__(self, ledger: Ledger, binder: Binder, tables: Registry, rng: Random) -> None:
        self.ledger = ledger
        self.group = Group(ledger)
        self.rankings = Rankings(self.group)
        self.binder = binder
        self.tables = tables
        self.rng = rng
        self.now = 0.0
        self.delivered = 0
        self.callers: list[Caller] = []
        self.knocks: dict[int, Knock] = {}
        self.counting: dict[str, Counting] = {}
        self.seen: dict[int, float] = {}
        self.stirred: set[Runner] = set()

    def new_id(self) -> int:
        return self.rng.randrange(1, 2**28)

    def person(self, caller: Caller) -> int:
        return self.group.members.member_with(caller.key)

    def online(self) -> set[int]:
        """A TV that a member has left on is not that member."""
        return {self.person(caller) for caller in self.callers if not caller.tv} - {0}

    def here(self) -> list[int]:
        recent = self.online() | {p for p, at in self.seen.items() if self.now - at < HERE_SECONDS}
        return [person for person in self.group.members.active if person in recent]

    def leaders(self) -> set[int]:
        """Who may run the night: the organisers, or any member while none of them is online."""
        members = self.group.members
        return members.organisers if members.organisers & self.online() else members.trusted

    def in_hand(self) -> dict[int, str]:
        """The browser on which each person who is online would play: their newest."""
        browsers = [self.ledger.get(Browser, each.key) for each in self.callers if not each.tv]
        ordered = sorted(filter(None, browsers), key=lambda browser: browser.counter)
        return {self.group.members.same(each.person): each.key for each in ordered}

    @property
    def tonight(self) -> Night | None:
        return self.group.tonight(self.now)

    def next_turning_point(self) -> int:
        """The time for a new night or a season's end: after all others, whatever the clock says."""
        return max(int(self.now), max(self.group.turning_points(), default=0) + 1)

    def begin_night(self) -> Night:
        return self.ledger.add(Night, self.new_id(), self.next_turning_point())

    def replace(self, kind: type[Lineup | Dealt | SignUp], *values: object) -> None:
        old: Lineup | Dealt | SignUp | None = self.ledger.get(kind, None)
        self.ledger.add(kind, max(int(self.now), old.at if old else 0), *values)

    def night_id(self) -> int:
        """Tonight's id. Whatever needs a night begins one, if none is going on."""
        return (self.tonight or self.begin_night()).night

    @property
    def lineup(self) -> Lineup:
        lineup, night = self.ledger.get(Lineup, None), self.tonight
        return lineup if lineup and night and lineup.night == night.night else Lineup(0, 0, 0)

    @property
    def dealt(self) -> tuple[DealtTable, ...]:
        dealt, night = self.ledger.get(Dealt, None), self.tonight
        return dealt.tables if dealt and night and dealt.night == night.night else ()

    def skills(self) -> dict[int, float]:
        while not (season := self.rankings.ready(self.group.season)):
            self.rankings.work()
        return {person: season.skill(person) for person in self.group.members.active}

    def stored(self) -> int:
        """How many characters the group takes of each member's storage."""
        pages = (self.binder.page(self.ledger, number) for number in self.ledger.page_versions)
        return sum(len(page.sealed) for page in pages)

    def fullness(self) -> float:
        """From 0 for an empty group, to 1 for one that takes all the storage that it may."""
        return max(self.stored() / MAX_STORED, len(self.ledger.page_versions) / MAX_PAGES)

    def has_room(self, matches: int = 1) -> bool:
        return self.ledger.count(Game) + matches <= MAX_MATCHES and self.fullness() < 1
