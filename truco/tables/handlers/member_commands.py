"""The commands that anyone at a table may give."""

from typing import Final

from engine.actions import CONCEDE, UNSEEN_COVER, MalformedError, parse_action
from engine.rules import Seat
from truco.tables import commands
from truco.tables.live import play
from truco.tables.live.room import REVIVAL_GRACE, Room, Shouted
from truco.tables.notices import DeniedError, Notice
from truco.tables.state import seating
from truco.tables.state.match import Match

SHOUT_GAP: Final = 1.0
MAX_CLAIMS: Final = 8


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


def rest(room: Room, person: int, command: commands.Rest) -> None:
    if room.table.match:
        raise DeniedError(Notice.NOT_NOW)
    if command.resting:
        seating.stand_up(room.table, person)
    else:
        seating.line_up(room.table, person)
    seating.fill_chairs(room.table)


def leave(room: Room, person: int, command: commands.Leave) -> None:
    seating.dismiss(room.table, person)


def shout(room: Room, person: int, command: commands.Shout) -> None:
    _, seat = seated(room, person)
    if seat not in room.shouts or room.now >= room.shouts[seat].at + SHOUT_GAP:
        room.shouts[seat] = Shouted(command.phrase, room.next_serial(), room.now)


def stand_in(room: Room, person: int, command: commands.StandIn) -> None:
    due = room.replaceable_at().get(command.person)
    if due is None or room.now < due:
        raise DeniedError(Notice.STILL_HERE)
    match, seat = seated(room, command.person)
    match.players[seat].stand_in = True


def take_back(room: Room, person: int, command: commands.TakeBack) -> None:
    room.returning.add(room.table.people[person].key or "")


def go_on(room: Room, person: int, command: commands.GoOn) -> None:
    """Those who aren't back may have seen further, so the hand in play is dealt again."""
    missing = room.awaited()
    if not missing or room.now < room.opened + REVIVAL_GRACE:
        raise DeniedError(Notice.STALE)
    if match := room.table.live_match:
        for player in match.players:
            player.stand_in |= player.person in missing
        if not match.hand.outcome:
            play.deal_again(room, match)
            room.tell_all(Notice.WENT_ON)
    room.commit(after_epoch=room.stamp.epoch)


def sit(room: Room, key: str, command: commands.Sit) -> None:
    table = room.table
    person = table.person_with(key)
    name = seating.nickname(table, command.nickname, person)
    if person is None:
        seating.admit(table, key, name)
    else:
        table.people[person].name = name


def claim(room: Room, key: str, command: commands.Claim) -> None:
    if room.table.person_with(key) is not None or command.person not in claimable(room):
        raise DeniedError(Notice.STILL_HERE)
    others = {number: each for number, each in room.claims.items() if each[0] != key}
    if len(others) >= MAX_CLAIMS:
        raise DeniedError(Notice.BUSY)
    room.claims = others | {room.next_serial(): (key, command.person)}


def claimable(room: Room) -> list[int]:
    present = room.present()
    return [person for person in room.table.members if person not in present]
