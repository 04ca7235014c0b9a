"""What one visitor asks for leaves the others their share."""

import asyncio
import os
import time

from truco.web.failures import MAX_AT_ONCE
from truco.workers import CORES, HINTS, MOVES, REVIEWS

EMPTY_PROFILE = '{"format": "truco-profile", "version": 1, "results": []}'


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)


def test_an_address_at_its_limit_is_refused_alone(client, monkeypatch):
    def status(address):
        url = "/stats/import/"
        return client.post(url, EMPTY_PROFILE, "text/plain", REMOTE_ADDR=address).status_code

    monkeypatch.setitem(REVIEWS.waiting, "127.0.0.2", MAX_AT_ONCE)
    assert (status("127.0.0.2"), status("127.0.0.3")) == (503, 200)


def test_a_computer_moves_while_every_hint_is_stuck(tmp_path):
    async def scenario():
        released = tmp_path / "released"
        hints = asyncio.gather(*(HINTS.run(wait_for, released, seconds=60) for _ in range(CORES)))
        await asyncio.sleep(0)
        await MOVES.run(os.getpid, seconds=60)
        waiting = HINTS.waiting.total()
        released.touch()
        await hints
        return waiting

    assert asyncio.run(scenario()) == CORES
