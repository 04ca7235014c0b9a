"""A group's tables: which there should be, opening them, and keeping them up to date.

A table is opened only when someone goes to it. Its id follows from the group's facts, so after a
restart the group and the phones at the table mean the same one.
"""

import hashlib
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from engine.rules import Score
from truco.groups.live.filing import file_matches, note
from truco.groups.live.room import Caller, Counting, GroupRoom
from truco.groups.notices import Reason, RefusedError, require
from truco.groups.scoring.season import Team
from truco.groups.storage.facts import DealtTable
from truco.groups.tournaments.fixtures import Fixture
from truco.tables import booked
from truco.tables.registry import TooManyTablesError
from truco.tables.runner import Runner
from truco.tables.state.table import Booking, key_of

# A score counter that has been left alone for this long is no longer shown.
COUNTING_SECONDS: Final = 20 * 60


class GroupTable(Struct, frozen=True):
    """One of the night's tables, which has a `number`, or the table of a tournament's `fixture`."""

    id: str
    sides: tuple[Team, Team]
    queue: tuple[Team, ...] = ()
    number: int = 0
    fixture: Fixture | None = None
    meeting: str = ""

    @property
    def people(self) -> list[int]:
        return [person for team in (*self.sides, *self.queue) for person in team if person]


def table_id(room: GroupRoom, name: str) -> str:
    return hashlib.sha256(f"{room.group.id} {name}".encode()).hexdigest()[:24]


def tables(room: GroupRoom) -> dict[str, GroupTable]:
    """The night's tables as they are seated now, and then the fixtures that can be played."""
    found = [night_table(room, each) for each in sorted(room.dealt, key=lambda each: each.number)]
    if cup := room.group.running_tournament:
        for fixture in cup.ready:
            name, sides = cup.table_name(fixture), cup.sides(fixture)
            found.append(
                GroupTable(table_id(room, name), sides, (), 0, fixture, cup.meeting(fixture))
            )
    return {each.id: each for each in found}


def night_table(room: GroupRoom, dealt: DealtTable) -> GroupTable:
    us, them, queue = *dealt.sides, dealt.queue
    if runner := room.tables.by_id(dealt.table):
        table = runner.room.table
        chairs = [chair if isinstance(chair, int) else 0 for chair in table.chairs]
        us, them, queue = tuple(chairs[::2]), tuple(chairs[1::2]), tuple((p,) for p in table.queue)
    team = room.group.members.team
    return GroupTable(dealt.table, (team(us), team(them)), (*map(team, queue),), dealt.number)


def in_play(room: GroupRoom, table: str) -> bool:
    """Whether people are at the table, in the middle of a match or of a best of three."""
    runner = room.tables.by_id(table)
    if not runner or not runner.room.present():
        return False
    return bool(runner.room.table.live_match or runner.room.table.series)


def counted(room: GroupRoom) -> list[Counting]:
    """The matches of real cards that are under way."""
    cup = room.group.running_tournament
    meetings = {"", *([cup.meeting(each) for each in cup.ready] if cup else ())}
    recent = [each for each in room.counting.values() if room.now - each.at < COUNTING_SECONDS]
    return [each for each in recent if each.meeting in meetings]


def at_real_cards(room: GroupRoom) -> set[int]:
    """A counter at 0-0 may only have been left open."""
    begun = [each for each in counted(room) if each.scorecard.games != [(0, 0)]]
    return {person for each in begun for side in each.sides for person in side}


def runner_for(room: GroupRoom, table: GroupTable, address: str) -> Runner:
    if runner := room.tables.by_id(table.id):
        return runner
    require(table.fixture or room.has_room(), Reason.FULL)
    setup, games = room.group.setup, (0, 0)
    size = len(table.sides[0]) if table.fixture else setup.rules.seats // 2
    if table.fixture:
        games = table.fixture.games_won
        rules = replace(setup.rules, seats=2 * size)
        setup = replace(setup, rules=rules, best_of=table.fixture.best_of)
    us, them = ([*side[:size], *[0] * (size - len(side))] for side in table.sides)
    chairs = [person or None for facing in zip(us, them, strict=True) for person in facing]
    noted = note(room.night_id(), table.meeting)
    booking = Booking(room.group.id, noted, fixed=bool(table.fixture), pairs=room.lineup.pairs)
    guests = {person: _name(room, person) for person in table.people}
    require(guests)
    try:
        return booked.open_table(
            room.tables, table.id, booking, setup, guests, chairs, games, address
        )
    except TooManyTablesError:
        raise RefusedError(Reason.SERVER_FULL) from None


def _name(room: GroupRoom, person: int) -> str:
    return room.group.members.personas[person].name


def seat(room: GroupRoom, caller: Caller, runner: Runner) -> None:
    """Gives the caller's browser its person's place at the table, or a new place."""
    person, table = room.person(caller), runner.room
    members = room.group.members
    known = next((each for each in table.roster.people if members.same(each) == person), person)
    require(booked.has_place_for(table, known), Reason.TABLE_FULL)
    booked.seat(table, known, _name(room, person), key_of(table.table.id, caller.token))
    room.stirred.add(runner)


def keep_up(room: GroupRoom, runner: Runner) -> None:
    """Takes in a table's finished matches, and tells it the group's names and fixed pairs."""
    table, booking, members = runner.room, runner.room.table.booking, room.group.members
    if not booking or booking.by != room.group.id:
        return
    file_matches(room, table.ledger, booking)
    version = table.ledger.version
    for person in table.roster.people:
        if same := members.same(person):
            booked.update(table, person, _name(room, same), gone=same not in members.active)
    pairs = room.lineup.pairs
    if table.ledger.version != version or (booking.pairs != pairs and not booking.fixed):
        table.table.booking = replace(booking, pairs=pairs)
        room.stirred.add(runner)


def score_at(runner: Runner) -> tuple[Score, Score] | None:
    """The points and the games of the match on a table."""
    match = runner.room.table.match
    return (match.hand.score_after, match.games) if match else None
