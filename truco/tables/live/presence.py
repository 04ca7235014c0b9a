"""People come and go, and bring snapshots with them."""

from engine.ai.habits.counts import Habits
from truco.tables.handlers.member_commands import claimable
from truco.tables.live.room import Room, Visitor
from truco.tables.notices import Notice
from truco.tables.state.table import MAKER
from truco.tables.storage.snapshot import Snapshot


def join(room: Room, visitor: Visitor, brought: Snapshot | None, habits: Habits) -> None:
    """`brought` is a snapshot of this table in which the visitor has a place."""
    was_running = room.running()
    if brought and brought.stamp > room.stamp:
        if room.provisional:
            brought.table.code = room.table.code
            room.adopt(brought)
        else:
            # The live table wins, so its snapshots must outrank the one brought.
            room.commit(after_epoch=brought.stamp.epoch)
    if brought and room.table.person_with(visitor.key) is None:
        visitor.notices.append((Notice.PLACE_GONE, None))
    elif brought and brought.stamp.epoch < room.stamp.epoch and brought.table.live_match:
        visitor.notices.append((Notice.WENT_ON_WITHOUT_YOU, None))
    room.visitors.append(visitor)
    if visitor.key:
        room.habits[visitor.key] = habits
        room.returning.add(visitor.key)
    if not was_running:
        room.moment.since = room.now


def part(room: Room, visitor: Visitor) -> None:
    room.visitors.remove(visitor)
    key = visitor.key
    if key and all(other.key != key for other in room.visitors):
        del room.habits[key]
        room.returning.discard(key)
        room.left_at[key] = room.now
        keys = {person.key for person in room.table.people.values()}
        room.left_at = {each: at for each, at in room.left_at.items() if each in keys}


def welcome_back(room: Room) -> None:
    """Whoever has returned takes their seat back from its stand-in."""
    match = room.table.match
    while room.returning:
        person = room.table.person_with(room.returning.pop())
        if match and (seat := match.seat_of(person)) is not None and match.players[seat].stand_in:
            match.players[seat].stand_in = False
            if seat in room.deciding():
                room.moment.since = room.now


def pass_the_host(room: Room) -> None:
    """The role returns to the table's maker. In mid-match it passes only to a player, or anyone
    with the code could walk in on sleeping phones and hand out their seats."""
    table, heirs = room.table, room.present()
    if MAKER in heirs:
        heirs = {MAKER} - {table.host}
    elif table.host in heirs or (
        table.host in table.members and room.now < room.gone_at(table.host)
    ):
        return
    elif (match := table.live_match) and (
        playing := {player.person for player in match.players if player.person is not None}
    ):
        heirs &= playing
    if heirs:
        table.host = min(heirs)
        room.tell_all(Notice.NEW_HOST, table.host)


def drop_dead_claims(room: Room) -> None:
    """A claim lasts while its maker is here without a place, and its seat's person is not."""
    if room.claims:
        away, here = claimable(room), {visitor.key for visitor in room.visitors}
        room.claims = {
            number: (key, person)
            for number, (key, person) in room.claims.items()
            if person in away and key in here and room.table.person_with(key) is None
        }
