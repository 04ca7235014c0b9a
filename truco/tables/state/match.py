"""A match at a table: its hands, and who plays each seat."""

from collections.abc import Iterable
from random import Random

from msgspec import UNSET, Struct
from msgspec.structs import replace

from engine.actions import Action, Kind
from engine.ai.levels.level import Level
from engine.hand import Hand, act, send, signal_refusal
from engine.match import winner
from engine.records import Record, record
from engine.rules import Rules, Score, Seat, Side, seats_of
from engine.signals import Signal
from engine.view import SeatView, view
from truco.ledger.matches import CallCounts, MatchEnded
from truco.ledger.people import Roster


class Player(Struct):
    """Who started in a seat, and the level of the computer that plays it when they don't.

    The cards were dealt to the browser with `key`. Any other that holds the person's place is
    `blindfolded` until the next deal, and the first `unseen_hands` stay out of its review.
    """

    person: int | None
    level: Level
    stand_in: bool = False
    key: str | None = None
    unseen_hands: int = 0
    blindfolded: bool = False

    @property
    def human(self) -> bool:
        """Whether a person makes this seat's moves right now."""
        return self.person is not None and not self.stand_in and not self.blindfolded


class Hands:
    """A match's hands. They are stored as records and rebuilt by replay.

    The records leave out the signals, which are stored apart: see storage/signals.py.
    """

    def __init__(self, *hands: Hand) -> None:
        *self.past, self.now = hands
        self._past_records = [_without_signals(hand) for hand in self.past]

    def records(self) -> list[Record]:
        return [*self._past_records, _without_signals(self.now)]

    def all(self) -> list[Hand]:
        return [*self.past, self.now]

    def play(self, seat: Seat, action: Action) -> None:
        self.now = act(self.now, seat, action)

    def restore_signals(self, signals: Iterable[tuple[Seat, Signal]]) -> None:
        """Adds these, which were sent since the last action, unless the hand already has them."""
        for seat, signal in signals:
            if not signal_refusal(self.now, seat, signal):
                self.now = send(self.now, seat, signal)

    def add(self, hand: Hand) -> None:
        self.past.append(self.now)
        self._past_records.append(_without_signals(self.now))
        self.now = hand


def _without_signals(hand: Hand) -> Record:
    return replace(record(hand), signals=UNSET)


class Match(Struct):
    """`shared` says that several people play in it. `earlier` counts the series' games won."""

    id: str
    players: list[Player]
    hands: Hands
    shared: bool
    earlier: Score = (0, 0)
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
        return self.earlier[0] + (self.winner == 0), self.earlier[1] + (self.winner == 1)

    @property
    def position(self) -> str:
        """Names the decision at hand. A partner's fold leaves the others' decision as it was."""
        moves = sum([action.kind is not Kind.FOLD for _, action in self.hand.history])
        return f"{self.hand_name}.{'end' if self.hand.outcome else moves}"

    @property
    def hand_name(self) -> str:
        return f"{self.id}.{len(self.hands.past)}"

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

    def latest_signals(self, seat: Seat | None = None) -> list[tuple[Seat, Signal]]:
        """Those sent since the last action: all of them, or those that this seat knows of."""
        hand = self.hand
        return [
            (sent.seat, sent.signal)
            for sent in hand.signals
            if sent.after == len(hand.history) and (seat is None or sent.is_known_to(seat))
        ]

    def hands_seen_by(self, seat: Seat) -> list[Hand]:
        """Those that were dealt to the browser that now holds this seat."""
        player = self.players[seat]
        return [] if player.blindfolded else self.hands.all()[player.unseen_hands :]

    def hand_out(self, roster: Roster) -> None:
        """Follows each deal: its cards go to the browsers that hold the seats now."""
        for player in self.players:
            if player.person in roster.members and player.person is not None:
                if (key := roster.people[player.person].key) != player.key:
                    player.key, player.unseen_hands = key, len(self.hands.past)
                player.blindfolded = False

    def ended(self, counter: int, epoch: int, at: float) -> MatchEnded:
        """The fact to record if the match ends as it stands, finished or not."""
        hands, seats = self.hands.all(), range(self.rules.seats)
        return MatchEnded(
            counter,
            match=self.id,
            epoch=epoch,
            at=int(at),
            variant=self.rules.variant,
            players=lineup(self.players),
            score=self.hand.score_after,
            hints=self.hints,
            calls=tuple([count_calls(hands, seat) for seat in seats]),
        )


def new_match_id(rng: Random) -> str:
    return rng.randbytes(8).hex()


def lineup(players: Iterable[Player]) -> tuple[int | Level, ...]:
    return tuple([each.level if each.person is None else each.person for each in players])


def count_calls(hands: Iterable[Hand], seat: Seat) -> CallCounts:
    """A raise given as an answer is both made and accepted. The hand of eleven is not a call."""
    made = accepted = folded = 0
    for hand in hands:
        pending = False
        for actor, action in () if hand.betting.locked else hand.history:
            kind = action.kind
            if actor == seat:
                made += kind is Kind.RAISE
                accepted += pending and kind is not Kind.FOLD
                folded += kind is Kind.FOLD
            pending = kind is Kind.RAISE or kind is Kind.FOLD
    return made, accepted, folded
