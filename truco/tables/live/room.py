"""A table in the server's memory: who is at it now, and what a snapshot need not keep."""

from dataclasses import dataclass, field
from random import Random
from typing import Final

from engine.actions import Action
from engine.ai.habits.counts import Habits
from engine.hand import waiting_on
from engine.rules import Seat, side_of
from truco.tables.commands import Phrase
from truco.tables.notices import Notice
from truco.tables.state.table import Table
from truco.tables.storage.snapshot import Snapshot, Stamp, encode

AWAY_GRACE: Final = 15.0
IDLE_GRACE: Final = 45.0
REVIVAL_GRACE: Final = 8.0


@dataclass(eq=False)
class Visitor:
    """One browser tab. A TV has no `key`. A notice may be about someone, by number."""

    key: str | None
    notices: list[tuple[Notice, int | None]] = field(default_factory=list)


@dataclass
class Moment:
    """What belongs to one decision. `advice` is what computer partners have said aloud."""

    decision: str
    since: float
    advice: dict[Seat, Action] = field(default_factory=dict)
    conceding: set[Seat] = field(default_factory=set)


@dataclass(frozen=True)
class Shouted:
    phrase: Phrase
    number: int
    at: float


class Room:
    """It reads no clock: whoever drives it sets `now`, in seconds, before each command.

    A room revived from a snapshot is `provisional` until its table first changes: until then
    a newer snapshot replaces it, and it waits for those who might bring one.

    In this hand a computer has moved for the `assisted` seats, and the `suggesting` ones would
    like their person to call. `claims` holds who asks for whose place, by the claim's number.
    """

    def __init__(self, snapshot: Snapshot, rng: Random, now: float, *, revived: bool) -> None:
        self.rng = rng
        self.now = self.opened = now
        self.provisional = revived
        self.visitors: list[Visitor] = []
        self.left_at: dict[str, float] = {}
        self.returning: set[str] = set()
        self.habits: dict[str, Habits] = {}
        self.assisted: set[Seat] = set()
        self.claims: dict[int, tuple[str, int]] = {}
        self.shouts: dict[Seat, Shouted] = {}
        self.suggesting: set[Seat] = set()
        self.serial = 0
        self.adopt(snapshot)

    def adopt(self, snapshot: Snapshot) -> None:
        self.table: Table = snapshot.table
        self.stamp = snapshot.stamp
        self.encoded = encode(self.table)
        self.moment = Moment(self._decision(), self.now)

    def commit(self, *, after_epoch: int | None = None) -> None:
        """Stamps whatever has changed in the table. `after_epoch` starts a later epoch."""
        encoded = encode(self.table)
        if encoded != self.encoded or after_epoch is not None:
            epoch = self.stamp.epoch if after_epoch is None else after_epoch + 1
            self.stamp = Stamp(epoch, self.stamp.version + 1)
            self.encoded, self.provisional = encoded, False
            if (decision := self._decision()) != self.moment.decision:
                self.moment = Moment(decision, self.now)

    def _decision(self) -> str:
        table = self.table
        place = table.match.position if table.match else f"{table.played}.{table.ended:d}"
        return f"{self.stamp.epoch}.{place}"

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def tell_all(self, notice: Notice, about: int | None = None) -> None:
        for visitor in self.visitors:
            visitor.notices.append((notice, about))

    def tell(self, key: str | None, notice: Notice) -> None:
        for visitor in self.visitors:
            if visitor.key == key:
                visitor.notices.append((notice, None))

    def present(self) -> set[int]:
        keys = {visitor.key for visitor in self.visitors}
        return {n for n, person in self.table.people.items() if person.key and person.key in keys}

    def awaited(self) -> list[int]:
        """Who a revived table is waiting for. Whoever has been back has shown their snapshot."""
        if not self.provisional:
            return []
        table = self.table
        seated = [each.person for each in table.match.players] if table.match else table.chairs
        absent = {each for each in seated if isinstance(each, int)} - self.present()
        return sorted(each for each in absent if table.people[each].key not in self.left_at)

    def running(self) -> bool:
        """Computers and clocks stop while nobody is at the table, or it waits to revive."""
        return bool(self.present()) and not self.awaited()

    def deciding(self) -> list[Seat]:
        """The seats whose move is awaited. Computers leave a call to their side's people."""
        match = self.table.match
        if not match or not (seats := waiting_on(match.hand)):
            return []
        if match.hand.betting.pending and match.humans(side_of(seats[0])):
            return [seat for seat in seats if match.players[seat].human]
        return [seats[0]]

    def gone_at(self, person: int) -> float:
        """When someone who is away has been so for the grace period."""
        return self.left_at.get(self.table.people[person].key or "", self.opened) + AWAY_GRACE

    def replaceable_at(self) -> dict[int, float]:
        """From when a computer may stand in for each person who is away or keeps others waiting."""
        match = self.table.live_match
        if not match or self.table.solo:
            return {}
        present, holding_up = self.present(), self.deciding()
        times = {}
        for seat, player in enumerate(match.players):
            if player.person is None or not player.human:
                continue
            if player.person not in present:
                times[player.person] = self.gone_at(player.person)
            elif seat in holding_up:
                times[player.person] = self.moment.since + IDLE_GRACE
        return times
