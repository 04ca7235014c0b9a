"""Everything about a table that outlives the server: this is what a snapshot holds."""

import hashlib
from random import Random
from typing import Final

from msgspec import Struct

from engine.ai.levels.level import Level
from engine.rules import side_of
from truco.profile.results import Result
from truco.tables.setup import Setup
from truco.tables.state.match import Match

# A person's number, a computer's level, or free.
Chair = int | Level | None
# The number of the person who made the table.
MAKER: Final = 0


class Person(Struct, omit_defaults=True):
    """`key` is the hash of their browser's token, and None once they have left.

    `routs` counts matches won 12-0, and `routed` those lost 0-12.
    """

    key: str | None
    name: str = ""
    won: int = 0
    lost: int = 0
    routs: int = 0
    routed: int = 0
    results: list[Result] = []


class Table(Struct):
    """`chairs` seat the next match, and `match.players` the present one.

    A person in neither `chairs` nor `queue` is sitting out. With no `match`, the table shows its
    lobby, or the standings once it has `ended`.
    """

    id: str
    code: str
    solo: bool
    setup: Setup
    people: dict[int, Person]
    chairs: list[Chair]
    host: int = MAKER
    joined: int = 1
    queue: list[int] = []
    locked: bool = False
    ended: bool = False
    played: int = 0
    match: Match | None = None

    @property
    def members(self) -> list[int]:
        return [number for number, person in self.people.items() if person.key]

    @property
    def live_match(self) -> Match | None:
        return self.match if self.match and self.match.winner is None else None

    @property
    def in_series(self) -> bool:
        """Whether the match on the table leaves its best of three undecided."""
        return self.match is not None and max(self.match.games) <= self.setup.best_of // 2

    def person_with(self, key: str | None) -> int | None:
        for number, person in self.people.items():
            if key and person.key == key:
                return number
        return None


def key_of(table_id: str, token: str) -> str:
    return hashlib.sha256(f"{table_id}:{token}".encode()).hexdigest()[:32]


def new_table(setup: Setup, token: str, rng: Random, *, solo: bool) -> Table:
    """Its maker is the host, in the first chair. The registry gives it a code."""
    table_id = rng.randbytes(12).hex()
    others = range(1, setup.rules.seats)
    chairs = [MAKER, *(setup.partner if solo and side_of(seat) == 0 else None for seat in others)]
    return Table(table_id, "", solo, setup, {MAKER: Person(key_of(table_id, token))}, chairs)
