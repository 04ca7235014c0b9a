"""A duel, shared out among processes."""

import multiprocessing
from collections.abc import Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

import numpy  # noqa: F401 (BLAS can be limited only once it is loaded)
from threadpoolctl import threadpool_limits

from engine.arena.duel import Duel, Pair, play_pairs
from engine.arena.program import ArenaError


def run(duel: Duel, pairs: int, jobs: int = 1) -> Iterator[Pair]:
    """Each pair of matches as it ends, or `ArenaError`.

    A job has its own players and a fixed share of the deals, so a run can be repeated exactly.
    """
    jobs = min(jobs, pairs)
    if jobs == 1:
        with threadpool_limits(1):
            yield from play_pairs(duel, range(pairs))
        return
    context = multiprocessing.get_context("spawn")
    workers, owed = [], {}
    try:
        for job in range(jobs):
            share = range(job, pairs, jobs)
            results, sender = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(duel, share, sender), daemon=True)
            with sender:
                worker.start()
            workers.append(worker)
            owed[results] = len(share)
        while busy := [results for results in owed if owed[results]]:
            for results in cast("list[Connection]", wait(busy)):
                owed[results] -= 1
                yield _receive(results)
    finally:
        # A worker stops, and ends its programs, when it finds that nobody is listening.
        for results in owed:
            results.close()
        for worker in workers:
            worker.join()


def _receive(results: Connection) -> Pair:
    try:
        result: Pair | ArenaError = results.recv()
    except EOFError:
        raise ArenaError("a worker process stopped before its last match") from None
    if isinstance(result, ArenaError):
        raise result
    return result


def _work(duel: Duel, share: range, results: Connection) -> None:
    with suppress(BrokenPipeError, KeyboardInterrupt), threadpool_limits(1):
        try:
            with closing(play_pairs(duel, share)) as pairs:
                for pair in pairs:
                    results.send(pair)
        except ArenaError as error:
            results.send(error)
