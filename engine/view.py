"""What one seat may know. This is the only place that decides it."""

from engine.actions import CARD_KINDS, UNSEEN_COVER, Action, Kind, Move, tricks_finished
from engine.betting import Betting, call_gains_nothing, fold_loses_match, partners_shown
from engine.cards import Card
from engine.deal import CARDS_EACH, Situation
from engine.hand import Hand, legal, waiting_on
from engine.outcome import Outcome, score_after
from engine.rules import Score, Seat, partners_of, side_of
from engine.signals import REQUESTS, Sent, Signal
from engine.trick import Play, Trick, must_play_highest


class SeatView(Situation, frozen=True):
    """A hand as `seat` sees it, or as a watcher does when `seat` is None.

    `dealt` and `hand` are the seat's own cards, at first and now: both empty in a blind iron
    hand. `shown` is its partners' dealt cards in the hand of eleven. `signals` are those that it
    sent or saw, without who else saw them. The rest is as in `Hand`.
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
    signals: tuple[Sent, ...] = ()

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
        if self.seat is None:
            return False
        return call_gains_nothing(self.rules.ladder, self.betting, self.score[side_of(self.seat)])

    @property
    def fold_loses_match(self) -> bool:
        if self.seat is None:
            return False
        return fold_loses_match(self.rules.ladder, self.betting, self.score[1 - side_of(self.seat)])

    @property
    def must_play_highest(self) -> bool:
        results = [trick.standing.side for trick in self.tricks[:-1]]
        return must_play_highest(self.rules.after_tie, results) and not self.blind

    @property
    def request(self) -> Signal | None:
        """What a partner last asked, if this seat can still do it."""
        partners = () if self.seat is None else partners_of(self.rules, self.seat)
        for sent in reversed(self.signals):
            if sent.signal in REQUESTS and sent.seat in partners and self._stands(sent):
                return sent.signal
        return None

    def _stands(self, request: Sent) -> bool:
        """A call is wanted before this seat's next card. The others are about one trick."""
        since = self.history[request.after :]
        if any(seat == self.seat and action.kind in CARD_KINDS for seat, action in since):
            return False
        if request.signal is Signal.CALL:
            callers = [side_of(seat) for seat, action in since if action.kind is Kind.RAISE]
            return side_of(request.seat) not in callers
        trick = tricks_finished(self.history[: request.after], self.rules.seats)
        return trick == len(self.tricks) - 1

    def card_signals(self, seat: Seat) -> tuple[Signal, ...]:
        """What that seat was seen to say of its cards, which may be lies."""
        said = [sent.signal for sent in self.signals if sent.seat == seat]
        return tuple([signal for signal in said if signal not in REQUESTS])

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
        if partners_shown(hand.betting, side_of(seat)):
            shown = tuple((other, deal.cards[other]) for other in partners_of(deal.rules, seat))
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
        signals=_signals_seen(hand.signals, seat),
    )


def _signals_seen(signals: tuple[Sent, ...], seat: Seat | None) -> tuple[Sent, ...]:
    return tuple([Sent(s.after, s.seat, s.signal) for s in signals if s.is_known_to(seat)])


def _move_seen(move: Move, seat: Seat | None) -> Move:
    actor, action = move
    return (actor, UNSEEN_COVER) if action.kind is Kind.COVER and actor != seat else move


def _trick_seen(trick: Trick, seat: Seat | None) -> Trick:
    plays = [
        Play(play.seat, None, covered=True) if play.covered and play.seat != seat else play
        for play in trick.plays
    ]
    return Trick(trick.leader, tuple(plays), trick.standing)
