"""What one seat may know. This is the only place that decides it."""

from engine.actions import UNSEEN_COVER, Action, Kind, Move
from engine.betting import Betting
from engine.cards import Card
from engine.deal import CARDS_EACH, Situation
from engine.hand import Hand, legal, waiting_on
from engine.outcome import Outcome, score_after
from engine.rules import GOAL, Score, Seat, seats_of, side_of
from engine.trick import Play, Trick


class SeatView(Situation, frozen=True):
    """A hand as `seat` sees it, or as a watcher does when `seat` is None.

    `dealt` and `hand` are the seat's own cards, at first and now: both empty in a blind iron
    hand. `shown` is its partners' dealt cards in the hand of eleven. The rest is as in `Hand`.
    """

    seat: Seat | None
    dealt: tuple[Card, ...]
    hand: tuple[Card, ...]
    shown: tuple[tuple[Seat, tuple[Card, ...]], ...]
    history: tuple[Move, ...]
    tricks: tuple[Trick, ...]
    turn: Seat
    waiting_on: tuple[Seat, ...]
    betting: Betting
    folded: frozenset[Seat]
    outcome: Outcome | None
    legal: tuple[Action, ...]

    @property
    def stake(self) -> int:
        return self.rules.ladder[self.betting.step]

    @property
    def score_after(self) -> Score:
        return score_after(self.score, self.outcome)

    @property
    def finished_tricks(self) -> tuple[Trick, ...]:
        return self.tricks if len(self.tricks[-1].plays) == self.rules.seats else self.tricks[:-1]

    @property
    def call_gains_nothing(self) -> bool:
        """Whether the value that a call would build on already wins this seat the match."""
        value = self.rules.ladder[self.betting.step + self.betting.pending]
        return self.seat is not None and self.score[side_of(self.seat)] + value >= GOAL

    def plays_of(self, seat: Seat) -> list[Play]:
        return [play for trick in self.tricks for play in trick.plays if play.seat == seat]

    def cards_left(self, seat: Seat) -> int:
        trick = self.tricks[-1]
        has_played = (seat - trick.leader) % self.rules.seats < len(trick.plays)
        return CARDS_EACH - (len(self.tricks) - 1) - has_played

    def __repr__(self) -> str:
        return f"<SeatView of seat {self.seat} at {self.score} after {len(self.history)} actions>"


def view(hand: Hand, seat: Seat | None) -> SeatView:
    deal = hand.deal
    dealt: tuple[Card, ...] = ()
    held: tuple[Card, ...] = ()
    shown: tuple[tuple[Seat, tuple[Card, ...]], ...] = ()
    if seat is not None and not deal.blind:
        dealt, held = deal.cards[seat], hand.held[seat]
        if deal.eleven == side_of(seat):
            partners = seats_of(deal.rules, side_of(seat))
            shown = tuple((other, deal.cards[other]) for other in partners if other != seat)
    history, tricks = hand.history, hand.tricks
    if True in [play.covered for trick in tricks[1:] for play in trick.plays]:
        history = tuple([_move_seen(move, seat) for move in history])
        tricks = tuple([_trick_seen(trick, seat) for trick in tricks])
    return SeatView(
        rules=deal.rules,
        dealer=deal.dealer,
        score=deal.score,
        vira=deal.vira,
        seat=seat,
        dealt=dealt,
        hand=held,
        shown=shown,
        history=history,
        tricks=tricks,
        turn=hand.turn,
        waiting_on=waiting_on(hand),
        betting=hand.betting,
        folded=hand.folded,
        outcome=hand.outcome,
        legal=() if seat is None else legal(hand, seat),
    )


def _move_seen(move: Move, seat: Seat | None) -> Move:
    actor, action = move
    return (actor, UNSEEN_COVER) if action.kind is Kind.COVER and actor != seat else move


def _trick_seen(trick: Trick, seat: Seat | None) -> Trick:
    plays = [
        Play(play.seat, None, covered=True) if play.covered and play.seat != seat else play
        for play in trick.plays
    ]
    return Trick(trick.leader, tuple(plays), trick.standing)
