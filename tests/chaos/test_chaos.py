"""Tables play over real sockets while the server, the network and the order of commands fail."""

import asyncio
from collections import Counter, deque
from contextlib import suppress
from random import Random

from websockets import WebSocketException

from tests.chaos.audit import Audit
from tests.chaos.sleeper import Sleeper
from tests.support.bots import friends_table, solo_table, table_env

NAMES = ("Ana", "Beto", "Cida", "Davi", "Edu", "Fafá")
EASY = {"level": "easy", "partner": "easy"}
FINISH_SECONDS = 180


class Night:
    def __init__(self, server):
        self.server = server
        self.rng = Random(6)
        self.faults = Counter()
        self.stormy = True
        self.sleepers = {}
        self._black_holes = []

    async def open_tables(self):
        server = self.server
        return [
            await solo_table(server, **EASY),
            await solo_table(server, seats="4", variant="mineiro", **EASY),
            await friends_table(server, names=NAMES[:2], seats="2"),
            await friends_table(server, names=NAMES[:3], **EASY),
            await friends_table(server, names=NAMES[:4], variant="mineiro"),
            await friends_table(server, names=NAMES, seats="6"),
        ]

    async def run(self, kills, copies):
        tables = {Audit(): bots for _ in range(copies) for bots in await self.open_tables()}
        for audit, bots in tables.items():
            if code := bots[0].table["code"]:
                self.sleepers[audit] = await Sleeper(audit).join(self.server, code)
        sleepers = self.sleepers.values()
        async with asyncio.TaskGroup() as group:
            sleeping = [group.create_task(each.run(self.rng)) for each in sleepers]
            playing = [
                group.create_task(self.play(bot, audit))
                for audit, bots in tables.items()
                for bot in bots
            ]
            while self.faults["killed"] < kills or not any(each.went_on for each in sleepers):
                await asyncio.sleep(self.rng.uniform(0.1, 2.5))
                self.server.kill()
                for each in sleepers:
                    each.server_is_down()
                await asyncio.to_thread(self.server.start)
                self.faults["killed"] += 1
            for each, task in zip(sleepers, sleeping, strict=True):
                await each.others_may_return.wait()
                task.cancel()
                each.bot.socket.transport.abort()
                self.faults["went on alone"] += each.went_on
            self.stormy = False
            await asyncio.gather(*(self.finish(audit, bots) for audit, bots in tables.items()))
            for task in playing:
                task.cancel()
        for socket in [*self._black_holes, *(bot.socket for t in tables.values() for bot in t)]:
            socket.transport.abort()
        return tables

    async def finish(self, audit, bots):
        """No table sticks: each plays its match out, and everyone gets the last snapshot."""
        async with asyncio.timeout(FINISH_SECONDS):
            while not all('id="result"' in b.screen and b.stamp == bots[0].stamp for b in bots):
                await asyncio.sleep(0.1)

    async def play(self, bot, audit):
        audit.saw(bot, {"stamp": bot.stamp, "snapshot": bot.snapshot})
        bot.on_push = lambda text, push: audit.saw(bot, push)
        earlier = deque(maxlen=20)
        while True:
            with suppress(OSError, WebSocketException):
                await self.play_until_cut_off(bot, audit, earlier)
            while True:
                await asyncio.sleep(self.rng.uniform(0.05, 0.6))
                if audit in self.sleepers:
                    await self.sleepers[audit].others_may_return.wait()
                with suppress(OSError, WebSocketException):
                    await bot.come_back()
                    break

    async def play_until_cut_off(self, bot, audit, earlier):
        while True:
            shown = bot.screen
            command = bot.choose(self.rng)
            if command and (self.stormy or command["do"] == "act"):
                audit.sent(bot, command)
                earlier.append(command)
                await self.deliver(bot, command, earlier)
            if self.strikes("dropped", 0.01):
                return bot.socket.transport.abort()
            if self.strikes("black-holed", 0.01):
                # The server goes on sending to a socket that is never read, answered or closed.
                bot.socket.transport.pause_reading()
                self._black_holes.append(bot.socket)
                bot.socket = None
                return None
            await bot.until(lambda shown=shown: bot.screen != shown)
            await asyncio.sleep(self.rng.uniform(0, 0.05))

    async def deliver(self, bot, command, earlier):
        batch = [command]
        if self.strikes("repeated", 0.2):
            batch.append(command)
        if self.strikes("reordered", 0.2):
            batch += self.rng.choices(earlier, k=2)
            self.rng.shuffle(batch)
        for each in batch:
            await bot.send(**each)

    def strikes(self, fault, chance):
        struck = self.stormy and self.rng.random() < chance
        self.faults[fault] += struck
        return struck


def test_nothing_is_lost_stuck_or_counted_twice(start_server, request):
    kills, copies = (200, 2) if request.config.getoption("long") else (4, 1)
    server = start_server(env=table_env(speed=50))
    night = Night(server)
    tables = asyncio.run(night.run(kills, copies))
    for audit, bots in tables.items():
        audit.check(bots)
    assert not server.log
    events = sum(len(each) for audit in tables for each in audit.longest.values())
    matches = sum(len(audit.finished) for audit in tables)
    dealt_again = sum(audit.dealt_again for audit in tables)
    print(dict(night.faults), f"{events} moves and deals, {matches} matches, {dealt_again} redeals")
