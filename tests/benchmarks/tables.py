"""How many tables one process holds."""

import asyncio

from tests.benchmarks.load import add_tables, keep_moving, percentile, serving
from tests.support.bots import leave
from truco.serving.limits import SOCKETS

LIMIT_MS = 50
# Short pauses between hands keep every table at one move a second. The deals come on top.
CLOCK_SPEED = 10


def measure(quick):
    with serving(CLOCK_SPEED) as server:
        return asyncio.run(climb(server, *((150, 5) if quick else (75, 12))))


async def climb(server, step, seconds):
    tables, held, p99s = [], 0, {}
    for count in range(step, SOCKETS.total // 4 + 1, step):
        await add_tables(server, tables, count)
        p99s[count] = percentile(await keep_moving(tables, seconds), 0.99)
        if p99s[count] >= LIMIT_MS:
            break
        held = count
    await leave(bot for bots in tables for bot in bots)
    return {"tables_held": held} | {f"p99_ms_at_{count}": p99 for count, p99 in p99s.items()}
