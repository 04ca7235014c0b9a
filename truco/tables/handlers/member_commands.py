"""The commands that any member of a table may give."""

from engine.actions import CONCEDE, UNSEEN_COVER, MalformedError, parse_action
from engine.rules import Seat
from truco.ledger.people import Membership
from truco.tables import commands
from truco.tables.live import play, revival
from truco.tables.live.room import Room
from truco.tables.notices import DeniedError, Notice
from truco.tables.state import seating
from truco.tables.state.match import Match


def seated(room: Room, person: int) -> tuple[Match, Seat]:
    match = room.table.match
    if not match or (seat := match.seat_of(person)) is None:
        raise DeniedError(Notice.NOT_SEATED)
    return match, seat


def act(room: Room, person: int, command: commands.Act) -> None:
    match, seat = seated(room, person)
    if not match.players[seat].human:
        raise DeniedError(Notice.NOT_NOW)
    try:
        action = parse_action(command.action)
    except MalformedError:
        raise DeniedError(Notice.MALFORMED) from None
    if action == UNSEEN_COVER:
        raise DeniedError(Notice.MALFORMED)
    if action == CONCEDE:
        play.concede(room, match, seat)
    else:
        play.move(room, match, seat, action)
    room.paused = False


def play_on(room: Room, person: int, command: commands.PlayOn) -> None:
    match, seat = seated(room, person)
    if seat in match.humans(match.hand.turn % 2):
        room.moment.conceding.clear()


def hint(room: Room, person: int, command: commands.Hint) -> None:
    """Only allows and notes it: the hint itself is for one browser, not for the table."""
    match, seat = seated(room, person)
    if not may_hint(room, match, seat):
        raise DeniedError(Notice.NO_HINTS if match.shared else Notice.NOT_NOW)
    match.hints = True


def may_hint(room: Room, match: Match, seat: Seat) -> bool:
    choosing = match.players[seat].human and seat in room.deciding()
    return choosing and not match.shared and not match.hand.deal.blind


def pause(room: Room, person: int, command: commands.Pause) -> None:
    if not room.table.solo:
        raise DeniedError(Notice.NOT_NOW)
    room.paused = command.paused
    room.moment.since = room.now


def rest(room: Room, person: int, command: commands.Rest) -> None:
    """It is about the next match, so anyone can ask at any time."""
    (seating.rest if command.resting else seating.line_up)(room.table, person)


def leave(room: Room, person: int, command: commands.Leave) -> None:
    room.tell_all(Notice.SOMEONE_LEFT, person, but=room.roster.people[person].key)
    room.ledger.add(Membership, person, "left")


def stand_in(room: Room, person: int, command: commands.StandIn) -> None:
    due = room.replaceable_at().get(command.person)
    if due is None or room.now < due:
        raise DeniedError(Notice.STILL_HERE)
    if person not in room.trusted():
        raise DeniedError(Notice.NOT_MET)
    match, seat = seated(room, command.person)
    match.players[seat].stand_in = True


def take_back(room: Room, person: int, command: commands.TakeBack) -> None:
    room.returning.add(room.roster.people[person].key or "")


def go_on(room: Room, person: int, command: commands.GoOn) -> None:
    if not room.revival or room.now < room.revival.may_go_on_at:
        raise DeniedError(Notice.STALE)
    revival.conclude(room)
