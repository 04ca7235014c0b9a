"""From starting the process to the first page, and the memory that it then holds."""

import asyncio
import time
from random import Random
from statistics import median

from tests.benchmarks.load import serving
from tests.serving.wire import fetch
from tests.support.bots import leave, play, solo_table


def measure(quick):
    with serving(speed=10) as server:
        starts = [seconds_to_first_page(server) for _ in range(3 if quick else 7)]
        time.sleep(3)
        idle = server.memory_mb()
        asyncio.run(play_a_little(server))
        return {"start_s": median(starts), "idle_mb": idle, "after_play_mb": server.memory_mb()}


def seconds_to_first_page(server):
    server.kill()
    began = time.perf_counter()
    assert fetch(server.start()).status == 200
    return time.perf_counter() - began


async def play_a_little(server):
    bots = await solo_table(server, level="master")
    await play(bots, Random(0), 10)
    await leave(bots)
