"""Finds, revives or makes the table that a browser asks for."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from engine.ai.habits.counts import Habits
from engine.ai.habits.stored import StoredHabits
from truco.tables.codes import read_code
from truco.tables.commands import Choices, Text
from truco.tables.registry import Registry
from truco.tables.runner import Runner
from truco.tables.setup import FRIENDS_SETUP, Setup, from_choices
from truco.tables.state import seating
from truco.tables.state.table import key_of, new_table
from truco.tables.storage.snapshot import DamagedError, Snapshot, Stamp


class Hello(Struct, frozen=True, tag_field="do", tag="hello"):
    """A socket's first message. `table` is the id of the table that this tab was at, if any."""

    mode: Literal["solo", "host", "guest", "tv"]
    token: Annotated[str, Meta(min_length=16, max_length=64)]
    language: Text = "en"
    code: Text = ""
    table: Text | None = None
    snapshot: str | None = None
    choices: Choices = {}
    habits: Raw = Raw(b"{}")

    def __repr__(self) -> str:
        return f"<Hello from a {self.mode}>"


class Arrival(Struct, frozen=True):
    """`runner` is None when there is no such table. `damaged` is about the snapshot brought."""

    runner: Runner | None
    brought: Snapshot | None
    damaged: bool


def arrive(registry: Registry, hello: Hello, address: str) -> Arrival:
    """A live table comes before a snapshot. Raises `TooManyTablesError`."""
    brought = _brought(registry, hello)
    damaged = bool(hello.snapshot) and not brought
    if hello.mode == "solo" and not brought:
        return Arrival(_new_solo(registry, hello, address), None, damaged)
    if hello.mode == "host":
        table = new_table(FRIENDS_SETUP, hello.token, registry.rng, solo=False)
        return Arrival(registry.open(Snapshot(Stamp(), table), address, revived=False), None, False)
    runner = None
    if hello.mode != "solo":
        code = read_code(hello.code)
        runner = registry.by_id(hello.table) if hello.table else registry.by_code(code)
    if brought and not runner:
        runner = registry.by_id(brought.table.id) or registry.open(brought, address, revived=True)
    if runner and runner.room.table.solo and hello.mode != "solo":
        runner = None
    if runner and brought and brought.table.id != runner.room.table.id:
        brought = None
    return Arrival(runner, brought, damaged)


def habits_of(hello: Hello) -> Habits:
    """Unreadable habits are no reason to refuse a game."""
    try:
        return msgspec.json.decode(hello.habits, type=StoredHabits).opened()
    except msgspec.DecodeError:
        return Habits()


def _brought(registry: Registry, hello: Hello) -> Snapshot | None:
    """A snapshot counts only in the hands of someone who has a place in it."""
    if not hello.snapshot or hello.mode == "tv":
        return None
    try:
        snapshot = registry.sealer.open(hello.snapshot)
    except DamagedError:
        return None
    table = snapshot.table
    placed = table.person_with(key_of(table.id, hello.token)) is not None
    wanted = hello.table in (None, table.id) and table.solo == (hello.mode == "solo")
    return snapshot if placed and wanted else None


def _new_solo(registry: Registry, hello: Hello, address: str) -> Runner:
    try:
        setup = from_choices(hello.choices)
    except msgspec.ValidationError:
        setup = Setup()
    table = new_table(setup, hello.token, registry.rng, solo=True)
    seating.start(table, registry.rng)
    return registry.open(Snapshot(Stamp(), table), address, revived=False)
