"""Puts the seats' names where fragments left markers for them."""

from html import escape

from django.utils import translation
from django.utils.translation import gettext as _

from engine.rules import Seat
from truco.ledger.nicknames import initial
from truco.tables.live.room import Room
from truco.web.presenters import words
from truco.web.presenters.fragments import INITIALS, NAMES


class Names:
    """As one viewer calls them."""

    def __init__(self, room: Room, language: str, own: Seat | None) -> None:
        with translation.override(language):
            match = room.table.match
            names = words.names_of(room.roster, match.players if match else [])
            self._spoken = [_("You") if seat == own else name for seat, name in enumerate(names)]
        self._written = [f"<bdi>{escape(name)}</bdi>" for name in self._spoken]
        self._initials = [
            "&#9733;" if seat == own else escape(initial(name)) for seat, name in enumerate(names)
        ]

    def of_seat(self, seat: Seat, html: str) -> str:
        """For markup that names no other seat."""
        named = html.replace(NAMES[seat], self._written[seat])
        return named.replace(INITIALS[seat], self._initials[seat])

    def in_markup(self, html: str) -> str:
        return _filled(html, self._written)

    def in_speech(self, text: str) -> str:
        return _filled(text, self._spoken)


def _filled(text: str, names: list[str]) -> str:
    for marker, name in zip(NAMES, names, strict=False):
        if marker in text:
            text = text.replace(marker, name)
    return text
