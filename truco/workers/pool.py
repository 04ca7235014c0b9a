"""Worker processes that come and go with the load."""

import asyncio
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import Any, Final

from truco.workers.fair_queue import FairQueue
from truco.workers.process import Worker

# A job that has waited this long for a worker starts another.
GROW_SECONDS: Final = 0.1
# An idle worker ends, to give its memory back. A pool's last one stays longer.
SPARE_IDLE_SECONDS: Final = 20.0
IDLE_SECONDS: Final = 300.0


class BusyError(Exception):
    """Too much of this address's work is already waiting."""


@dataclass(frozen=True, eq=False)
class _Job:
    function: Callable[..., Any]
    arguments: tuple[object, ...]
    seconds: float
    outcome: Future[Any] = field(default_factory=Future)


class Pool:
    """Up to `size` workers. Each has a thread that feeds it, without waiting for the event loop.

    A new worker takes no job until it has run `warm_up`, since a busy one may be free sooner.
    """

    def __init__(
        self, *, size: int, max_waiting: int, niceness: int, warm_up: Callable[[], object] = int
    ) -> None:
        self.waiting: Counter[str] = Counter()
        self._size = size
        self._max_waiting = max_waiting
        self._niceness = niceness
        self._warm_up = warm_up
        # The threads share what follows, under the lock.
        self._lock = threading.Lock()
        self._queue: FairQueue[_Job] = FairQueue()
        self._workers = 0
        self._is_starting = False
        # The inboxes of idle workers. The latest is used first, so that spare ones stay idle.
        self._idle: list[SimpleQueue[_Job]] = []

    async def run[T](
        self,
        function: Callable[..., T],
        *arguments: object,
        seconds: float,
        address: str = "",
        table: str = "",
    ) -> T:
        """`seconds` limits the job itself, not its wait. Raises `BusyError` or `WorkerError`.

        `address` and `table` say whose turn in the queue the job takes.
        """
        if self.waiting[address] >= self._max_waiting:
            raise BusyError
        job = _Job(function, arguments, seconds)
        self.waiting[address] += 1
        try:
            with self._lock:
                if self._idle:
                    self._idle.pop().put(job)
                else:
                    self._queue.put(job, address, table)
                    if not self._workers:
                        self._add_worker()
                    self._grow_later(job)
            result: T = await asyncio.wrap_future(job.outcome)
            return result
        finally:
            with self._lock:
                self._queue.discard(job, address, table)
            self.waiting[address] -= 1
            if not self.waiting[address]:
                del self.waiting[address]

    def _grow_later(self, job: _Job) -> None:
        if self._workers < self._size:
            asyncio.get_running_loop().call_later(GROW_SECONDS, self._grow, job)

    def _grow(self, job: _Job) -> None:
        """Workers start one at a time, since the wait may be only for the last one's start."""
        if job.outcome.running() or job.outcome.done():
            return
        with self._lock:
            if self._queue and self._workers < self._size and not self._is_starting:
                self._add_worker()
            self._grow_later(job)

    def _add_worker(self) -> None:
        threading.Thread(target=self._feed, daemon=True).start()
        self._workers += 1
        self._is_starting = True

    def _feed(self) -> None:
        inbox: SimpleQueue[_Job] = SimpleQueue()
        worker = Worker(self._niceness)
        # If this fails, so will the first job, which has someone to tell.
        _do(worker, _Job(self._warm_up, (), seconds=0))
        self._is_starting = False
        while job := self._next(inbox):
            _do(worker, job)
            # A job holds cards or a profile, which an idle thread mustn't keep in memory.
            del job
        worker.stop()

    def _next(self, inbox: SimpleQueue[_Job]) -> _Job | None:
        """Waits for a job. None means that this worker has left the pool."""
        with self._lock:
            if self._queue:
                return self._queue.take()
            self._idle.append(inbox)
        waited = 0.0
        while True:
            try:
                return inbox.get(timeout=SPARE_IDLE_SECONDS)
            except Empty:
                waited += SPARE_IDLE_SECONDS
            with self._lock:
                if inbox in self._idle and (self._workers > 1 or waited >= IDLE_SECONDS):
                    self._idle.remove(inbox)
                    self._workers -= 1
                    return None


def _do(worker: Worker, job: _Job) -> None:
    if job.outcome.set_running_or_notify_cancel():
        try:
            job.outcome.set_result(worker.call(job.function, job.arguments, job.seconds))
        except Exception as error:
            job.outcome.set_exception(error)
