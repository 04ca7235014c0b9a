"""What a snapshot holds. Who people are, and how matches ended, is in the table's ledger."""

import hashlib

from msgspec import Struct

from engine.ai.levels.level import Level
from engine.rules import Score, side_of
from truco.ledger.facts import Ledger
from truco.ledger.matches import MatchEnded
from truco.ledger.people import enrol
from truco.tables.setup import Setup
from truco.tables.state.match import Match, Player, lineup

# A person, a computer's level, or free.
Chair = int | Level | None


class Series(Struct):
    """A best of three between two of its games. The next game already has its id."""

    games: Score
    players: list[Player]
    next_id: str


class Booking(Struct, frozen=True):
    """The table was set from outside, `by` someone who chooses its people and their names.

    `note` is theirs, to know its matches by. A `fixed` table plays one match, or one best of three,
    with the seats and rules that it was given. Each of `pairs` waits and plays together.
    """

    by: str
    note: str
    fixed: bool
    pairs: tuple[tuple[int, ...], ...] = ()


class Table(Struct):
    """`chairs` seat the next match, and `match.players` the present one.

    Each member is in `chairs`, in the `queue` or `resting`. `streaks` counts the matches that each
    has played in a row, and `played` those that the ledger had when the table last changed. With no
    `match`, the table shows its lobby, or the standings once it has `ended`.
    """

    id: str
    code: str
    solo: bool
    setup: Setup
    host: int
    chairs: list[Chair]
    queue: list[int] = []
    resting: list[int] = []
    streaks: dict[int, int] = {}
    locked: bool = False
    ended: bool = False
    played: int = 0
    series: Series | None = None
    match: Match | None = None
    booking: Booking | None = None

    @property
    def fixed(self) -> bool:
        return self.booking is not None and self.booking.fixed

    @property
    def gathering(self) -> bool:
        """Whether the table is booked, and waits for its people before it deals."""
        return self.booking is not None and not self.match and (self.fixed or not self.played)

    @property
    def live_match(self) -> Match | None:
        return self.match if self.match and self.match.winner is None else None

    @property
    def seated(self) -> list[int]:
        """The people of the match on the table, or else of the next."""
        playing = self.match or self.series
        seats = [each.person for each in playing.players] if playing else self.chairs
        return [each for each in seats if isinstance(each, int)]

    @property
    def placed(self) -> list[int]:
        """Everyone who is in a chair, in the queue or resting."""
        return [each for each in self.chairs if isinstance(each, int)] + self.queue + self.resting

    def if_abandoned(self, epoch: int, at: float) -> MatchEnded | None:
        """The match in play, or a series' next game, as it would end if it were given up now."""
        if not self.series:
            return self.live_match.ended(0, epoch, at) if self.live_match else None
        players, variant = lineup(self.series.players), self.setup.rules.variant
        calls = ((0, 0, 0),) * len(players)
        return MatchEnded(
            0, self.series.next_id, epoch, int(at), variant, players, (0, 0), False, calls
        )


def key_of(table_id: str, token: str) -> str:
    return hashlib.sha256(f"{table_id}:{token}".encode()).hexdigest()[:32]


def new_table(ledger: Ledger, setup: Setup, token: str, *, solo: bool) -> Table:
    """Its maker is the host, in the first chair. The registry gives it a code."""
    maker = enrol(ledger, key_of(ledger.id, token))
    others = range(1, setup.rules.seats)
    chairs = [maker, *(setup.partner if solo and side_of(seat) == 0 else None for seat in others)]
    return Table(ledger.id, "", solo, setup, maker, chairs)
