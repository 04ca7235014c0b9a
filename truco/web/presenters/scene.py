"""What everyone at a table sees alike, worked out once for each change."""

from collections.abc import Callable, Hashable
from typing import Any

from engine.view import SeatView, view
from truco.tables.live.room import Room


class Scene:
    """`public` is the watchers' view. It exists only while a match is on the table."""

    public: SeatView

    def __init__(self, room: Room) -> None:
        self.room = room
        self.table = table = room.table
        self.present = room.present()
        self.awaited = room.awaited()
        self.deciding = room.deciding()
        self.replaceable = [each for each, at in room.replaceable_at().items() if at <= room.now]
        self.has_tv = None in [visitor.key for visitor in room.visitors]
        self.over = table.match is not None and table.match.winner is not None
        if table.match:
            self.public = view(table.match.hand, None)
        # Whatever shows people (the menu, names, the queue) is redone only when this changes. It
        # has all that is stored but the hands, so that no field can be forgotten.
        self.roster_key = room.encoded.table, room.ledger.version, self.present, *room.claims
        self._shared: dict[Hashable, Any] = {}

    def portrait_of(self, person: int) -> str:
        """The one that they picked, or "" for their initial."""
        return self.room.talk.portraits.get(self.room.roster.people[person].key or "", "")

    def once[*Arguments, T](
        self, work: Callable[[Scene, *Arguments], T], *arguments: *Arguments
    ) -> T:
        """`work(self, *arguments)`, done for the first viewer who needs it."""
        key = work, arguments
        if key not in self._shared:
            self._shared[key] = work(self, *arguments)
        result: T = self._shared[key]
        return result
