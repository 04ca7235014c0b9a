"""Tables that are set from outside, with their people already known. See `Booking`."""

from collections.abc import Mapping

from engine.rules import Score
from truco.ledger.facts import Ledger
from truco.ledger.people import Joined, Membership, Named
from truco.tables.handlers import places
from truco.tables.live.room import Room
from truco.tables.registry import Registry
from truco.tables.runner import Runner
from truco.tables.setup import Setup
from truco.tables.state import seating
from truco.tables.state.match import Player, new_match_id
from truco.tables.state.stamp import Stamp
from truco.tables.state.table import Booking, Chair, Series, Table
from truco.tables.storage.snapshot import Snapshot


def open_table(
    registry: Registry,
    table_id: str,
    booking: Booking,
    setup: Setup,
    guests: Mapping[int, str],
    chairs: list[int | None],
    games: Score,
    address: str,
) -> Runner:
    """`guests` gives names. Those with no chair queue, in order.

    `games` is how a best of three stands. Any copy of this table that a browser brings has got
    further, and so takes over. Raises `TooManyTablesError`.
    """
    ledger = Ledger(table_id)
    for person, name in guests.items():
        _add(ledger, person, name)
    seats: list[Chair] = [*chairs]
    table = Table(
        table_id, "", False, setup, next(iter(guests)), seats, locked=True, booking=booking
    )
    table.queue = [person for person in guests if person not in chairs]
    seating.fill_chairs(table)
    if any(games):
        players = [Player(person, setup.level) for person in chairs]
        table.series = Series(games, players, new_match_id(registry.rng))
    runner = registry.open(Snapshot(Stamp(), table), ledger, address, revived=False)
    registry.release(runner)
    return runner


def _add(ledger: Ledger, person: int, name: str) -> None:
    ledger.add(Joined, person)
    ledger.add(Named, person, name)


def has_place_for(room: Room, person: int) -> bool:
    if room.table.booking and room.table.booking.fixed:
        return person in room.roster.people
    return person in room.roster.members or len(room.roster.members) < places.MAX_PEOPLE


def seat(room: Room, person: int, name: str, key: str) -> None:
    """Whoever booked the table vouches for this browser."""
    if person not in room.roster.people:
        _add(room.ledger, person, name)
    if room.roster.member_with(key) != person:
        others = tuple(each for each in room.roster.people[person].keys if each != key)
        places.move_place(room, person, (*others, key))


def update(room: Room, person: int, name: str, *, gone: bool) -> None:
    if room.roster.people[person].name != name:
        room.ledger.add(Named, person, name)
    if gone:
        excuse(room, person)


def excuse(room: Room, person: int) -> None:
    if person in room.roster.members:
        room.ledger.add(Membership, person, "left")
