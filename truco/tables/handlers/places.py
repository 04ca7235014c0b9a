"""Taking a place at the table: as a newcomer, on coming back, or from another browser."""

from typing import Final

from engine.rules import side_of
from truco.ledger import nicknames
from truco.ledger.people import Held, Membership, Named, enrol
from truco.ledger.standings import standings
from truco.tables import commands
from truco.tables.live.room import OpenClaim, Room
from truco.tables.notices import DeniedError, Notice

MAX_PEOPLE: Final = 32
MAX_CLAIMS: Final = 8
# Past this many facts, a table's people are fixed. An evening of 32 records about a thousand.
MAX_FACTS: Final = 5000


def sit(room: Room, key: str, command: commands.Sit) -> None:
    """Someone who types the name of a person at this table is probably that person."""
    roster, name = room.roster, nicknames.tidy(command.nickname)
    person, member = roster.holder_of(key), roster.member_with(key) is not None
    if person is None or name != roster.people[person].name or not name:
        if not nicknames.is_usable(name):
            raise DeniedError(Notice.BAD_NAME)
        if nicknames.is_reserved(name):
            raise DeniedError(Notice.NAME_RESERVED)
        if (namesake := _namesake(room, name, person)) is not None:
            if member or name.casefold() != roster.people[namesake].name.casefold():
                raise DeniedError(Notice.NAME_TAKEN)
            claim(room, key, commands.Claim(namesake))
            if namesake in room.present():
                room.tell(key, Notice.NAME_TAKEN)
            return
    _check_room_for(room, person if member or person == roster.maker else None)
    if person is None:
        person = enrol(room.ledger, key)
    _admit(room, person)
    if name != room.roster.people[person].name:
        room.ledger.add(Named, person, name)


def _namesake(room: Room, name: str, person: int | None) -> int | None:
    """Whoever else goes by this name, at the table or in its tally."""
    listed = [*room.roster.members, *[each for _, each, _ in room.ledger.view(standings)]]
    people = room.roster.people
    alike = (each for each in listed if nicknames.look_alike(name, people[each].name))
    return next((each for each in alike if each != person), None)


def _check_room_for(room: Room, insider: int | None) -> None:
    """The lock doesn't keep out an `insider`: a member, or the table's maker."""
    if room.ledger.counter >= MAX_FACTS:
        raise DeniedError(Notice.TABLE_SPENT)
    if insider is None and room.table.locked:
        raise DeniedError(Notice.LOCKED)
    if insider is None and len(room.roster.members) >= MAX_PEOPLE:
        raise DeniedError(Notice.FULL)


def _admit(room: Room, person: int) -> None:
    if person not in room.roster.members:
        room.ledger.add(Membership, person, "member")


def claim(room: Room, key: str, command: commands.Claim) -> None:
    """A browser that was replaced takes its place back at once. Any other needs vouching for."""
    roster, person = room.roster, command.person
    if roster.member_with(key) is not None or person not in roster.people:
        raise DeniedError(Notice.STALE)
    if roster.replaced_as(key) == person:
        keys = roster.people[person].keys
        move_place(room, person, keys[: keys.index(key) + 1])
        return
    _check_room_for(room, person if person in roster.members else None)
    others = _without(room, key)
    if len(others) >= MAX_CLAIMS:
        raise DeniedError(Notice.BUSY)
    room.claims = others | {room.next_serial(): OpenClaim(key, person)}


def cancel_claim(room: Room, key: str, command: commands.CancelClaim) -> None:
    room.claims = _without(room, key)


def _without(room: Room, key: str) -> dict[int, OpenClaim]:
    return {number: each for number, each in room.claims.items() if each.key != key}


def vouchers(room: Room, person: int) -> set[int]:
    """Who may agree, now, that a new browser is this person: those here who were there before.

    In mid-match an opponent has something to gain, so is asked only if nobody else can be.
    """
    present = room.present()
    if person in present or room.revival:
        return set()
    able = present & room.roster.people[person].met
    match = room.table.live_match
    if not match or (seat := match.seat_of(person)) is None:
        return able
    opponents = {each.person for each in match.players[1 - side_of(seat) :: 2]}
    return {each for each in able if each not in opponents} or able


def answer_claim(room: Room, person: int, command: commands.AnswerClaim) -> None:
    asked = room.claims.get(command.claim)
    if not asked:
        raise DeniedError(Notice.STALE)
    if person not in vouchers(room, asked.person):
        raise DeniedError(Notice.NOT_MET)
    del room.claims[command.claim]
    if command.agreed:
        move_place(room, asked.person, (*room.roster.people[asked.person].keys, asked.key))
    else:
        room.tell(asked.key, Notice.CLAIM_DECLINED)


def move_place(room: Room, person: int, keys: tuple[str, ...]) -> None:
    """The last of `keys` holds the place. It sees no cards that were dealt to another."""
    room.ledger.add(Held, person, keys)
    _admit(room, person)
    room.returning.add(keys[-1])
    room.tell_all(Notice.SEAT_MOVED, person)


def drop_dead_claims(room: Room) -> None:
    """A claim lasts while its browser is here without a place."""
    if room.claims:
        here = {visitor.key for visitor in room.visitors}
        room.claims = {
            number: each
            for number, each in room.claims.items()
            if each.key in here and room.roster.member_with(each.key) is None
        }
