"""What everyone at a table sees alike, worked out once for each change."""

from functools import cached_property

from django.utils.translation import gettext as _

from engine.view import SeatView, view
from truco.tables.room import Room
from truco.web.presenters import words
from truco.web.presenters.fragments import localized


class Scene:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.table = room.table
        self.present = room.present()
        self.awaited = room.awaited()
        self.deciding = room.deciding()
        self.replaceable = [each for each, at in room.replaceable_at().items() if at <= room.now]
        self.has_tv = any(visitor.key is None for visitor in room.visitors)

    @cached_property
    def public(self) -> SeatView:
        assert self.table.match
        return view(self.table.match.hand, None)

    def seat_names(self, language: str, own_seat: int | None) -> list[str]:
        assert self.table.match
        names = [
            words.COMPUTERS[seat]
            if player.person is None
            else self.table.people[player.person].name or _unnamed(language, player.person)
            for seat, player in enumerate(self.table.match.players)
        ]
        if own_seat is not None:
            names[own_seat] = _you(language)
        return names


@localized
def _unnamed(person: int) -> str:
    return words.unnamed(person)


@localized
def _you() -> str:
    return _("You")
