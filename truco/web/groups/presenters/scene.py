"""A group at one moment, and the sections of its page, each rendered once for all who see it."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from typing import Concatenate, Final, NamedTuple, cast

from django import template
from django.utils import translation
from django.utils.translation import gettext as _

from truco.groups.live import bookings
from truco.groups.live.room import Caller, GroupRoom
from truco.groups.state.group import Entry
from truco.groups.state.tournament import Tournament
from truco.ledger.pages import Page
from truco.serving.scopes import Scope
from truco.web.groups.presenters.cast import Cast

Context = Mapping[str, object]

CACHED: Final = 1000


class Reader(NamedTuple):
    """Who a page is for. `me` is 0 for someone who is not a member."""

    language: str
    scope: Scope
    caller: Caller
    me: int


class Section(NamedTuple):
    name: str
    html: str


class GroupScene:
    """What depends only on the group's facts is `lasting`, and is taken over from `earlier`."""

    def __init__(self, room: GroupRoom, earlier: GroupScene | None) -> None:
        self.room = room
        self.group = room.group
        self.version = room.ledger.version
        self.live: dict[Hashable, Section] = {}
        self.lasting: dict[Hashable, Section] = earlier.lasting if earlier else {}
        self._casts: dict[str, Cast] = earlier._casts if earlier else {}

    def cast(self, language: str) -> Cast:
        if language not in self._casts:
            self._casts[language] = Cast(self.group.members, language)
        return self._casts[language]

    def newcomers(self, language: str) -> Context | None:
        """Who a member's page has yet to welcome, and the words that tell of them."""
        people = sorted(self.group.members.newcomers)
        if not people:
            return None
        names = ", ".join(each.name for each in self.cast(language).all(people))
        with translation.override(language):
            return {"people": people, "news": _("%(names)s joined the group.") % {"names": names}}

    @cached_property
    def tables(self) -> dict[str, bookings.GroupTable]:
        return bookings.tables(self.room)

    @cached_property
    def table_of(self) -> dict[int, bookings.GroupTable]:
        """Someone with a place at one of the night's tables isn't called away to a fixture."""
        return {person: each for each in reversed(self.tables.values()) for person in each.people}

    @cached_property
    def tonight(self) -> int:
        """The id of the night that is going on, or 0."""
        return night.night if (night := self.room.tonight) else 0

    @cached_property
    def online(self) -> set[int]:
        return self.room.online()

    @cached_property
    def leaders(self) -> set[int]:
        return self.room.leaders()

    @cached_property
    def pending(self) -> list[Entry]:
        return self.group.pending()

    @cached_property
    def off_the_phones(self) -> set[str]:
        """The meetings that are being played with real cards, or have been reported."""
        counted = {each.meeting for each in bookings.counted(self.room)}
        return counted | {each.game.meeting for each in self.pending}

    @cached_property
    def at_real_cards(self) -> set[int]:
        return bookings.at_real_cards(self.room)

    @cached_property
    def _in_hand(self) -> dict[int, str]:
        return self.room.in_hand()

    @cached_property
    def _pages(self) -> dict[int, Page]:
        return dict(sorted(self.room.binder.lacking(self.room.ledger, {}).items(), reverse=True))

    def pages_lacking(self, digests: Mapping[int, str]) -> Iterator[tuple[int, Page]]:
        """The latest first. A page that the ledger doesn't have at all is replaced by a blank."""
        binder, ledger = self.room.binder, self.room.ledger
        blanks = {number: binder.page(ledger, number) for number in digests.keys() - self._pages}
        return (
            (n, page) for n, page in (self._pages | blanks).items() if digests.get(n) != page.digest
        )

    def table_to_follow(self, caller: Caller, me: int) -> str:
        """The id of the table that this browser is to be taken to, if any."""
        table, cup = self.table_of.get(me), self.group.running_tournament
        if not table or caller.tv or self._in_hand.get(me) != caller.key or not self.tonight:
            return ""
        if me in self.at_real_cards:
            return ""
        if table.fixture and cup and (cup.drawn.real_cards or table.meeting in self.off_the_phones):
            return ""
        return table.id

    def ended_tonight(self, cup: Tournament) -> bool:
        nights = {game.night for games in cup.games.values() for game in games}
        return self.tonight in {cup.drawn.night, *nights}

    def is_over(self, table: str) -> bool:
        """Whether the group has no more use for a table. One of the night's finishes its match."""
        runner = self.room.tables.by_id(table)
        booking = runner.room.table.booking if runner else None
        if not booking or booking.fixed:
            return bool(booking) and table not in self.tables
        return not bookings.in_play(self.room, table) and not (
            table in self.tables and self._has_room
        )

    @cached_property
    def _has_room(self) -> bool:
        return self.room.has_room()


def choice(name: str, label: str, options: Mapping[str, object]) -> Context:
    """The context of `choice.html`, with the first option chosen."""
    return {"name": name, "label": label, "options": options, "value": next(iter(options))}


def render(name: str, context: Context) -> str:
    found = template.Engine.get_default().get_template(f"groups/{name}.html")
    return found.render(template.Context(dict(context), use_l10n=False)).strip()


def section[**P](
    name: str, *, live: bool = False
) -> Callable[
    [Callable[Concatenate[GroupScene, Cast, P], Context | None]],
    Callable[Concatenate[GroupScene, str, P], Section],
]:
    """Makes a function that gives a template's context give its markup instead.

    It then takes a language in place of the cast, and its other arguments key the cache. With no
    context the section is empty. A `live` section shows more than facts, so is kept for one scene.
    """

    def decorate(
        context: Callable[Concatenate[GroupScene, Cast, P], Context | None],
    ) -> Callable[Concatenate[GroupScene, str, P], Section]:
        def rendered(scene: GroupScene, language: str, *arguments: Hashable) -> Section:
            cache, key = scene.live if live else scene.lasting, (name, language, *arguments)
            if key not in cache:
                if len(cache) >= CACHED:
                    cache.clear()
                with translation.override(language):
                    found = cast(Callable[..., Context | None], context)(
                        scene, scene.cast(language), *arguments
                    )
                    cache[key] = Section(name, render(name, found) if found is not None else "")
            return cache[key]

        return cast(Callable[Concatenate[GroupScene, str, P], Section], rendered)

    return decorate
