import asyncio
import errno
import os
import time
from functools import partial

import psutil
import pytest

from truco.workers import BusyError, WorkerError, pool
from truco.workers.fair_queue import FairQueue
from truco.workers.pool import Pool
from truco.workers.process import Worker


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario, 120))


def meet(folder, count):
    """Returns only once `count` processes are inside at the same time."""
    (folder / str(os.getpid())).touch()
    while len(list(folder.iterdir())) < count:
        time.sleep(0.01)
    return os.getpid()


def slow_unless_first(folder):
    """As a warm-up, it holds every later worker until the folder is emptied."""
    is_first = not any(folder.iterdir())
    (folder / str(os.getpid())).touch()
    while not is_first and any(folder.iterdir()):
        time.sleep(0.01)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def test_addresses_take_turns_and_so_do_the_tables_of_one():
    queue = FairQueue()
    for name in ["a1", "a1", "a1", "a2", "b1", "b1", "c1"]:
        queue.put(name, name[0], name)
    assert [queue.take() for _ in range(7)] == ["a1", "b1", "c1", "a2", "b1", "a1", "a1"]
    assert not queue


def test_one_addresss_backlog_neither_delays_nor_shuts_out_another():
    async def scenario():
        workers = Pool(size=1, max_waiting=20, niceness=0)
        addresses = ["greedy"] * 21 + ["other"]
        jobs = [workers.run(time.perf_counter, seconds=30, address=each) for each in addresses]
        return await asyncio.gather(*jobs, return_exceptions=True), workers.waiting

    (*backlog, refused, other), waiting = run(scenario())
    assert isinstance(refused, BusyError)
    assert other < backlog[-1]
    assert not waiting


def test_a_job_that_raises_fails_alone():
    async def scenario():
        workers = Pool(size=1, max_waiting=3, niceness=0)
        jobs = [workers.run(abs, value, seconds=30) for value in (-1, "text", -3)]
        return await asyncio.gather(*jobs, return_exceptions=True)

    first, failed, last = run(scenario())
    assert (first, type(failed), last) == (1, WorkerError, 3)


def test_a_worker_that_cannot_start_fails_like_any_other_job(monkeypatch):
    def no_process(self):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(Worker, "_start", no_process)
    with pytest.raises(WorkerError):
        run(Pool(size=1, max_waiting=1, niceness=0).run(abs, -1, seconds=5))


def test_a_worker_that_died_while_idle_is_replaced_unnoticed():
    async def scenario():
        workers = Pool(size=1, max_waiting=1, niceness=0)
        first = await workers.run(os.getpid, seconds=30)
        psutil.Process(first).kill()
        return first, await workers.run(os.getpid, seconds=30)

    first, second = run(scenario())
    assert first != second


def test_a_pool_grows_under_load_and_gives_its_memory_back(monkeypatch, tmp_path):
    async def scenario():
        workers = Pool(size=2, max_waiting=9, niceness=0)
        alone = {await workers.run(os.getpid, seconds=30) for _ in range(5)}
        both = await asyncio.gather(*(workers.run(meet, tmp_path, 2, seconds=60) for _ in "ab"))
        await until(lambda: sum(map(psutil.pid_exists, both)) == 1)
        monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
        await until(lambda: not any(map(psutil.pid_exists, both)))
        return alone, set(both), await workers.run(os.getpid, seconds=30)

    monkeypatch.setattr(pool, "SPARE_IDLE_SECONDS", 0.05)
    alone, both, later = run(scenario())
    assert alone < both
    assert later not in both


def test_a_job_does_not_wait_for_a_worker_that_is_still_starting(tmp_path):
    async def scenario():
        workers = Pool(size=2, max_waiting=9, niceness=0, warm_up=warm_up)
        first = await workers.run(os.getpid, seconds=30)
        # The first job ends once a second worker, started for the other job, is warming up.
        jobs = workers.run(meet, tmp_path, 2, seconds=60), workers.run(os.getpid, seconds=60)
        return first, await asyncio.gather(*jobs)

    warm_up = partial(slow_unless_first, tmp_path)
    first, both = run(scenario())
    for each in tmp_path.iterdir():
        each.unlink()
    assert both == [first, first]


def test_a_discarded_item_uses_up_no_turn():
    queue = FairQueue()
    for item, address in ("stale", "a"), ("wanted", "a"), ("other", "b"), ("gone", "c"):
        queue.put(item, address, "table")
    for item, address in ("stale", "a"), ("gone", "c"), ("never put", "d"):
        queue.discard(item, address, "table")
    assert [queue.take(), queue.take(), bool(queue)] == ["wanted", "other", False]
