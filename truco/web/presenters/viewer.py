"""Who is looking, and from where."""

from msgspec import Struct

from engine.rules import Seat, Side, side_of
from truco.serving.scopes import Scope
from truco.tables.live.room import Room
from truco.web.presenters.names import Names


class Viewer(Struct, frozen=True):
    """A watcher has no `person`, and someone who isn't in this match has no `seat`.

    `side` is the one drawn as "us". Those with no seat look from seat 0.
    """

    language: str
    scope: Scope
    tv: bool
    key: str | None
    person: int | None
    seat: Seat | None
    side: Side
    names: Names

    @property
    def own_side(self) -> Side | None:
        """The side whose private words this viewer hears."""
        return None if self.seat is None else self.side


def viewer_at(room: Room, key: str | None, language: str, scope: Scope) -> Viewer:
    person, match = room.roster.member_with(key), room.table.match
    seat = match.seat_of(person) if match else None
    names = Names(room, language, seat)
    return Viewer(language, scope, key is None, key, person, seat, side_of(seat or 0), names)
