"""A tournament of 16 pairs over real sockets, while the server is killed again and again."""

import asyncio
from contextlib import suppress
from random import Random

from websockets import WebSocketException

from tests.support.bots import APPETITE, KEY, table_env
from tests.support.members import gather_group, start_tournament
from truco.groups.state.group import Group
from truco.groups.storage.facts import KINDS, Game
from truco.ledger.cipher import Cipher
from truco.ledger.facts import Ledger
from truco.ledger.pages import Binder

PAIRS = 16
FINISH_SECONDS = 900
# Players who raise all they can end a match in a hand or two.
RECKLESS = APPETITE | {"raise": 500, "fold": 1}


class Night:
    """`finished` has the id of every match whose end any phone saw."""

    def __init__(self, server, appetite):
        self.server = server
        self.appetite = appetite
        self.rng = Random(16)
        self.moves = 0
        self.finished = set()

    async def run(self, kills, **plan):
        members = await gather_group(self.server, 2 * PAIRS)
        await start_tournament(members[0], **plan)
        async with asyncio.timeout(FINISH_SECONDS), asyncio.TaskGroup() as group:
            phones = [group.create_task(self.attend(member)) for member in members]
            for _ in range(kills):
                due = self.moves + self.rng.randrange(10, 80)
                while self.moves < due:
                    assert not all(each.done() for each in phones), "it ended before every kill"
                    await asyncio.sleep(0.01)
                await asyncio.to_thread(self.server.restart)
        for member in members:
            await member.open(at="cup")
        for member in members:
            await member.leave()
        return members

    async def attend(self, member):
        """Does what a phone's pages do, until it has seen the podium."""
        table = None
        while True:
            with suppress(OSError, WebSocketException):
                member.socket.transport.abort()
                if not table:
                    await member.open(at="cup")
                    await member.until(
                        lambda: member.state.get("follow") or 'id="podium"' in member.screen,
                        FINISH_SECONDS,
                    )
                    if not member.state["follow"]:
                        return await member.leave()
                    wanted = member.state["follow"]
                    table = None if await member.do(do="go", table=wanted) else wanted
                if table:
                    await self.play(member, table)
                    table = None
                continue
            await asyncio.sleep(self.rng.uniform(0, 1.5))

    async def play(self, member, table):
        """Returns once the group has no more use for the table, or the table can't be found."""
        bot = await member.sit_at(table, self.note)
        try:
            if not bot.table:
                return
            member.socket.transport.abort()
            await member.open(table=table)
            while not member.state.get("over"):
                if bot.socket.close_code or member.socket.close_code:
                    raise ConnectionError
                if command := bot.choose(self.rng, self.appetite):
                    seen = bot.screen
                    await bot.send(**command)
                    self.moves += 1
                    with suppress(TimeoutError):
                        await bot.until(lambda seen=seen: bot.screen != seen, 1)
                else:
                    await asyncio.sleep(0.02)
        finally:
            bot.socket.transport.abort()

    def note(self, text, push):
        results = push.get("results", ())
        self.finished |= {each["id"] for each in results if each["outcome"] != "abandoned"}


def test_every_phone_ends_with_the_same_bracket(start_server, request):
    long = request.config.getoption("--long")
    server = start_server(env=table_env(speed=1000))
    night = Night(server, APPETITE if long else RECKLESS)
    plan = {"format": "pools" if long else "knockout", "long_rounds": 2 if long else 1}
    members = asyncio.run(night.run(20 if long else 2, **plan))

    assert all(member.digests == members[0].digests for member in members)
    for language in ("en", "pt-br"):
        assert len({m.sections["bracket"] for m in members if m.language == language}) == 1
    binder, group = Binder(Cipher(KEY), KINDS), members[0].group
    facts = [
        fact for _, sealed in members[-1].pages.values() for fact in binder.open(group, sealed)
    ]
    ledger = Ledger(group, facts)
    progress = Group(ledger).latest_tournament.progress
    assert None not in progress.podium
    assert all(each.games for each in progress.fixtures)
    played = sum(len(each.games) for each in progress.fixtures)
    assert played == ledger.count(Game) == len(night.finished)
    assert not server.log
