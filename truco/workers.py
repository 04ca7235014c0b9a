"""Thinking happens in other processes, so that it never holds up the event loop."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Final, TypeVar

T = TypeVar("T")

START_SECONDS: Final = 30.0
IDLE_SECONDS: Final = 300.0


class BusyError(Exception):
    """Too much work is already waiting."""


class WorkerError(Exception):
    """The work raised, overran or lost its process. The message never holds the work's data."""


class Worker:
    """One process, started on first use, that does one job at a time in order of arrival.

    It ends when it has long been idle, to give its memory back; and with the server, however
    that ends, because its pipe closes.
    """

    def __init__(self, *, max_waiting: int, niceness: int) -> None:
        self.waiting = 0
        self._max_waiting = max_waiting
        self._niceness = niceness
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._child: tuple[BaseProcess, Connection] | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, function: Callable[..., T], *arguments: object, seconds: float) -> T:
        """`seconds` limits the job itself, not its wait. Raises `BusyError` or `WorkerError`."""
        if self.waiting >= self._max_waiting:
            raise BusyError
        self.waiting += 1
        try:
            job = self._thread.submit(self._exchange, function, arguments, seconds)
            result: T = await asyncio.wrap_future(job)
            return result
        finally:
            self.waiting -= 1
            if self._idle:
                self._idle.cancel()
            loop = asyncio.get_running_loop()
            self._idle = loop.call_later(IDLE_SECONDS, self._thread.submit, self._stop)

    def _exchange(
        self, function: Callable[..., Any], arguments: tuple[object, ...], seconds: float
    ) -> Any:
        if self._child is None:
            try:
                self._child, seconds = self._start(), seconds + START_SECONDS
            except OSError as error:
                raise WorkerError(f"no process: {error.strerror}") from None
        pipe = self._child[1]
        try:
            pipe.send((function, arguments))
            if not pipe.poll(seconds):
                raise TimeoutError
            failure, result = pipe.recv()
        except (EOFError, OSError) as error:
            self._stop()
            failure = type(error).__name__
        if failure:
            raise WorkerError(f"{function.__name__}: {failure}")
        return result

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._niceness), daemon=True)
        process.start()
        theirs.close()
        return process, ours

    def _stop(self) -> None:
        if self._child:
            (process, pipe), self._child = self._child, None
            process.kill()
            process.join()
            pipe.close()


def _work(pipe: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(niceness)
    with contextlib.suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            answer: tuple[str | None, object]
            try:
                answer = None, function(*arguments)
            except Exception as error:
                answer = _describe(error), None
            pipe.send(answer)


def _describe(error: Exception) -> str:
    """The error's type and place. Its message is left out, since it could name a card."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {place.name}, line {place.lineno}"


MOVES: Final = Worker(max_waiting=1000, niceness=1)
REVIEWS: Final = Worker(max_waiting=16, niceness=10)
