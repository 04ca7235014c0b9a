"""Tables of four that each make one move a second."""

import asyncio
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from tests.support.bots import change, friends_table, next_move, play, table_env
from tests.support.server import Server

AT_ONCE = 30
MOVES_IN_A_MATCH = 100


@contextmanager
def serving(speed=1, **options):
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "--proxy", "127.0.0.1", env=table_env(speed), **options) as server,
    ):
        yield server
        assert not server.log, server.log


def address(number):
    return f"127.1.{number // 250}.{number % 250}"


def percentile(values, share):
    return sorted(values)[int(share * len(values))]


def cpu_seconds(server):
    times = psutil.Process(server.process.pid).cpu_times()
    return times.user + times.system


async def add_tables(server, tables, count, depth=MOVES_IN_A_MATCH):
    """Each is played to a random point of a match, since snapshots grow as it goes."""

    async def add_one(number):
        async with turns:
            bots = await friends_table(server, address(number))
            rng = Random(number)
            await play(bots, rng, rng.randrange(depth))
            tables.append(bots)

    turns = asyncio.Semaphore(AT_ONCE)
    await asyncio.gather(*map(add_one, range(len(tables), count)))


async def ticks(rng, seconds):
    """Once a second, from a random start. A late tick doesn't put off those after it."""
    first = time.perf_counter() + rng.random()
    for second in range(seconds):
        await asyncio.sleep(first + second - time.perf_counter())
        yield second


async def keep_moving(tables, seconds, on_move=lambda bots, bot, command: None):
    """Milliseconds from each move to the last of its four pushes."""

    async def one_table(bots):
        async for _ in ticks(rng, seconds):
            bot, command = await next_move(bots, rng)
            on_move(bots, bot, command)
            delays.append(1000 * await change(bots, bot, **command))

    delays, rng = [], Random(len(tables))
    await asyncio.gather(*map(one_table, tables))
    return delays
