"""Finds, revives or makes the table that a browser asks for."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from engine.ai.habits.counts import Habits
from engine.ai.habits.stored import StoredHabits
from truco.ledger.cipher import DamagedError
from truco.ledger.facts import Ledger
from truco.ledger.pages import Digests
from truco.ledger.people import Roster
from truco.tables.codes import read_code
from truco.tables.commands import Choices, Text
from truco.tables.live.revival import Brought
from truco.tables.registry import Registry
from truco.tables.runner import Runner
from truco.tables.setup import FRIENDS_SETUP, Setup, from_choices
from truco.tables.state import seating
from truco.tables.state.stamp import Stamp
from truco.tables.state.table import key_of, new_table
from truco.tables.storage.snapshot import Snapshot

MAX_PAGES: Final = 200


class Hello(Struct, frozen=True, tag_field="do", tag="hello"):
    """Asks for a table. `table` is the id of the one that this tab was at, if any.

    `ledger` has the digest of each page that the browser keeps beside its `snapshot`.
    """

    mode: Literal["solo", "host", "guest", "tv"]
    token: Annotated[str, Meta(min_length=16, max_length=64)]
    language: Text = "en"
    code: Text = ""
    table: Text | None = None
    snapshot: str | None = None
    ledger: Annotated[dict[int, Text], Meta(max_length=MAX_PAGES)] = {}
    choices: Choices = {}
    portrait: Text = ""
    habits: Raw = Raw(b"{}")

    def __repr__(self) -> str:
        return f"<Hello from a {self.mode}>"


class Arrival(Struct, frozen=True):
    """`runner` is None when there is no such table, or pages of its ledger are `wanted` first.

    `digests` are those of the pages that the browser has of this table's ledger. `damaged` is
    about its snapshot, and `lost` says that nobody else's can bring the table back either.
    """

    runner: Runner | None
    brought: Brought = Brought()
    digests: Digests = {}
    damaged: bool = False
    lost: bool = False
    wanted: list[int] = []


def arrive(registry: Registry, hello: Hello, pages: Mapping[int, str], address: str) -> Arrival:
    """`pages` are the sealed pages that the browser has sent. Raises `TooManyTablesError`."""
    if hello.mode == "host":
        return Arrival(_new(registry, hello, FRIENDS_SETUP, address))
    solo, snapshot = hello.mode == "solo", _snapshot(registry, hello)
    runner = None
    if not solo:
        code = read_code(hello.code)
        runner = registry.by_id(hello.table) if hello.table else registry.by_code(code)
    if runner and runner.room.table.solo:
        return Arrival(None)
    table_id = runner.room.table.id if runner else snapshot.table.id if snapshot else None
    if snapshot and snapshot.table.id != table_id:
        return Arrival(runner)
    runner = runner or registry.by_id(table_id)
    brought = Brought()
    if table_id and hello.mode != "tv":
        ledger = runner.room.ledger if runner else Ledger(table_id)
        differing = registry.sealer.binder.wanted(ledger, hello.ledger)
        if wanted := [number for number in differing if number not in pages]:
            return Arrival(None, wanted=wanted)
        brought = _open(registry, hello, ledger, snapshot, [pages[each] for each in differing])
        if brought.snapshot and not runner:
            runner = registry.open(brought.snapshot, ledger, address, revived=True)
    damaged = bool(hello.snapshot) and hello.mode != "tv" and not brought.snapshot
    if solo and not brought.snapshot:
        return Arrival(_new(registry, hello, _solo_setup(hello), address), damaged=damaged)
    lost = not runner and _is_lost(registry, hello.table, damaged)
    return Arrival(runner, brought, hello.ledger, damaged, lost)


def habits_of(hello: Hello) -> Habits:
    """Unreadable habits are no reason to refuse a game."""
    try:
        return msgspec.json.decode(hello.habits, type=StoredHabits).opened()
    except msgspec.DecodeError:
        return Habits()


def _snapshot(registry: Registry, hello: Hello) -> Snapshot | None:
    if not hello.snapshot or hello.mode == "tv":
        return None
    try:
        snapshot = registry.sealer.open(hello.snapshot)
    except DamagedError:
        return None
    table = snapshot.table
    asked_for = hello.table in (None, table.id) and table.solo == (hello.mode == "solo")
    return snapshot if asked_for else None


def _open(
    registry: Registry, hello: Hello, ledger: Ledger, snapshot: Snapshot | None, pages: list[str]
) -> Brought:
    """A snapshot counts only beside the facts that say who its people are, and only in the hands
    of one of them. The facts of a page that is damaged can come from another browser."""
    facts = list(snapshot.facts) if snapshot else []
    for sealed in pages:
        with suppress(DamagedError):
            facts += registry.sealer.binder.open(ledger.id, sealed)
    if snapshot:
        rosters = ledger.view(Roster), Ledger(ledger.id, facts).view(Roster)
        table, key = snapshot.table, key_of(ledger.id, hello.token)
        known = {person for roster in rosters for person in roster.people}
        owned = any(roster.owner_of(key) is not None for roster in rosters)
        if not owned or not known.issuperset([table.host, *table.placed, *table.seated]):
            snapshot = None
    return Brought(snapshot, facts)


def _is_lost(registry: Registry, table_id: str | None, damaged: bool) -> bool:
    """A table's id shows if another key made it. Without that, a damaged snapshot is the sign."""
    made_here = registry.sealer.cipher.made(table_id or "")
    return damaged if made_here is None else not made_here


def _solo_setup(hello: Hello) -> Setup:
    try:
        return from_choices(hello.choices)
    except msgspec.ValidationError:
        return Setup()


def _new(registry: Registry, hello: Hello, setup: Setup, address: str) -> Runner:
    ledger = Ledger(registry.sealer.cipher.new_id(registry.rng))
    table = new_table(ledger, setup, hello.token, solo=hello.mode == "solo")
    if table.solo:
        seating.start(table, ledger.view(Roster), registry.rng)
    return registry.open(Snapshot(Stamp(), table), ledger, address, revived=False)
