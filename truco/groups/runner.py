"""Drives one group on the event loop, without ever keeping a table's move waiting for long."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final
from weakref import WeakKeyDictionary

from truco.groups.handlers import flow
from truco.groups.live import bookings
from truco.groups.live.room import GroupRoom
from truco.tables.runner import Clock, Runner

# Changes that come closer together than this are shown together.
PAUSE_SECONDS: Final = 0.1

Show = Callable[["GroupRunner"], Awaitable[None]]


class GroupRunner:
    """`show` brings each caller up to date. `stage` is for it to keep things on between calls."""

    def __init__(self, room: GroupRoom, clock: Clock, show: Show) -> None:
        self.room = room
        self.stage: object = None
        self._clock = clock
        self._show = show
        self._changed = False
        self._showing: asyncio.Task[None] | None = None
        self._ranking: asyncio.Task[None] | None = None
        self._tables: WeakKeyDictionary[Runner, object] = WeakKeyDictionary()

    def change(self, step: Callable[..., None] | None = None, *arguments: object) -> None:
        """Applies `step(room, *arguments)`, and has everyone shown the result soon."""
        self.room.now = self._clock.now()
        try:
            if step:
                step(self.room, *arguments)
        finally:
            self._changed = True
            if not self._showing or self._showing.done():
                self._showing = asyncio.create_task(self._show_changes())

    def table_changed(self, runner: Runner) -> None:
        """This follows every move, and most moves change nothing that the group shows."""
        table = runner.room
        shown = (
            table.ledger.version,
            bookings.score_at(runner),
            *table.table.chairs,
            *table.table.queue,
        )
        if self._tables.get(runner) != shown:
            self._tables[runner] = shown
            self.change(bookings.keep_up, runner)

    async def _show_changes(self) -> None:
        room = self.room
        while self._changed:
            self._changed = False
            flow.settle(room)
            while room.stirred:
                await room.stirred.pop().change()
            # One slice is enough for a match that has just ended.
            if room.rankings.work() and (not self._ranking or self._ranking.done()):
                self._ranking = asyncio.create_task(self._rank())
            await self._show(self)
            await asyncio.sleep(PAUSE_SECONDS)

    async def _rank(self) -> None:
        if self.room.rankings.work():
            while self.room.rankings.work():
                await asyncio.sleep(0)
            self.change()
