"""The commands that only the host may give."""

from msgspec import ValidationError
from msgspec.structs import replace

from engine.ai.levels.level import Level
from truco.tables import commands
from truco.tables.live.room import Room
from truco.tables.notices import DeniedError, Notice
from truco.tables.setup import from_choices
from truco.tables.state import seating
from truco.tables.state.table import Chair


def start(room: Room, command: commands.Start) -> None:
    _between_matches(room)
    seating.start(room.table, room.rng)
    room.shouts.clear()


def open_lobby(room: Room, command: commands.OpenLobby) -> None:
    _between_matches(room)
    room.table.match, room.table.ended = None, False


def end_evening(room: Room, command: commands.EndEvening) -> None:
    _between_matches(room)
    room.table.match, room.table.ended = None, True


def configure(room: Room, command: commands.Configure) -> None:
    _in_lobby(room)
    try:
        setup = from_choices(command.choices)
    except ValidationError:
        raise DeniedError(Notice.MALFORMED) from None
    seating.set_up(room.table, setup)


def set_pace(room: Room, command: commands.SetPace) -> None:
    room.table.setup = replace(room.table.setup, pace=command.pace)


def assign(room: Room, command: commands.Assign) -> None:
    _in_lobby(room)
    table = room.table
    chairs: dict[str, Chair] = {str(chair): chair for chair in (*table.members, *Level)}
    if command.seat not in range(len(table.chairs)) or command.chair not in (*chairs, ""):
        raise DeniedError(Notice.STALE)
    seating.assign(table, command.seat, chairs.get(command.chair))
    seating.fill_chairs(table)


def remove(room: Room, command: commands.Remove) -> None:
    if command.person not in room.table.members:
        raise DeniedError(Notice.STALE)
    room.tell(room.table.people[command.person].key, Notice.REMOVED)
    seating.dismiss(room.table, command.person)


def lock(room: Room, command: commands.Lock) -> None:
    room.table.locked = command.locked


def answer_claim(room: Room, command: commands.AnswerClaim) -> None:
    """The newcomer sees no cards dealt so far, and the old token stops working."""
    if command.claim not in room.claims:
        raise DeniedError(Notice.STALE)
    key, person = room.claims.pop(command.claim)
    if not command.agreed:
        room.tell(key, Notice.CLAIM_DECLINED)
        return
    room.table.people[person].key = key
    match = room.table.match
    if match and (seat := match.seat_of(person)) is not None:
        player = match.players[seat]
        player.blindfolded, player.stand_in = True, False
        player.unseen_hands = len(match.hands.all())
    room.tell_all(Notice.SEAT_MOVED, person)


def _between_matches(room: Room) -> None:
    if room.table.live_match:
        raise DeniedError(Notice.NOT_NOW)


def _in_lobby(room: Room) -> None:
    if room.table.match:
        raise DeniedError(Notice.NOT_NOW)
