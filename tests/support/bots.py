"""Players without a browser: they keep what a page would keep, and press what it would show."""

import asyncio
import re
import secrets
import time

import msgspec
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from tests.support.kept import Kept
from truco.tables.storage.snapshot import Sealer

PATIENCE = 60
KEY = "a key that only tests use"
OFFERED = re.compile(r'name="action" value="([^"]+)"(?![^>]*aria-disabled="true")')
# Beside 10 for a card, so that most hands are played out.
APPETITE = {"raise": 2, "accept": 10, "fold": 4, "cover": 1, "concede": 0}

SEALER = Sealer(KEY)


def table_env(speed=1):
    """For a server whose snapshots `SEALER` opens, and whose pauses are `speed` times shorter."""
    return {"TRUCO_SECRET_KEY": KEY, "TRUCO_CLOCK_SPEED": str(speed)}


class Bot:
    """`address` is given as forwarded, for a server started with `--proxy 127.0.0.1`."""

    path = ""

    def __init__(self, server, address=None, language="en"):
        self.server = server
        self.address = address
        self.language = language
        self.token = secrets.token_hex(16)
        self.socket = self.table = self.decision = self.heard_at = None
        self.screen = ""
        self.kept = Kept()
        self.on_push = lambda text, push: None
        self._news = asyncio.Event()

    @property
    def stamp(self):
        return self.kept.stamp

    @property
    def snapshot(self):
        return self.kept.snapshot

    async def connect(self):
        self.screen = ""
        self.socket = await connect(
            self.server.socket_url + self.path,
            origin=self.server.url,
            additional_headers={"X-Forwarded-For": self.address} if self.address else None,
            compression=None,
            ping_interval=None,
            proxy=None,
            open_timeout=PATIENCE,
        )
        self._listening = asyncio.create_task(self._listen(self.socket))

    async def enter(self, mode, **hello):
        await self.connect()
        self._hello = {"mode": mode, "token": self.token, "language": self.language, **hello}
        await self._say_hello()
        await self.until(lambda: self.screen)
        return self

    async def _say_hello(self, wanted=None):
        if self._hello.get("ledger"):
            await self.send(do="pages", pages=self.kept.sealed(wanted))
        await self.send(do="hello", **self._hello)

    async def come_back(self):
        if self.table["code"]:
            await self.enter("guest", table=self.table["id"], **self.kept.hello())
        else:
            await self.enter("solo", **self.kept.hello())

    async def leave(self):
        await self.socket.close()
        await self._listening

    async def send(self, **message):
        await self.socket.send(msgspec.json.encode(message), text=True)

    async def until(self, condition, seconds=PATIENCE):
        """Raises `ConnectionError` if the socket ends first."""
        async with asyncio.timeout(seconds):
            while not condition():
                if self._listening.done():
                    self._listening.result()
                    raise ConnectionError
                self._news.clear()
                await self._news.wait()

    def choose(self, rng, appetite=APPETITE):
        """A command for whatever this screen offers, or None."""
        if 'id="rematch"' in self.screen:
            return {"do": "start", "decision": self.decision}
        actions = OFFERED.findall(self.screen)
        weights = [appetite.get(action.partition(":")[0], 10) for action in actions]
        if not any(weights):
            return None
        return {"do": "act", "action": rng.choices(actions, weights)[0], "decision": self.decision}

    async def _listen(self, socket):
        try:
            async for text in socket:
                if socket is self.socket:
                    await self._hear(text)
        except ConnectionClosed:
            pass
        finally:
            self._news.set()

    async def _hear(self, text):
        push = msgspec.json.decode(text)
        self.table = push.get("table", self.table)
        self.decision = push.get("decision", self.decision)
        if 'id="screen"' in push.get("content", ""):
            self.screen = push["content"]
        if push.get("stamp", self.stamp) > self.stamp:
            self.heard_at = time.perf_counter()
        self.kept.keep(push)
        self.on_push(text, push)
        self._news.set()
        if "want" in push:
            await self._say_hello(push["want"])
        if "roll_call" in push:
            await self.send(do="here")


async def solo_table(server, address=None, **choices):
    return [await Bot(server, address).enter("solo", choices=choices)]


async def friends_table(server, address=None, names=("Ana", "Beto", "Cida", "Davi"), **choices):
    """A match begun between `names`, in both languages, with computers in any other seats."""
    bots = [Bot(server, address, ("pt-br", "en")[n % 2]) for n in range(len(names))]
    host = await bots[0].enter("host")
    await change(bots[:1], host, do="configure", choices={"seats": "4", "pace": "fast"} | choices)
    for bot, name in zip(bots, names, strict=True):
        if bot is not host:
            await bot.enter("guest", code=host.table["code"])
        await bot.send(do="sit", nickname=name)
        await bot.until(lambda bot=bot: 'id="everyone"' in bot.screen)
    await host.send(do="start", decision=host.decision)
    for bot in bots:
        await bot.until(lambda bot=bot: 'id="table"' in bot.screen)
    return bots


async def change(bots, sender, **command):
    """Seconds from sending a command until all of `bots` have the table that it made."""
    before = max(bot.stamp for bot in bots)
    sent_at = time.perf_counter()
    await sender.send(**command)
    for bot in bots:
        await bot.until(lambda bot=bot: bot.stamp > before)
    return max(bot.heard_at for bot in bots) - sent_at


async def next_move(bots, rng):
    """Who can move and a command for them, once any computer's move or deal has come."""
    while True:
        stamp = max(bot.stamp for bot in bots)
        for bot in bots:
            await bot.until(lambda bot=bot, stamp=stamp: bot.stamp >= stamp)
        if any(bot.stamp > stamp for bot in bots):
            continue
        for bot in bots:
            if command := bot.choose(rng):
                return bot, command
        await bots[0].until(lambda stamp=stamp: bots[0].stamp > stamp)


async def play(bots, rng, moves):
    for _ in range(moves):
        bot, command = await next_move(bots, rng)
        await change(bots, bot, **command)


async def leave(bots):
    await asyncio.gather(*(bot.leave() for bot in bots))
