"""Puts the seats' names where fragments left markers for them."""

from html import escape

from django.utils import translation
from django.utils.translation import gettext as _

from engine.rules import Seat
from truco.tables.state.table import Table
from truco.web.presenters import words
from truco.web.presenters.fragments import INITIALS, NAMES


class Names:
    """As one viewer calls them."""

    def __init__(self, table: Table, language: str, own: Seat | None) -> None:
        self._spoken: list[str] = []
        self._written: list[str] = []
        self._initials: list[str] = []
        for seat, player in enumerate(table.match.players if table.match else ()):
            with translation.override(language):
                if seat == own:
                    name = _("You")
                elif player.person is None:
                    name = words.COMPUTERS[seat]
                else:
                    name = words.person_name(table, player.person)
            self._spoken.append(name)
            self._written.append(f"<bdi>{escape(name)}</bdi>")
            self._initials.append("&#9733;" if seat == own else escape(name[0]))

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
