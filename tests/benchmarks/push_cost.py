"""The server's CPU for a move, over that of a bare consumer sending the same bytes."""

import asyncio
import json
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from websockets.asyncio.client import connect

from tests.benchmarks.load import add_tables, cpu_seconds, keep_moving, serving, ticks
from tests.benchmarks.tables import CLOCK_SPEED
from tests.support.bots import leave

TABLES = 100


def measure(quick):
    rounds = [one_round(seconds=5 if quick else 8) for _ in range(1 if quick else 3)]
    return {key: median(each[key] for each in rounds) for key in rounds[0]}


def one_round(seconds):
    with serving(CLOCK_SPEED) as server:
        ours, tables = asyncio.run(record(server, seconds))
    floors = {}
    with TemporaryDirectory() as folder:
        script = Path(folder) / "script.json"
        script.write_text(json.dumps([[move["pushes"] for move in moves] for moves in tables]))
        for kind in ("stock", "tuned"):
            command = (sys.executable, "-m", "tests.benchmarks.bare", str(script), kind)
            with serving(command=command) as server:
                floors[kind] = asyncio.run(repeat(server, tables))
    sent = sum(len(text) for moves in tables for move in moves for _, text in move["pushes"])
    return {
        "push_cost_ratio": ours / floors["stock"],
        "push_cost_ratio_tuned_floor": ours / floors["tuned"],
        "cpu_ms_per_move": 1000 * ours / (TABLES * seconds),
        "bare_cpu_ms_per_move": 1000 * floors["stock"] / (TABLES * seconds),
        "kb_per_move": sent / 1000 / (TABLES * seconds),
    }


async def record(server, seconds):
    """The CPU used, and each table's moves with all that was pushed until the next."""

    def on_move(bots, mover, command):
        pushes = []
        moves[bots[0]].append({"seat": bots.index(mover), "command": command, "pushes": pushes})
        for seat, bot in enumerate(bots):
            bot.on_push = lambda text, push, seat=seat: pushes.append((seat, text))

    tables = []
    await add_tables(server, tables, TABLES)
    moves = {bots[0]: [] for bots in tables}
    before = cpu_seconds(server)
    await keep_moving(tables, seconds, on_move)
    used = cpu_seconds(server) - before
    everyone = [bot for bots in tables for bot in bots]
    for bot in everyone:
        bot.on_push = lambda text, push: None
    await leave(everyone)
    return used, list(moves.values())


async def repeat(server, tables):
    async def one_table(sockets, moves):
        async for second in ticks(rng, len(moves)):
            move = moves[second]
            await sockets[move["seat"]].send(json.dumps(move["command"]))
            for seat, text in move["pushes"]:
                assert await sockets[seat].recv() == text

    rng, options = Random(0), {"compression": None, "ping_interval": None, "proxy": None}
    seated = [
        [await connect(f"{server.socket_url}?{number}", **options) for _ in range(4)]
        for number in range(len(tables))
    ]
    before = cpu_seconds(server)
    await asyncio.gather(*map(one_table, seated, tables, strict=True))
    used = cpu_seconds(server) - before
    await asyncio.gather(*(socket.close() for sockets in seated for socket in sockets))
    return used
