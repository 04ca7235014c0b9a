"""One worker process, and the pipe to it."""

import contextlib
import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Final

START_SECONDS: Final = 30.0


class WorkerError(Exception):
    """The work raised, overran or lost its process. The message never holds the work's data."""


class Worker:
    """A process that starts on first use, and does one job at a time. Its methods block.

    It ends with the server, however that ends, because its pipe closes.
    """

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._child: tuple[BaseProcess, Connection] | None = None

    def call(
        self, function: Callable[..., Any], arguments: tuple[object, ...], seconds: float
    ) -> Any:
        was_running = self._child is not None
        try:
            pipe = (self._child or self._start())[1]
            pipe.send((function, arguments))
            if not pipe.poll(seconds if was_running else seconds + START_SECONDS):
                raise TimeoutError
            failure, result = pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            if was_running and not isinstance(error, TimeoutError):
                # It may have died before this job came, so a new process gets one try.
                return self.call(function, arguments, seconds)
            failure = type(error).__name__
        if failure:
            raise WorkerError(f"{function.__name__}: {failure}")
        return result

    def stop(self) -> None:
        if self._child:
            (process, pipe), self._child = self._child, None
            process.kill()
            process.join()
            pipe.close()

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._niceness), daemon=True)
        process.start()
        theirs.close()
        self._child = process, ours
        return self._child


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
