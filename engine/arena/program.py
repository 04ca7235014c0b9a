"""An outside program in a seat, spoken to in the bot protocol."""

import os
import shlex
import subprocess
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Semaphore, Thread
from typing import IO, Final

from engine.actions import Action
from engine.arena.players import Agent
from engine.arena.protocol import format_message
from engine.view import SeatView

MAX_ANSWER: Final = 256
SECONDS_TO_EXIT: Final = 2


class ArenaError(Exception):
    """A run that can't go on, with a one-line reason."""


class Program(Agent):
    """`timeout` is the seconds that an answer may take. Its standard error stays on screen."""

    watches = True

    def __init__(self, command: str, timeout: float) -> None:
        self.command, self.timeout = command, timeout
        try:
            self.process = subprocess.Popen(
                command if os.name == "nt" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        except (OSError, ValueError) as error:
            raise self._error(f"could not be started: {error}") from None
        assert self.process.stdin
        self.input = self.process.stdin
        # Windows can't wait on a pipe with a timeout, so a thread reads a line for each question.
        self.questions = Semaphore(0)
        self.answers: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, args=[self.process.stdout], daemon=True).start()

    def choose(self, view: SeatView, rng: Random) -> Action:
        self.watch(view)
        self.questions.release()
        try:
            line = self.answers.get(timeout=self.timeout)
        except Empty:
            self.process.kill()
            raise self._error(f"gave no answer in {self.timeout:g} s") from None
        if not line:
            raise self._stopped()
        answer = line.decode(errors="replace").strip()
        for action in view.legal:
            if str(action) == answer:
                return action
        legal = ", ".join(map(str, view.legal))
        raise self._error(f"answered {answer[:40]!r}, which is not one of: {legal}")

    def watch(self, view: SeatView) -> None:
        try:
            self.input.write(format_message(view))
            self.input.flush()
        except OSError:
            raise self._stopped() from None

    def close(self) -> None:
        with suppress(OSError):
            self.input.close()
        self.questions.release()
        if self._exit_status() is None:
            self.process.kill()
            self.process.wait()

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            while self.questions.acquire() and not self.input.closed:
                self.answers.put(output.readline(MAX_ANSWER))

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(SECONDS_TO_EXIT)
        return self.process.returncode

    def _stopped(self) -> ArenaError:
        status = self._exit_status()
        how = "closed its input or output" if status is None else f"exited with status {status}"
        return self._error(f"{how} in mid-match")

    def _error(self, what: str) -> ArenaError:
        return ArenaError(f"the program {self.command!r} {what}")
