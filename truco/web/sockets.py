"""A browser's socket: a hello finds it a table, and then it carries commands and screens."""

import asyncio
import logging
from functools import cache
from typing import Final

from django.conf import settings
from django.utils import translation

from engine.refusals import IllegalActionError
from truco.review.hints import advise
from truco.serving.rates import Allowances, Rate, visitor
from truco.tables.codes import read_code
from truco.tables.commands import Act, Command, Hint
from truco.tables.entry import MAX_PAGES, Hello, arrive, habits_of
from truco.tables.handlers import flow
from truco.tables.live import presence
from truco.tables.notices import DeniedError, Notice
from truco.tables.registry import Registry, TooManyTablesError
from truco.tables.runner import THINKING_SECONDS, Runner
from truco.tables.state.table import key_of
from truco.tables.storage.snapshot import Sealer
from truco.web.consumer import CLOCK, Consumer, Ping
from truco.web.messages import Here, Incoming, Pages, read_message
from truco.web.presenters import words
from truco.web.presenters.scene import Scene
from truco.web.presenters.screens import no_table
from truco.web.review.hint import render_hint
from truco.web.screen import Screen, region, show_all
from truco.workers import HINTS, BusyError, WorkerError

WRONG_CODES: Final = Rate(burst=30, per_second=0.1)
MAX_VISITORS: Final = 100
MAX_LEDGER: Final = 2**20
# Anything but a move may redraw every screen at its table, so an address pays by the screen.
REDRAWS: Final = Rate(burst=10_000, per_second=100 * CLOCK.speed)

logger = logging.getLogger(__name__)
_wrong_codes: Final = Allowances(WRONG_CODES)
_redraws: Final = Allowances(REDRAWS)


@cache
def registry() -> Registry:
    return Registry(Sealer(settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS), CLOCK, show_all)


class TableConsumer(Consumer[Incoming]):
    def __init__(self) -> None:
        super().__init__()
        self._seated: tuple[Runner, Screen] | None = None
        self._hinting: asyncio.Task[None] | None = None
        self._pages: dict[int, str] = {}

    def read(self, text: str) -> Incoming | Ping:
        return read_message(text, at_table=self._seated is not None)

    async def heard(self, message: Incoming) -> None:
        try:
            if isinstance(message, Pages):
                self._hold(message)
            elif isinstance(message, Hello):
                await self._enter(message)
            elif self._seated and isinstance(message, Here):
                runner, screen = self._seated
                runner.change_quietly(presence.note_awake, screen.key)
            elif self._seated and isinstance(message, Command):
                await self._command(*self._seated, message)
        except DeniedError as denied:
            await self._refuse(self.words(denied.notice))
        except IllegalActionError as illegal:
            with translation.override(self.language):
                reason = str(words.REFUSALS[illegal.refusal])
            await self._refuse(reason)

    async def gone(self) -> None:
        if self._hinting:
            self._hinting.cancel()
        if self._seated:
            runner, screen = self._seated
            await runner.change(presence.part, screen)
            registry().release(runner)

    def _hold(self, message: Pages) -> None:
        self._pages |= message.pages
        if len(self._pages) > MAX_PAGES or sum(map(len, self._pages.values())) > MAX_LEDGER:
            self._pages.clear()
            raise DeniedError(Notice.MALFORMED)

    async def _enter(self, hello: Hello) -> None:
        self.speak(hello.language)
        address = self.scope["client"][0]
        by_code = hello.mode in ("guest", "tv") and not hello.table
        if by_code and _wrong_codes.of(address).left() < 1:
            return await self._turn_away("guessing")
        try:
            arrival = arrive(registry(), hello, self._pages, visitor(address))
        except TooManyTablesError:
            return await self._turn_away("full")
        if arrival.wanted:
            return await self.say(want=arrival.wanted)
        runner, self._pages = arrival.runner, {}
        if by_code and not (runner and runner.room.table.code == read_code(hello.code)):
            _wrong_codes.of(address).spend()
        if not runner:
            why = "lost" if arrival.lost else "unknown" if by_code else "waiting"
            return await self._turn_away(why, arrival.damaged)
        table = runner.room.table
        key = None if hello.mode == "tv" else key_of(table.id, hello.token)
        placed = runner.room.roster.member_with(key) is not None
        crowded = len(runner.room.visitors) >= MAX_VISITORS * (2 if placed else 1)
        if crowded or not self._may_redraw(runner):
            return await self._turn_away("full")
        screen = Screen(key, self.language, self.scope, self.push, arrival.digests)
        if arrival.damaged and table.solo:
            screen.notices.append((Notice.DAMAGED, None))
        self._seated = runner, screen
        return await runner.change(
            presence.join, screen, arrival.brought, habits_of(hello), hello.portrait
        )

    def _may_redraw(self, runner: Runner) -> bool:
        allowance = _redraws.of(self.scope["client"][0])
        return all(allowance.spend() for _ in runner.room.visitors)

    async def _command(self, runner: Runner, screen: Screen, command: Command) -> None:
        if not isinstance(command, Act) and not self._may_redraw(runner):
            raise DeniedError(Notice.TOO_FAST)
        await runner.change(flow.apply_command, screen.key, command)
        if isinstance(command, Hint) and screen.hint[0] != (name := runner.room.hint_name()):
            screen.hint = name, ""
            if self._hinting:
                self._hinting.cancel()
            self._hinting = asyncio.create_task(self._hint(runner, screen, name))

    async def _hint(self, runner: Runner, screen: Screen, name: str) -> None:
        table = runner.room.table
        if not table.match or runner.room.hint_name() != name:
            return
        view = table.match.view_for(table.match.seat_of(runner.room.roster.member_with(screen.key)))
        address = visitor(self.scope["client"][0])
        try:
            advice = await HINTS.run(
                advise, view, seconds=THINKING_SECONDS, address=address, table=table.id
            )
        except (BusyError, WorkerError) as error:
            logger.error("A hint failed: %r", error)
            screen.hint = "", ""
            screen.notices.append((Notice.BUSY, None))
        else:
            with translation.override(self.language):
                screen.hint = name, render_hint(advice, view)
        await screen.show(runner, Scene(runner.room))

    async def _refuse(self, reason: str) -> None:
        if self._seated:
            await self._seated[1].refuse(reason)
        else:
            await self.say(notice=reason)

    async def _turn_away(self, why: str, damaged: bool = False) -> None:
        """The socket stays open, for the browser to say hello again."""
        content = region(self.language, "screen", no_table(self.language, why, damaged))
        await self.say(content=content, refused=why)


application: Final = TableConsumer.as_asgi()
