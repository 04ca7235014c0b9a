"""Copies how a table's matches ended into its group's ledger."""

import base64
import hashlib

from truco.groups.live.room import GroupRoom
from truco.groups.state.group import NIGHT_SECONDS
from truco.groups.storage.facts import Game, Night
from truco.ledger.facts import Ledger
from truco.ledger.matches import History
from truco.tables.state.table import Booking


def note(night: int, meeting: str) -> str:
    """What a table carries for its group: the night that it was set for, and its fixture."""
    return f"{night} {meeting}"


def read_note(booking: Booking) -> tuple[int, str]:
    night, _, meeting = booking.note.partition(" ")
    return int(night), meeting


def file_matches(room: GroupRoom, table: Ledger, booking: Booking) -> None:
    """A table that went on from an old copy may end a match twice. Whichever ending the group
    hears of first, it is left with the one that stands at the table."""
    night, meeting = read_note(booking)
    previous = 0
    for ended in table.view(History).matches:
        if ended.winner is None:
            continue
        name, ending = short_id(ended.match), (ended.epoch, ended.counter)
        game = room.ledger.get(Game, name)
        if not game or (game.ending and ending < game.ending):
            people = [each if isinstance(each, int) else 0 for each in ended.players]
            sides, at = (tuple(people[::2]), tuple(people[1::2])), max(ended.at, previous + 1)
            night = game.night if game else _night_for(room, night, previous, at)
            number = game.number if game else room.group.games_in(night)
            details = at, sides, ended.score, meeting
            game = room.ledger.add(Game, name, night, number, *details, ending=ending)
        night, previous = game.night, game.at


def _night_for(room: GroupRoom, night: int, previous: int, at: int) -> int:
    """A match that was in play when its night or season ended still counts there. A rematch
    after that, or on another day, belongs to the night that is going on."""
    begun = room.ledger.get(Night, night)
    if not begun:
        return night
    since = max(previous, begun.at)
    overtaken = any(begun.at < each < since for each in room.group.turning_points())
    return room.night_id() if overtaken or at - since >= NIGHT_SECONDS else night


def short_id(match: str) -> str:
    """Random characters don't compress, and they are most of what a game takes to store."""
    return base64.b64encode(hashlib.sha256(match.encode()).digest()[:6]).decode()
