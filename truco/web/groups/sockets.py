"""A browser's socket to its group: it brings what the server lacks, and then carries commands."""

from functools import cache
from typing import Annotated, Final, Union

import msgspec
from django.utils import translation
from msgspec import Meta, Struct

from truco.groups.commands import Count
from truco.groups.handlers import flow
from truco.groups.limits import MAX_STORED
from truco.groups.notices import Reason, RefusedError, UndoesError
from truco.groups.registry import MAX_WEIGHT_PER_ADDRESS, GroupRegistry, group_id
from truco.groups.runner import GroupRunner
from truco.groups.storage.facts import Word
from truco.ledger.cipher import DamagedError
from truco.ledger.facts import Fact
from truco.serving.rates import visitor
from truco.tables.commands import Command, Text
from truco.tables.notices import Notice
from truco.tables.state.table import key_of
from truco.web import sockets
from truco.web.consumer import Consumer, Ping
from truco.web.groups.presenters import door, tournament, words
from truco.web.groups.screen import GroupScreen, scene_of, show_all

MAX_CALLERS: Final = 500
# So many pages go each way at a time, which keeps a socket within its limits.
PAGES_AT_ONCE: Final = 80

_PASSING: Final = (Reason.FULL, Reason.MEMBERS_ONLY, Reason.NEWCOMER)

Token = Annotated[str, Meta(min_length=16, max_length=64)]


class Hello(Struct, tag_field="do", tag="hello"):
    """`digests` are those of the pages that the browser has. `at` is the view that it wants, and
    `table` the id of the table whose page it is on. It is said again after sending any pages."""

    group: Word
    token: Token
    language: Text = "en"
    digests: Annotated[dict[int, Text], Meta(max_length=MAX_WEIGHT_PER_ADDRESS)] = {}
    at: Text = ""
    table: Word = ""
    tv: bool = False

    def __repr__(self) -> str:
        return "<Hello>"


class Pages(Struct, tag_field="do", tag="pages"):
    pages: dict[int, str]


class Look(Struct, tag_field="do", tag="look"):
    at: Text


class More(Struct, tag_field="do", tag="more"):
    """The browser has stored the pages that it was sent, and is ready for the next."""


Message = Hello | Pages | Look | More | Command


@cache
def groups() -> GroupRegistry:
    return GroupRegistry(sockets.registry(), show_all)


class GroupConsumer(Consumer[Message]):
    # Forms send every value as text, hence `strict=False`.
    decoder = msgspec.json.Decoder(
        Union[(Hello, Pages, Look, More, Ping, *flow.HANDLERS)], strict=False
    )

    def __init__(self) -> None:
        super().__init__()
        self._in: tuple[GroupRunner, GroupScreen] | None = None
        self._asked: set[int] = set()
        self._brought: dict[int, str] = {}

    async def heard(self, message: Message) -> None:
        if self._in and not isinstance(message, Hello | Pages):
            await self._obey(*self._in, message)
        elif isinstance(message, Hello) and not self._in:
            await self._greet(message)
        elif isinstance(message, Pages) and not self._in:
            if sum(map(len, self._brought.values())) < 2 * MAX_STORED:
                self._brought |= {n: page for n, page in message.pages.items() if n in self._asked}
        else:
            await self.tell(Notice.NOT_NOW)

    async def _greet(self, hello: Hello) -> None:
        """Pages are merged only once they are all here, so nobody sees part of a group."""
        self.speak(hello.language)
        registry, address = groups(), visitor(self.scope["client"][0])
        runner = registry.by_id(hello.group)
        differing = (
            registry.binder.wanted(runner.room.ledger, hello.digests) if runner else hello.digests
        )
        if wanted := [each for each in differing if each not in self._asked][:PAGES_AT_ONCE]:
            self._asked.update(wanted)
            return await self.say(want=wanted)
        facts = self._open_pages(hello.group, [n for n in differing if n in self._brought])
        foreign = bool(self._brought) and not facts
        self._asked, self._brought = set(), {}
        try:
            runner = registry.bring(hello.group, facts, address)
        except RefusedError:
            return await self._turn_away("full")
        if not runner:
            return await self._turn_away("foreign" if foreign else "asleep")
        room, key = runner.room, key_of(hello.group, hello.token)
        known = room.group.members.owner_of(key)
        if len(room.callers) >= MAX_CALLERS * (2 if known else 1):
            return await self._turn_away("full")
        screen = GroupScreen(hello.token, key, address, self, hello.digests, hello.at)
        screen.tv, screen.table = hello.tv, hello.table
        screen.founder = group_id(hello.token, room.group.charter.seed) == hello.group
        self._in = runner, screen
        runner.change(flow.arrive, screen)
        return None

    def _open_pages(self, group: str, numbers: list[int]) -> list[Fact]:
        facts = []
        for number in numbers:
            try:
                facts += groups().binder.open(group, self._brought[number])
            except DamagedError:
                continue
        return facts

    async def _turn_away(self, why: str) -> None:
        """The socket stays open, for the browser to say hello again."""
        await self.say(
            refused=why, layout=["absent"], sections={"absent": door.absent(self.language, why)}
        )

    async def _obey(
        self, runner: GroupRunner, screen: GroupScreen, message: Look | More | Command
    ) -> None:
        if isinstance(message, Look):
            screen.at = message.at
        elif isinstance(message, More):
            screen.awaits_more = False
        else:
            return await self._command(runner, screen, message)
        return await screen.show(scene_of(runner))

    async def _command(self, runner: GroupRunner, screen: GroupScreen, command: Command) -> None:
        """A command that went through is answered along with the facts that it made."""
        try:
            runner.change(flow.apply_command, screen, command)
        except RefusedError as refused:
            with translation.override(self.language):
                notice = words.reason(refused.reason)
            # A counter holds on to a match only while there is hope of handing it in.
            if isinstance(command, Count) and refused.reason not in _PASSING:
                screen.counted.append(command)
            await self.say(notice=notice)
        except UndoesError as undoes:
            ask = tournament.undoing(scene_of(runner), self.language, undoes)
            await self.say(ask=ask, sure=undoes.sure)
        else:
            screen.answered(command)

    async def gone(self) -> None:
        if self._in:
            runner, screen = self._in
            runner.change(flow.leave, screen)
            groups().release(runner)
