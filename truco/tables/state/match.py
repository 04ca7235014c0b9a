"""A match at a table: its hands, and who plays each seat."""

from random import Random

from msgspec import Struct

from engine.actions import Action, Kind
from engine.ai.levels.level import Level
from engine.hand import Hand, act
from engine.match import first_hand, winner
from engine.records import Record, record, restore
from engine.rules import Rules, Score, Seat, Side, seats_of
from engine.view import SeatView, view


class Player(Struct, omit_defaults=True):
    """A seat's person, if any, and the level of the computer that plays it when they don't.

    A person who takes a seat over is `blindfolded` until the next deal. The first
    `unseen_hands` hands were dealt to someone else, and stay out of their review.
    """

    person: int | None
    level: Level
    stand_in: bool = False
    blindfolded: bool = False
    unseen_hands: int = 0

    @property
    def human(self) -> bool:
        """Whether a person makes this seat's moves right now."""
        return self.person is not None and not self.stand_in and not self.blindfolded


class Hands:
    """A match's hands. They are stored as records and rebuilt by replay."""

    def __init__(self, *hands: Hand) -> None:
        *self.past, self.now = hands
        self._past_records = [record(hand) for hand in self.past]

    @classmethod
    def restored(cls, records: list[Record]) -> "Hands":
        return cls(*map(restore, records))

    def records(self) -> list[Record]:
        return [*self._past_records, record(self.now)]

    def all(self) -> list[Hand]:
        return [*self.past, self.now]

    def play(self, seat: Seat, action: Action) -> None:
        self.now = act(self.now, seat, action)

    def add(self, hand: Hand) -> None:
        self.past.append(self.now)
        self._past_records.append(record(self.now))
        self.now = hand


class Match(Struct):
    """`people` holds the seats that a person has held. `series` counts earlier games won."""

    id: str
    players: list[Player]
    hands: Hands
    people: list[Seat]
    series: Score = (0, 0)
    reveal: bool = False
    hints: bool = False

    @property
    def hand(self) -> Hand:
        return self.hands.now

    @property
    def rules(self) -> Rules:
        return self.hands.now.deal.rules

    @property
    def winner(self) -> Side | None:
        return winner(self.hand.score_after) if self.hand.outcome else None

    @property
    def games(self) -> Score:
        """Games won in the series, this one included once it is over."""
        return self.series[0] + (self.winner == 0), self.series[1] + (self.winner == 1)

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def position(self) -> str:
        """Names the decision at hand. A partner's fold leaves the others' decision as it was."""
        moves = sum([action.kind is not Kind.FOLD for _, action in self.hand.history])
        return f"{self.id}.{len(self.hands.past)}.{'end' if self.hand.outcome else moves}"

    def seat_of(self, person: int | None) -> Seat | None:
        for seat, player in enumerate(self.players):
            if player.person == person and person is not None:
                return seat
        return None

    def humans(self, side: Side) -> list[Seat]:
        return [seat for seat in seats_of(self.rules, side) if self.players[seat].human]

    def view_for(self, seat: Seat | None) -> SeatView:
        """What the person at this seat may see."""
        return view(self.hand, None if seat is None or self.players[seat].blindfolded else seat)


def new_match(rules: Rules, players: list[Player], rng: Random) -> Match:
    people = [seat for seat, player in enumerate(players) if player.person is not None]
    return Match(rng.randbytes(8).hex(), players, Hands(first_hand(rules, rng)), people)
