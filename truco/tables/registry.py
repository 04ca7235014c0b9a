"""The tables that are in memory, by id and by code."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import SystemRandom
from typing import Final

from truco.ledger.facts import Ledger
from truco.tables.codes import new_code
from truco.tables.live.room import Room
from truco.tables.runner import Clock, Runner, Show
from truco.tables.state.stamp import Stamp
from truco.tables.storage.snapshot import Sealer, Snapshot

MAX_TABLES: Final = 2000
MAX_TABLES_PER_ADDRESS: Final = 100
# An empty table is dropped after this long. A snapshot brings it back.
SOLO_LINGER: Final = 60.0
FRIENDS_LINGER: Final = 30 * 60.0


class TooManyTablesError(Exception):
    pass


@dataclass
class _Entry:
    runner: Runner
    expiry: asyncio.TimerHandle | None = None


class Registry:
    """Each of `listeners` is called after every change at any table."""

    def __init__(self, sealer: Sealer, clock: Clock, show: Show) -> None:
        self.sealer = sealer
        self.clock = clock
        self.listeners: list[Callable[[Runner], None]] = []
        self._show = show
        self.rng = SystemRandom()
        self._entries: dict[str, _Entry] = {}
        self._ids: dict[str, str] = {}
        self._opened_by: Counter[str] = Counter()
        # Of a dropped table, only this stays, so that nobody can bring back a hand they have seen.
        self._played_for: dict[str, Stamp] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def by_id(self, table_id: str | None) -> Runner | None:
        entry = self._entries.get(table_id or "")
        return entry.runner if entry else None

    def by_code(self, code: str) -> Runner | None:
        """A booked table isn't found by its code, which is too short to guard whoever booked it."""
        runner = self.by_id(self._ids.get(code))
        return None if runner and runner.room.table.booking else runner

    def open(self, snapshot: Snapshot, ledger: Ledger, address: str, *, revived: bool) -> Runner:
        """A table whose code has gone to another gets a new one. A solo table has none."""
        if self._opened_by[address] >= MAX_TABLES_PER_ADDRESS:
            self._make_room(address)
        if len(self) >= MAX_TABLES:
            self._make_room(None)
        table = snapshot.table
        if not table.solo:
            while not table.code or table.code in self._ids:
                table.code = new_code(self.rng)
            self._ids[table.code] = table.id
        room = Room(snapshot, ledger, self.rng, self.clock.now(), revived=revived)
        if stamp := self._played_for.pop(table.id, None):
            room.played_for, room.latest = stamp, max(room.latest, stamp)
        runner = Runner(room, self.sealer, self.clock, self._changed, address)
        self._entries[table.id] = _Entry(runner)
        self._opened_by[address] += 1
        return runner

    async def _changed(self, runner: Runner) -> None:
        await self._show(runner)
        for listener in self.listeners:
            listener(runner)

    def release(self, runner: Runner) -> None:
        """Called as each visitor goes. After the last, the table lingers for a while."""
        table = runner.room.table
        if runner.room.visitors or not (entry := self._entries.get(table.id)):
            return
        if entry.expiry:
            entry.expiry.cancel()
        linger = (SOLO_LINGER if table.solo else FRIENDS_LINGER) / self.clock.speed
        entry.expiry = asyncio.get_running_loop().call_later(linger, self.drop, table.id)

    def _make_room(self, address: str | None) -> None:
        """Drops the oldest empty table, of this address or of any."""
        for table_id, entry in self._entries.items():
            if address in (None, entry.runner.address) and not entry.runner.room.visitors:
                self.drop(table_id)
                return
        raise TooManyTablesError

    def drop(self, table_id: str) -> None:
        """Takes a table out of memory, unless someone is at it."""
        entry = self._entries[table_id]
        if entry.runner.room.visitors:
            return
        if entry.expiry:
            entry.expiry.cancel()
        del self._entries[table_id]
        if stamp := entry.runner.room.played_for:
            self._played_for[table_id] = stamp
            if len(self._played_for) > MAX_TABLES:
                del self._played_for[next(iter(self._played_for))]
        self._ids.pop(entry.runner.room.table.code, None)
        self._opened_by -= Counter([entry.runner.address])
