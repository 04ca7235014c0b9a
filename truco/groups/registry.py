"""The groups that are in memory, and the three ways for one to get there: founded, brought by a
member's browser, or imported from a file."""

import asyncio
from dataclasses import dataclass
from typing import Final

from truco.groups.codes import GROUP_CODE_LENGTH, derived_code
from truco.groups.handlers import door_commands, member_commands
from truco.groups.limits import (
    MAX_MATCHES,
    MAX_MEMBERS,
    MAX_PAGE_LENGTH,
    MAX_PAGES,
    MAX_STORED,
    OVERRUN,
)
from truco.groups.live.room import GroupRoom
from truco.groups.notices import Reason, RefusedError, require
from truco.groups.runner import GroupRunner, Show
from truco.groups.state.members import Members
from truco.groups.storage.facts import KINDS, Charter, Game
from truco.groups.storage.files import BadGroupFileError, Flaw
from truco.ledger.facts import Fact, Ledger
from truco.ledger.pages import Binder
from truco.portraits import Portrait
from truco.tables.registry import FRIENDS_LINGER, Registry
from truco.tables.runner import Runner
from truco.tables.state.table import key_of

# What the groups in memory may weigh, together and for one address, in pages of their ledgers.
MAX_WEIGHT: Final = 10_000
MAX_WEIGHT_PER_ADDRESS: Final = 2_000
# What a group weighs before its first page.
_EMPTY_WEIGHT: Final = 20
# An idle group stays this long if no member has its last facts, such as that a name was erased.
UNDELIVERED_LINGER: Final = 14 * 24 * 60 * 60.0


@dataclass
class _Entry:
    runner: GroupRunner
    address: str
    expiry: asyncio.TimerHandle | None = None

    @property
    def weight(self) -> int:
        return _weight(self.runner.room.ledger)


def _weight(ledger: Ledger) -> int:
    return _EMPTY_WEIGHT + len(ledger.page_versions)


def group_id(token: str, seed: str) -> str:
    """A file can be written by anyone, so it must not be able to name someone else's group.
    Only the browser that made a group gets the same id, and so the same link, from its file."""
    return derived_code(token, f"truco group:{seed}", GROUP_CODE_LENGTH)


class GroupRegistry:
    def __init__(self, tables: Registry, show: Show) -> None:
        self.tables = tables
        self.binder = Binder(tables.sealer.cipher, KINDS)
        self._show = show
        self._entries: dict[str, _Entry] = {}
        tables.listeners.append(self._table_changed)

    def by_id(self, group: str) -> GroupRunner | None:
        entry = self._entries.get(group)
        return entry.runner if entry else None

    def _table_changed(self, table: Runner) -> None:
        booking = table.room.table.booking
        if booking and (runner := self.by_id(booking.by)):
            runner.table_changed(table)

    def bring(self, group: str, facts: list[Fact], address: str) -> GroupRunner | None:
        """Merges a browser's facts. None if the group isn't in memory, and they don't revive it."""
        if runner := self.by_id(group):
            runner.room.ledger.merge(facts)
            return runner
        ledger = Ledger(group, facts)
        return self._open(ledger, address) if ledger.get(Charter, None) else None

    def found(
        self,
        token: str,
        seed: str,
        name: str,
        nickname: str,
        portrait: Portrait | None,
        address: str,
    ) -> str:
        """Returns the new group's id. Asking twice with one `seed` makes one group."""
        name, nickname = member_commands.title(name), member_commands.nickname(nickname)
        group = group_id(token, seed)
        if group not in self._entries:
            runner = self._open(Ledger(group, [Charter(1, seed, name)]), address)
            runner.change(door_commands.found, key_of(group, token), nickname, portrait)
        return group

    def take_file(self, facts: list[Fact], token: str, into: str, address: str) -> str:
        """Merges a file's facts `into` a group, or else into the one that this browser makes of
        them. Returns the group's id. Raises `BadGroupFileError` or `RefusedError`."""
        seed = next(each.seed for each in facts if isinstance(each, Charter))
        group = into or group_id(token, seed)
        runner = self.by_id(group)
        require(runner or not into)
        merged = Ledger(group, facts)
        if runner:
            ledger, members = runner.room.ledger, runner.room.group.members
            if runner.room.group.charter.seed != seed:
                raise BadGroupFileError(Flaw.ANOTHER_GROUP)
            key = key_of(group, token)
            founding = not into and not members.has_known(key)
            require(founding or members.owner_of(key) in members.organisers, Reason.ORGANISERS_ONLY)
            merged.merge(each for page in ledger.page_versions for each in ledger.on_page(page))
        self._check_size(merged)
        if runner:
            runner.room.ledger.merge(facts)
            runner.change()
        else:
            self._open(merged, address)
        return group

    def _check_size(self, ledger: Ledger) -> None:
        pages = len(ledger.page_versions)
        if ledger.count(Game) > MAX_MATCHES * OVERRUN or pages > MAX_PAGES * OVERRUN:
            raise BadGroupFileError(Flaw.TOO_LARGE)
        sizes = [len(self.binder.page(ledger, number).sealed) for number in ledger.page_versions]
        crowded = len(Members(ledger).active) > MAX_MEMBERS * OVERRUN
        if crowded or sum(sizes) > MAX_STORED * OVERRUN or max(sizes) > MAX_PAGE_LENGTH:
            raise BadGroupFileError(Flaw.TOO_LARGE)

    def _open(self, ledger: Ledger, address: str) -> GroupRunner:
        self._make_room(MAX_WEIGHT_PER_ADDRESS - _weight(ledger), address)
        self._make_room(MAX_WEIGHT - _weight(ledger), None)
        room = GroupRoom(ledger, self.binder, self.tables, self.tables.rng)
        runner = GroupRunner(room, self.tables.clock, self._show)
        self._entries[ledger.id] = _Entry(runner, address)
        self.release(runner)
        return runner

    def _make_room(self, weight: int, address: str | None) -> None:
        """Drops the oldest idle groups, of this address or of any, down to that weight."""
        entries = [each for each in self._entries.values() if address in (None, each.address)]
        excess = sum(each.weight for each in entries) - weight
        for entry in entries:
            if excess > 0 and not entry.runner.room.callers:
                excess -= entry.weight
                self._drop(entry.runner.room.ledger.id)
        if excess > 0:
            raise RefusedError(Reason.SERVER_FULL)

    def release(self, runner: GroupRunner) -> None:
        """Called as each caller goes. After the last, the group lingers for a while."""
        entry = self._entries[runner.room.ledger.id]
        if entry.expiry:
            entry.expiry.cancel()
        delivered = runner.room.delivered == runner.room.ledger.version
        linger = (FRIENDS_LINGER if delivered else UNDELIVERED_LINGER) / self.tables.clock.speed
        entry.expiry = asyncio.get_running_loop().call_later(
            linger, self._drop, runner.room.ledger.id
        )

    def _drop(self, group: str) -> None:
        entry = self._entries[group]
        if not entry.runner.room.callers:
            if entry.expiry:
                entry.expiry.cancel()
            del self._entries[group]
