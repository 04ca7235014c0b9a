import asyncio
import json
import sys
import time
from random import Random

import psutil

from tests.serving.wire import fetch
from tests.support.bots import friends_table, leave, play, solo_table, table_env

PROBED = (sys.executable, "-m", "tests.chaos.probed")
AT_ONCE = 10


def probe(server):
    return json.loads(fetch(server, "/probe?Zefinha").text)


async def come_and_go(server, numbers):
    async def one_table(number):
        address = f"127.1.0.{number % 50}"
        if number % 2:
            bots = await solo_table(server, address, level="easy")
        else:
            bots = await friends_table(server, address, [f"Zefinha {number}", "Tião"], level="easy")
        await play(bots, Random(number), 2)
        if number % 3:
            await leave(bots)
        for bot in bots:
            bot.socket.transport.abort()

    for start in numbers[::AT_ONCE]:
        await asyncio.gather(*map(one_table, range(start, start + AT_ONCE)))


def emptied(server):
    deadline = time.monotonic() + 30
    while (found := probe(server))["alive"] and time.monotonic() < deadline:
        time.sleep(1)
    return found | {"megabytes": psutil.Process(server.process.pid).memory_info().rss / 1e6}


def test_tables_that_have_gone_leave_nothing_behind(start_server, request):
    # The first tables load templates, translations and the computer players.
    first, later = (1000, 2000) if request.config.getoption("long") else (50, 100)
    server = start_server("--proxy", "127.0.0.1", command=PROBED, env=table_env(speed=2000))
    at_start = emptied(server)
    asyncio.run(come_and_go(server, range(first)))
    before = emptied(server)
    asyncio.run(come_and_go(server, range(first, first + later)))
    after = emptied(server)
    print(f"At start: {at_start}\nAfter {first} tables: {before}\n{later} later: {after}")
    assert (after["alive"], after["mentions"], after["tasks"]) == ({}, 0, at_start["tasks"])
    # One table alone is made of about a thousand blocks.
    assert after["blocks"] - before["blocks"] < 3000
    assert not server.log


def test_probe_finds_a_table_and_its_nickname_while_it_lasts(start_server):
    server = start_server(command=PROBED)

    async def visit():
        bots = await friends_table(server, names=["Zefinha"], seats="2")
        found = probe(server)
        await leave(bots)
        return found

    found = asyncio.run(visit())
    assert found["alive"].keys() >= {"Room", "Runner", "Screen", "TableConsumer", "Socket"}
    assert found["mentions"]
