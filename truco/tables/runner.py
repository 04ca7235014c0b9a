"""Drives one room on the event loop. It is the room's only writer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Final

from truco.tables.handlers import flow
from truco.tables.live import computers
from truco.tables.live.computers import Question
from truco.tables.live.room import Room
from truco.tables.state.stamp import Stamp
from truco.tables.storage.snapshot import Sealer
from truco.workers import MOVES, BusyError, WorkerError

THINKING_SECONDS: Final = 5.0
QUIET_SECONDS: Final = 0.05

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Clock:
    """The tables' time. At `speed` 10, every pause and grace period is a tenth as long."""

    speed: float = 1.0
    started: float = time.time()
    origin: float = time.monotonic()

    def now(self) -> float:
        return self.started + (time.monotonic() - self.origin) * self.speed

    def seconds_to(self, moment: float) -> float:
        return (moment - self.now()) / self.speed


Show = Callable[["Runner"], Awaitable[None]]


class Runner:
    """`show` is called after every change, to bring each visitor up to date.

    `address` opened the table, and its computers think in that address's share of the workers.
    """

    def __init__(self, room: Room, sealer: Sealer, clock: Clock, show: Show, address: str) -> None:
        self.address = address
        self.room = room
        self.clock = clock
        self.sealer = sealer
        self._show = show
        self._sealed: tuple[Stamp, str] | None = None
        self._thoughts: dict[Question, asyncio.Task[None]] = {}
        self._plans = b""
        self._tasks: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._soon: asyncio.TimerHandle | None = None

    def sealed(self) -> str:
        """The present snapshot, sealed once for everyone."""
        room = self.room
        if not self._sealed or self._sealed[0] != room.stamp:
            self._sealed = (
                room.stamp,
                self.sealer.seal(room.stamp, room.encoded, room.packed_signals),
            )
        return self._sealed[1]

    async def change(self, step: Callable[..., None] | None = None, *arguments: object) -> None:
        """Applies `step(room, *arguments)` and shows everyone the result, unless it raises."""
        room = self.room
        room.now = self.clock.now()
        if step:
            step(room, *arguments)
        flow.settle(room)
        self._plan()
        await self._show(self)

    def change_quietly(self, step: Callable[..., None], *arguments: object) -> None:
        """For a step that many browsers cause at once, and that one push can show them all."""
        step(self.room, *arguments)
        if not self._soon:
            self._soon = asyncio.get_running_loop().call_later(QUIET_SECONDS, self._wake)

    def _plan(self) -> None:
        if self._soon:
            self._soon.cancel()
            self._soon = None
        if self._alarm:
            self._alarm.cancel()
        if self.room.visitors and (moment := flow.wake_at(self.room)) is not None:
            delay = self.clock.seconds_to(moment)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._wake)
        asked = computers.questions(self.room)
        for question in self._thoughts.keys() - asked:
            self._thoughts.pop(question).cancel()
        for question in asked.keys() - self._thoughts:
            brief = computers.brief(self.room, question, self._plans)
            self._thoughts[question] = self._spawn(self._think(question, brief, asked[question]))

    def _wake(self) -> None:
        self._spawn(self.change())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _think(self, question: Question, brief: computers.Brief, due: float) -> None:
        try:
            answer = await MOVES.run(
                computers.think,
                brief,
                seconds=THINKING_SECONDS,
                address=self.address,
                table=self.room.table.id,
            )
        except (BusyError, WorkerError) as error:
            logger.error("A computer player failed, so it makes a plain move: %r", error)
            answer = computers.fallback(brief)
        self._plans = answer.plans
        await asyncio.sleep(self.clock.seconds_to(due))
        del self._thoughts[question]
        await self.change(computers.answer, question, answer)
