import asyncio
import gc
import os
import time
import weakref

import pytest

from truco.tables import runner
from truco.tables.entry import Hello, arrive, habits_of
from truco.tables.live import computers, presence
from truco.tables.live.revival import Brought
from truco.tables.live.room import Visitor
from truco.tables.registry import Registry
from truco.tables.runner import Clock
from truco.tables.state.table import key_of
from truco.tables.storage.snapshot import Sealer


def fail(brief):
    raise ValueError(f"I hold {brief.view.hand}")


def overrun(brief):
    time.sleep(60)


def die(brief):
    os._exit(1)


async def sit_down(show):
    registry = Registry(Sealer("key"), Clock(speed=1000), show)
    hello = Hello("solo", "x" * 16, choices={"level": "easy"})
    table = arrive(registry, hello, {}, "").runner
    visitor = Visitor(key_of(table.room.table.id, hello.token))
    hands = table.room.table.match.hands
    if hands.now.turn == 0:
        hands.play(0, table.room.table.match.view_for(0).legal[0])
    await table.change(presence.join, visitor, Brought(), habits_of(hello))
    return registry, table, visitor


@pytest.mark.parametrize("think", [fail, overrun, die])
def test_a_computer_that_fails_is_logged_and_replaced_by_a_legal_move(monkeypatch, caplog, think):
    async def scenario():
        await runner.MOVES.run(os.getpid, seconds=5)
        moved = asyncio.Event()

        async def show(table):
            if any(seat == 1 for seat, _ in table.room.table.match.hand.history):
                moved.set()

        _, table, _ = await sit_down(show)
        await asyncio.wait_for(moved.wait(), 60)
        return table.room.table.match.hand.deal.cards[1]

    monkeypatch.setattr(computers, "think", think)
    monkeypatch.setattr(runner, "THINKING_SECONDS", 0.2 if think is overrun else 30)
    cards = asyncio.run(scenario())
    assert "A computer player failed" in caplog.text
    assert not any(f"'{card}'" in caplog.text for card in cards)


def test_an_empty_table_leaves_the_servers_memory():
    async def show(table):
        pass

    async def scenario():
        registry, table, visitor = await sit_down(show)
        await table.change(presence.part, visitor)
        registry.release(table)
        room = weakref.ref(table.room)
        del table
        while len(registry):
            await asyncio.sleep(0.01)
        await asyncio.sleep(0)
        gc.collect()
        return room()

    assert asyncio.run(asyncio.wait_for(scenario(), 30)) is None
