"""A table in the server's memory: who is at it now, and what a snapshot need not keep."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Final, NamedTuple

from engine.actions import Action, Kind
from engine.ai.habits.counts import Habits
from engine.hand import refusal, waiting_on
from engine.rules import Seat, side_of
from truco.ledger.facts import Ledger
from truco.ledger.people import Roster
from truco.tables.live.talk import Talk
from truco.tables.notices import Notice
from truco.tables.state.stamp import Stamp
from truco.tables.state.table import Table
from truco.tables.storage.snapshot import Snapshot, encode, pack_signals

AWAY_GRACE: Final = 15.0
IDLE_GRACE: Final = 45.0
REVIVAL_GRACE: Final = 8.0
# Epochs rise by a random step up to this, so that copies that go on apart don't share one.
_EPOCH_STEP: Final = 2**20


@dataclass(eq=False)
class Visitor:
    """One browser tab. A TV has no `key`. A notice may be about a person."""

    key: str | None
    notices: list[tuple[Notice, int | None]] = field(default_factory=list)


@dataclass
class Moment:
    """What belongs to one decision. `advice` is what seats have told their own side.

    `rethinks` counts the times that a computer has had to think again, because of a signal.
    """

    decision: str
    since: float
    advice: dict[Seat, Action] = field(default_factory=dict)
    conceding: set[Seat] = field(default_factory=set)
    rethinks: Counter[Seat] = field(default_factory=Counter)


class OpenClaim(NamedTuple):
    """The browser with `key` asks for this person's place."""

    key: str
    person: int


@dataclass
class Revival:
    """A table that came from a snapshot waits for its players, who may bring a later one.

    `epochs` has the epoch of the snapshot that each browser brought, or None if it had none.
    `exposed` says that someone has seen further into the hand than this copy goes.
    """

    since: float
    epochs: dict[str, int | None] = field(default_factory=dict)
    exposed: bool = False

    @property
    def may_go_on_at(self) -> float:
        return self.since + REVIVAL_GRACE


class Room:
    """It reads no clock: whoever drives it sets `now`, in seconds, before each command.

    `latest` is the highest stamp that any browser is known to hold. `played_for` is the stamp at
    which a computer last moved for a person, whose own copy of the table may be no later.

    In this hand a computer has moved for the `assisted` seats, and the `suggesting` ones would
    like their person to call.
    """

    def __init__(
        self, snapshot: Snapshot, ledger: Ledger, rng: Random, now: float, *, revived: bool
    ) -> None:
        self.ledger = ledger
        self.rng = rng
        self.now = self.opened = now
        self.revived = revived
        self.revival = Revival(now) if revived else None
        self.latest = snapshot.stamp
        self.played_for: Stamp | None = None
        self.visitors: list[Visitor] = []
        self.left_at: dict[str, float] = {}
        self.returning: set[str] = set()
        self.habits: dict[str, Habits] = {}
        self.claims: dict[int, OpenClaim] = {}
        self.talk = Talk()
        self.serial = 0
        self.paused = False
        self.adopt(snapshot)

    def adopt(self, snapshot: Snapshot) -> None:
        self.table: Table = snapshot.table
        self.stamp = snapshot.stamp
        self.encoded = encode(self.table)
        self.moment = Moment(self._decision(), self.now)
        self.assisted: set[Seat] = set()
        self.suggesting: set[Seat] = set()
        self.packed_signals = pack_signals(self.table)
        self._stamped_ledger = self.ledger.version

    def commit(self, *, new_epoch: bool = False) -> None:
        """Stamps whatever has changed, so that it outranks every copy that browsers hold.

        A signal is no change, or those who didn't see it would get a push. It is stored along
        with the next one.
        """
        encoded, epoch = encode(self.table), self.stamp.epoch
        if new_epoch or self.latest > self.stamp:
            epoch = self.latest.epoch + self.rng.randrange(1, _EPOCH_STEP)
        elif encoded == self.encoded and self.ledger.version == self._stamped_ledger:
            return
        self.stamp = self.latest = Stamp(epoch, self.stamp.version + 1)
        self.encoded = encoded
        self.packed_signals = pack_signals(self.table)
        self._stamped_ledger = self.ledger.version
        if (decision := self._decision()) != self.moment.decision:
            self.moment = Moment(decision, self.now)
            self.talk.forget_old_shouts(self.now)

    def hint_name(self) -> str:
        """A hint holds for one decision, and only until its player sends a signal."""
        signals = len(self.table.match.hand.signals) if self.table.match else 0
        return f"{self.moment.decision} {signals}"

    def _decision(self) -> str:
        table = self.table
        place = table.match.position if table.match else f"{table.played}.{table.ended:d}"
        return f"{self.stamp.epoch}.{place}"

    @property
    def roster(self) -> Roster:
        return self.ledger.view(Roster)

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def tell_all(self, notice: Notice, about: int | None = None, *, but: str | None = "") -> None:
        for visitor in self.visitors:
            if visitor.key != but:
                visitor.notices.append((notice, about))

    def tell(self, key: str | None, notice: Notice) -> None:
        for visitor in self.visitors:
            if visitor.key == key:
                visitor.notices.append((notice, None))

    def present(self) -> set[int]:
        member_with = self.roster.member_with
        return {n for each in self.visitors if (n := member_with(each.key)) is not None}

    def trusted(self) -> set[int]:
        """Those who may act for the absent. Walking in on sleeping phones doesn't make one so."""
        return self.roster.met_by(self.roster.maker, self.table.host)

    def awaited(self) -> list[int]:
        """Who a revived table is waiting for."""
        if not self.revival:
            return []
        back = {self.roster.member_with(key) for key in self.revival.epochs}
        return [
            each for each in self.table.seated if each in self.roster.members and each not in back
        ]

    def running(self) -> bool:
        """Computers and clocks stop while nobody is there, in a pause, or during a revival."""
        return not self.revival and not self.paused and bool(self.present())

    def deciding(self) -> list[Seat]:
        """The seats whose move is awaited. Computers leave a call to their side's people."""
        match = self.table.match
        if not match or not (seats := waiting_on(match.hand)):
            return []
        if match.hand.betting.pending and match.humans(side_of(seats[0])):
            return [seat for seat in seats if match.players[seat].human]
        return [seats[0]]

    def heard_suggesting(self) -> list[Seat]:
        """A computer that would like a call says so only while its person can make one."""
        match = self.table.match
        if not match or not self.suggesting:
            return []
        people = [seat for seat in self.deciding() if match.players[seat].human]
        able = {side_of(seat) for seat in people if not refusal(match.hand, seat, Kind.RAISE)}
        return [seat for seat in self.suggesting if side_of(seat) in able]

    def gone_at(self, person: int) -> float:
        """When someone who is away has been so for the grace period."""
        return self.left_at.get(self.roster.people[person].key or "", self.opened) + AWAY_GRACE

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
