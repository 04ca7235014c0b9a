"""Who is looking, and from where."""

from msgspec import Struct

from engine.rules import Seat, side_of
from engine.view import SeatView
from truco.serving.scopes import Scope


class Viewer(Struct, frozen=True):
    """A watcher has no `person`, and someone who isn't in this match has no `seat`."""

    language: str
    scope: Scope
    key: str | None
    person: int | None
    seat: Seat | None

    @property
    def tv(self) -> bool:
        return self.key is None

    @property
    def side(self) -> int:
        """The side that is drawn as "us". Watchers look from seat 0."""
        return side_of(self.seat or 0)

    def position(self, view: SeatView, seat: Seat) -> int:
        """0 is the bottom of the screen, and the rest follow anticlockwise."""
        return (seat - (self.seat or 0)) % view.rules.seats
