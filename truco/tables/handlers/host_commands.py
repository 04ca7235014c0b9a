"""The commands that only the host may give."""

from typing import Final

from msgspec import ValidationError
from msgspec.structs import replace

from engine.ai.levels.level import Level
from truco.ledger.people import Membership
from truco.tables import commands
from truco.tables.live.room import Room
from truco.tables.notices import DeniedError, Notice
from truco.tables.setup import from_choices
from truco.tables.state import seating
from truco.tables.state.table import Chair

MAX_MATCHES: Final = 1000


def start(room: Room, command: commands.Start) -> None:
    _between_matches(room)
    if room.table.played >= MAX_MATCHES and not room.table.series:
        raise DeniedError(Notice.TABLE_SPENT)
    if room.table.fixed and room.table.match and not room.table.series:
        raise DeniedError(Notice.NOT_NOW)
    seating.start(room.table, room.roster, room.rng)
    room.talk.shouts.clear()


def open_lobby(room: Room, command: commands.OpenLobby) -> None:
    _between_matches(room)
    room.table.match, room.table.ended = None, False


def drop_series(room: Room, command: commands.DropSeries) -> None:
    """Its games stay in the tally."""
    if room.table.match:
        raise DeniedError(Notice.NOT_NOW)
    room.table.series = None


def end_evening(room: Room, command: commands.EndEvening) -> None:
    _between_matches(room)
    room.table.match, room.table.ended = None, True


def configure(room: Room, command: commands.Configure) -> None:
    _before_a_new_match(room)
    try:
        setup = from_choices(command.choices)
    except ValidationError:
        raise DeniedError(Notice.MALFORMED) from None
    seating.set_up(room.table, setup)


def set_pace(room: Room, command: commands.SetPace) -> None:
    room.table.setup = replace(room.table.setup, pace=command.pace)


def assign(room: Room, command: commands.Assign) -> None:
    _before_a_new_match(room)
    table = room.table
    chairs: dict[str, Chair] = {str(chair): chair for chair in (*room.roster.members, *Level)}
    if command.seat not in range(len(table.chairs)) or command.chair not in (*chairs, ""):
        raise DeniedError(Notice.STALE)
    seating.assign(table, command.seat, chairs.get(command.chair))


def remove(room: Room, command: commands.Remove) -> None:
    if command.person not in room.roster.members:
        raise DeniedError(Notice.STALE)
    key = room.roster.people[command.person].key
    room.tell(key, Notice.REMOVED)
    room.tell_all(Notice.SOMEONE_REMOVED, command.person, but=key)
    room.ledger.add(Membership, command.person, "removed")


def lock(room: Room, command: commands.Lock) -> None:
    room.table.locked = command.locked


def _between_matches(room: Room) -> None:
    if room.table.live_match:
        raise DeniedError(Notice.NOT_NOW)


def _before_a_new_match(room: Room) -> None:
    """In the lobby, and not between the games of a series, which keeps its seats and rules."""
    if room.table.match or room.table.series:
        raise DeniedError(Notice.NOT_NOW)
