"""Snapshot format 1, which held the people and their tallies too, and its migration."""

import hashlib
from typing import Any, Final

import msgspec
from msgspec import Struct

from engine.ai.levels.level import Level
from engine.match import winner
from engine.records import Record, restore
from engine.rules import Score
from truco.ledger.facts import Fact
from truco.ledger.matches import CarriedMatch, CarriedResult, CarriedTally
from truco.ledger.people import Held, Joined, Membership, Met, Named
from truco.tables.state.stamp import Stamp
from truco.tables.storage.format2 import (
    StoredMatch,
    StoredPlayer,
    StoredSeries,
    StoredSetup,
    StoredTable,
)

# Migrated facts count up from here by their snapshot's version. So a later snapshot's facts
# supersede an earlier one's, and any fact recorded since supersedes them all.
_LONG_AGO: Final = -(2**40)


class _Person(Struct):
    key: str | None
    name: str = ""
    won: int = 0
    lost: int = 0
    routs: int = 0
    routed: int = 0
    results: list[dict[str, Any]] = []


class _Player(Struct):
    person: int | None
    level: Level
    stand_in: bool = False
    blindfolded: bool = False
    unseen_hands: int = 0


class _Match(Struct):
    id: str
    players: list[_Player]
    hands: list[Record]
    people: list[int]
    series: Score
    reveal: bool
    hints: bool


class Format1(Struct):
    id: str
    code: str
    solo: bool
    setup: StoredSetup
    people: dict[int, _Person]
    chairs: list[int | Level | None]
    host: int
    joined: int
    queue: list[int]
    locked: bool
    ended: bool
    played: int
    match: _Match | None


def migrate(old: Format1, stamp: Stamp) -> tuple[StoredTable, list[Record], list[Fact]]:
    """The table and its hands in format 2, and the facts for its ledger."""
    members = [number for number, person in old.people.items() if person.key]
    match = series = None
    in_play = ""
    if old.match:
        players = [_player(old, each) for each in old.match.players]
        earlier, shared = old.match.series, len(old.match.people) > 1
        match = StoredMatch(
            old.match.id, players, shared, earlier, old.match.reveal, old.match.hints
        )
        won = winner(restore(old.match.hands[-1]).score_after)
        games = earlier[0] + (won == 0), earlier[1] + (won == 1)
        if won is None:
            in_play = match.id
        elif max(games) <= old.setup.best_of // 2:
            staying = [StoredPlayer(each.person, each.level, each.stand_in) for each in players]
            series = StoredSeries(
                games, staying, hashlib.sha256(match.id.encode()).hexdigest()[:16]
            )
    table = StoredTable(
        id=old.id,
        code=old.code,
        solo=old.solo,
        setup=old.setup,
        host=old.host,
        chairs=old.chairs,
        queue=old.queue,
        resting=[each for each in members if each not in (*old.chairs, *old.queue)],
        streaks={},
        locked=old.locked,
        ended=old.ended,
        played=old.played,
        series=series,
        match=match,
    )
    counter = _LONG_AGO + stamp.version
    facts = [CarriedMatch(counter, old.played, in_play), *_people(old, members, counter)]
    return table, old.match.hands if old.match else [], facts


def _player(old: Format1, player: _Player) -> StoredPlayer:
    if player.person is None:
        return StoredPlayer(None, player.level)
    key = None if player.blindfolded else old.people[player.person].key
    return StoredPlayer(
        player.person, old.setup.level, player.stand_in, key, player.unseen_hands, not key
    )


def _people(old: Format1, members: list[int], counter: int) -> list[Fact]:
    """Format 1 dropped anyone who left without having played, but kept count of them."""
    facts: list[Fact] = []
    for number in range(old.joined):
        facts.append(Joined(2 * _LONG_AGO + number, number))
        facts.append(Membership(counter, number, "member" if number in members else "left"))
    for number, person in old.people.items():
        facts.append(Named(counter, number, person.name))
        if person.key:
            facts += Held(counter, number, (person.key,)), Met(counter, number, tuple(members))
        if person.won + person.lost:
            totals = person.won, person.lost, person.routs, person.routed
            facts.append(CarriedTally(counter, number, *totals))
        for result in person.results:
            text = msgspec.json.encode(result).decode()
            facts.append(CarriedResult(counter, number, result["id"], text))
    return facts
