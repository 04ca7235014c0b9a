"""Who sits where, who waits, and who comes on after a match."""

import unicodedata
from random import Random
from typing import Final

from engine.ai.levels.level import Level
from engine.rules import Seat, Side, seats_of
from truco.tables.notices import DeniedError, Notice
from truco.tables.setup import Setup
from truco.tables.state.match import Match, Player, new_match
from truco.tables.state.table import Chair, Person, Table

MAX_NAME: Final = 20
MAX_PEOPLE: Final = 32
STAND_IN_LEVEL: Final = Level.MASTER
_DIRECTION_OVERRIDES: Final = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def nickname(table: Table, typed: str, person: int | None) -> str:
    """The name as typed, less stray spaces and what would reorder the text around it."""
    words = " ".join(unicodedata.normalize("NFC", typed).split())
    name = "".join(
        each
        for each in words
        if unicodedata.category(each) != "Cc" and each not in _DIRECTION_OVERRIDES
    ).strip()
    if len(name) > MAX_NAME or all(unicodedata.category(each)[0] in "CMZ" for each in name):
        raise DeniedError(Notice.BAD_NAME)
    others = (table.people[number].name for number in table.members if number != person)
    if name.casefold() in map(str.casefold, others):
        raise DeniedError(Notice.NAME_TAKEN)
    return name


def admit(table: Table, key: str, name: str) -> None:
    if table.locked:
        raise DeniedError(Notice.LOCKED)
    if len(table.members) >= MAX_PEOPLE:
        raise DeniedError(Notice.FULL)
    if len(table.people) >= MAX_PEOPLE:
        del table.people[min(table.people.keys() - table.members)]
    person, table.joined = table.joined, table.joined + 1
    table.people[person] = Person(key, name)
    line_up(table, person)


def line_up(table: Table, person: int) -> None:
    """Into the first free chair, or else the queue."""
    if person in table.chairs or person in table.queue:
        return
    table.queue.append(person)
    fill_chairs(table)


def stand_up(table: Table, person: int) -> None:
    table.chairs = [None if chair == person else chair for chair in table.chairs]
    table.queue = [waiting for waiting in table.queue if waiting != person]


def dismiss(table: Table, person: int) -> None:
    """A computer finishes their match. Whoever has played stays in the standings."""
    stand_up(table, person)
    fill_chairs(table)
    if table.match and (seat := table.match.seat_of(person)) is not None:
        table.match.players[seat] = Player(None, STAND_IN_LEVEL)
    leaver = table.people[person]
    leaver.key, leaver.results = None, []
    if not leaver.won + leaver.lost:
        del table.people[person]


def assign(table: Table, seat: Seat, chair: Chair) -> None:
    """Two seated people swap. Anyone else who loses a chair goes to the next free one, or waits."""
    before = table.chairs[seat]
    if isinstance(chair, int) and chair in table.chairs:
        table.chairs[table.chairs.index(chair)] = before
        table.chairs[seat] = chair
        return
    if isinstance(chair, int):
        stand_up(table, chair)
    table.chairs[seat] = chair
    if isinstance(before, int) and chair is not None:
        line_up(table, before)


def set_up(table: Table, setup: Setup) -> None:
    seats = setup.rules.seats
    table.queue[:0] = [chair for chair in table.chairs[seats:] if isinstance(chair, int)]
    table.chairs = (table.chairs + [None] * seats)[:seats]
    table.setup = setup
    fill_chairs(table)


def fill_chairs(table: Table) -> None:
    """Follows whatever frees a chair, so that nobody waits beside a free one."""
    while table.queue and None in table.chairs:
        table.chairs[table.chairs.index(None)] = table.queue.pop(0)


def rotate(table: Table, match: Match, losers: Side) -> None:
    """The winners stay on. Those waiting take the losers' chairs, computers' first.

    Someone who was given a chair during the match hasn't had their turn, and keeps it.
    """
    seats = [
        seat
        for seat in seats_of(table.setup.rules, losers)
        if not isinstance(chair := table.chairs[seat], int) or match.seat_of(chair) is not None
    ]
    seats_to_give = sorted(seats, key=lambda seat: isinstance(table.chairs[seat], int))
    for seat in seats_to_give[: len(table.queue)]:
        loser, table.chairs[seat] = table.chairs[seat], table.queue.pop(0)
        if isinstance(loser, int):
            table.queue.append(loser)


def start(table: Table, rng: Random) -> None:
    """The next game of a series keeps its players. Otherwise the chairs seat a new match."""
    last = table.match if table.in_series else None
    if last:
        players = [Player(each.person, each.level, each.stand_in) for each in last.players]
    elif any(isinstance(chair, int) for chair in table.chairs):
        players = [_player(table, chair) for chair in table.chairs]
    else:
        raise DeniedError(Notice.NOBODY_SEATED)
    table.match = new_match(table.setup.rules, players, rng)
    table.match.series = last.games if last else (0, 0)
    table.match.reveal = table.setup.reveal
    table.ended = False


def _player(table: Table, chair: Chair) -> Player:
    if isinstance(chair, int):
        return Player(chair, STAND_IN_LEVEL)
    return Player(None, chair or table.setup.level)
