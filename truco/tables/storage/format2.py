"""Snapshot format 2. These types are what browsers hold, so they only ever gain defaults.

The live classes are free to change. Fields are copied by name, so one that has no twin on the
other side is an error, never a silent loss.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET, Struct
from msgspec.structs import asdict

from engine.ai.levels.level import Level
from engine.hand import Hand
from engine.rules import Rules, Score
from truco.tables.setup import Setup
from truco.tables.state.match import Hands, Match, Player
from truco.tables.state.table import Booking, Series, Table


class StoredSetup(Struct):
    rules: Rules
    level: Level
    partner: Level
    partner_calls: bool
    pace: Literal["slow", "normal", "fast"]
    best_of: Literal[1, 3]
    timer: Literal[0, 15, 30, 60]
    reveal: bool


class StoredPlayer(Struct, omit_defaults=True):
    person: int | None
    level: Level
    stand_in: bool = False
    key: str | None = None
    unseen_hands: int = 0
    blindfolded: bool = False


class StoredSeries(Struct):
    games: Score
    players: list[StoredPlayer]
    next_id: str


class StoredMatch(Struct):
    id: str
    players: list[StoredPlayer]
    shared: bool
    earlier: Score
    reveal: bool
    hints: bool


class StoredBooking(Struct):
    by: str
    note: str
    fixed: bool
    pairs: tuple[tuple[int, ...], ...]


class StoredTable(Struct):
    """All of a table but its match's hands, which are stored beside it as hand records."""

    id: str
    code: str
    solo: bool
    setup: StoredSetup
    host: int
    chairs: list[int | Level | None]
    queue: list[int]
    resting: list[int]
    streaks: dict[int, int]
    locked: bool
    ended: bool
    played: int
    series: StoredSeries | None
    match: StoredMatch | None
    booking: StoredBooking | None = None


def store(table: Table) -> StoredTable:
    series, match = table.series, table.match
    return _copy(
        table,
        StoredTable,
        setup=_copy(table.setup, StoredSetup),
        booking=table.booking and _copy(table.booking, StoredBooking),
        series=series and _copy(series, StoredSeries, players=_each(series.players, StoredPlayer)),
        match=match
        and _copy(match, StoredMatch, players=_each(match.players, StoredPlayer), hands=UNSET),
    )


def load(stored: StoredTable, hands: list[Hand]) -> Table:
    series, match = stored.series, stored.match
    return _copy(
        stored,
        Table,
        setup=_copy(stored.setup, Setup),
        booking=stored.booking and _copy(stored.booking, Booking),
        series=series and _copy(series, Series, players=_each(series.players, Player)),
        match=match
        and _copy(match, Match, players=_each(match.players, Player), hands=Hands(*hands)),
    )


def _copy[S: Struct](source: Struct, kind: type[S], **converted: object) -> S:
    """The source's fields as another type, with some `converted`, or left out if `UNSET`."""
    fields = asdict(source)
    for name, value in converted.items():
        if value is UNSET:
            del fields[name]
        else:
            fields[name] = value
    return kind(**fields)


def _each[S: Struct](sources: Iterable[Struct], kind: type[S]) -> list[S]:
    return [kind(**asdict(source)) for source in sources]
