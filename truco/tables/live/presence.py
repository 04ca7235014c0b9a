"""People come and go."""

from engine.ai.habits.counts import Habits
from truco.ledger.people import Met
from truco.tables.live import revival
from truco.tables.live.revival import Brought
from truco.tables.live.room import Room, Visitor
from truco.tables.notices import Notice


def join(
    room: Room, visitor: Visitor, brought: Brought, habits: Habits, portrait: str = ""
) -> None:
    was_running, key = room.running(), visitor.key
    if key:
        revival.take_in(room, key, brought)
        if notice := _news_for(room, key, brought):
            visitor.notices.append((notice, None))
        room.habits[key] = habits
        room.talk.greet(key, portrait, room.now)
        room.paused = False
        room.returning.add(key)
        note_awake(room, key)
    room.visitors.append(visitor)
    if not was_running:
        room.moment.since = room.now


def _news_for(room: Room, key: str, brought: Brought) -> Notice | None:
    person = room.roster.holder_of(key)
    if person is None:
        return None if room.roster.replaced_as(key) is None else Notice.REPLACED
    if room.roster.people[person].status == "removed":
        return Notice.REMOVED
    if brought.snapshot and revival.missed_a_new_deal(room, brought.snapshot):
        return Notice.WENT_ON_WITHOUT_YOU
    return None


def part(room: Room, visitor: Visitor) -> None:
    room.visitors.remove(visitor)
    room.paused = False
    key = visitor.key
    if key and all(other.key != key for other in room.visitors):
        del room.habits[key]
        room.returning.discard(key)
        room.left_at[key] = room.now
        member_with = room.roster.member_with
        room.left_at = {k: at for k, at in room.left_at.items() if member_with(k) is not None}
        if member_with(key) is None:
            room.talk.portraits.pop(key, None)


def unmet(room: Room, person: int) -> tuple[int, ...]:
    """The members whom this one hasn't been seen to be awake with."""
    met = room.roster.people[person].met
    return tuple([each for each in room.roster.members if each != person and each not in met])


def note_awake(room: Room, key: str | None) -> None:
    """A member's browser has spoken. An open socket isn't enough: a dead phone's lingers."""
    if (person := room.roster.member_with(key)) is None:
        return
    if room.claims:
        room.claims = {n: claim for n, claim in room.claims.items() if claim.person != person}
    if others := unmet(room, person):
        room.ledger.add(Met, person, others)


def welcome_back(room: Room) -> None:
    """Whoever has returned takes their seat back from its stand-in."""
    match = room.table.match
    while room.returning:
        person = room.roster.member_with(room.returning.pop())
        for player in room.table.series.players if room.table.series else ():
            player.stand_in &= player.person != person
        if match and (seat := match.seat_of(person)) is not None and match.players[seat].stand_in:
            match.players[seat].stand_in = False
            if seat in room.deciding():
                room.moment.since = room.now


def pass_the_host(room: Room) -> None:
    """The role returns to the table's maker. While the host is away it passes to whoever joined
    first, among those who are trusted. Only once all of those have left may it go to anyone."""
    table, roster, heirs = room.table, room.roster, room.present()
    if roster.maker in heirs:
        heirs = {roster.maker} - {table.host}
    elif table.host in heirs or (
        table.host in roster.members and room.now < room.gone_at(table.host)
    ):
        return
    elif trusted := room.trusted().intersection(roster.members):
        heirs &= trusted
    if heirs:
        table.host = min(heirs, key=lambda person: roster.people[person].number)
        room.tell_all(Notice.NEW_HOST, table.host)
