"""One hand: which actions are legal, and the hand that each leads to."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine import betting, signals
from engine.actions import (
    ACCEPT,
    BLIND,
    COVERS,
    FOLD,
    PLAYS,
    RAISE,
    Action,
    Kind,
    Move,
    tricks_finished,
)
from engine.betting import Betting
from engine.cards import COVERED, UNKNOWN, Card, strengths
from engine.deal import Deal
from engine.outcome import Outcome, Reason, hand_winner, score_after
from engine.refusals import IllegalActionError, Refusal
from engine.rules import Score, Seat, Side, seats_after, seats_of, side_of
from engine.signals import Sent, Signal, allowance
from engine.trick import Play, Trick, after_card, must_play_highest, next_leader


class Hand(Struct, frozen=True):
    """The full state, hidden cards included. Players get a `SeatView` of it, never this.

    The last of `tricks` is the one in play, and may be empty. `turn` is the seat to play a
    card, also while a call is pending. `folded` holds the seats that folded to that call.
    """

    deal: Deal
    held: tuple[tuple[Card, ...], ...]
    tricks: tuple[Trick, ...]
    turn: Seat
    betting: Betting
    folded: frozenset[Seat] = frozenset()
    history: tuple[Move, ...] = ()
    outcome: Outcome | None = None
    signals: tuple[Sent, ...] = ()

    @property
    def stake(self) -> int:
        return self.deal.rules.ladder[self.betting.step]

    @property
    def score_after(self) -> Score:
        return score_after(self.deal.score, self.outcome)

    @property
    def must_play_highest(self) -> bool:
        after_tie = self.deal.rules.after_tie
        if after_tie == "free" or self.deal.blind:
            return False
        return must_play_highest(after_tie, [each.standing.side for each in self.tricks[:-1]])

    def fold_loses_match(self, side: Side) -> bool:
        """Whether the side loses the match if it folds or concedes now."""
        deal = self.deal
        return betting.fold_loses_match(deal.rules.ladder, self.betting, deal.score[1 - side])

    def __repr__(self) -> str:
        return f"<Hand at {self.deal.score} after {len(self.history)} actions>"


def start(deal: Deal) -> Hand:
    opening = betting.opening(deal.one_hand_away)
    return Hand(deal, deal.cards, (Trick(deal.leader),), deal.leader, opening)


def waiting_on(hand: Hand) -> tuple[Seat, ...]:
    """The seats that the hand waits for, in the order that a bot is asked. Empty once it is over.

    Where calls may be made at any time, other seats have that one legal action.
    """
    if hand.outcome:
        return ()
    asked = hand.betting.asked
    if asked is None:
        return (hand.turn,)
    calls = (seat for seat, action in reversed(hand.history) if action.kind is Kind.RAISE)
    order = seats_after(hand.deal.rules, next(calls, hand.deal.dealer))
    return tuple(seat for seat in order if side_of(seat) == asked and seat not in hand.folded)


def refusal(hand: Hand, seat: Seat, kind: Kind) -> Refusal | None:
    """Why this kind of action is closed to the seat now. It depends on no hidden card."""
    if hand.outcome:
        return Refusal.HAND_OVER
    if kind is Kind.RAISE and (why := betting.call_refusal(hand.betting, side_of(seat))):
        return why
    if kind is Kind.ACCEPT or kind is Kind.FOLD or (kind is Kind.RAISE and hand.betting.pending):
        if hand.betting.asked != side_of(seat):
            return Refusal.NOTHING_TO_ANSWER
        return Refusal.ALREADY_FOLDED if seat in hand.folded else None
    if hand.betting.pending:
        return Refusal.CALL_PENDING
    if seat != hand.turn and not (kind is Kind.RAISE and hand.deal.rules.calls == "anytime"):
        return Refusal.NOT_YOUR_TURN
    if kind is Kind.CONCEDE:
        return Refusal.NO_CONCEDING if hand.deal.iron else None
    if hand.deal.blind != (kind is Kind.BLIND):
        return Refusal.NOT_BLIND if kind is Kind.BLIND else Refusal.BLIND_ONLY
    if kind is Kind.COVER and not hand.deal.rules.covered:
        return Refusal.NO_COVERING
    if kind is Kind.COVER and len(hand.tricks) == 1:
        return Refusal.COVER_IN_FIRST_TRICK
    if kind is Kind.COVER and hand.must_play_highest:
        return Refusal.NOT_HIGHEST
    return None


def legal(hand: Hand, seat: Seat) -> tuple[Action, ...]:
    """What the seat can choose from. Conceding is left out: ask `refusal` about it."""
    if hand.outcome:
        return ()
    if not hand.betting.pending and seat != hand.turn:
        return () if refusal(hand, seat, Kind.RAISE) else (RAISE,)
    actions: list[Action] = []
    for kind, by_card in (Kind.PLAY, PLAYS), (Kind.COVER, COVERS):
        if not refusal(hand, seat, kind):
            actions += [by_card[card] for card in _playable(hand, seat)]
    others = (ACCEPT, FOLD, RAISE) if hand.betting.pending else (BLIND, RAISE)
    return (*actions, *(action for action in others if not refusal(hand, seat, action.kind)))


def act(hand: Hand, seat: Seat, action: Action) -> Hand:
    """The hand after the action, or `IllegalActionError`.

    A cover with no card, as redacted records have, leaves `held` as it was.
    """
    if why := refusal(hand, seat, action.kind):
        raise IllegalActionError(why)
    hand = replace(hand, history=(*hand.history, (seat, action)))
    side = side_of(seat)
    match action.kind:
        case Kind.RAISE:
            return replace(hand, betting=betting.call(hand.betting, side), folded=frozenset())
        case Kind.ACCEPT:
            return replace(hand, betting=betting.accept(hand.betting), folded=frozenset())
        case Kind.FOLD:
            return _fold(hand, seat)
        case Kind.CONCEDE:
            return replace(hand, outcome=Outcome(1 - side, hand.stake, Reason.CONCEDED))
        case Kind.BLIND:
            return _put_down(hand, Play(seat, hand.held[seat][0]))
        case Kind.PLAY | Kind.COVER:
            return _put_down(hand, Play(seat, action.card, action.kind is Kind.COVER))


def signal_refusal(hand: Hand, seat: Seat, signal: Signal) -> Refusal | None:
    """Why the seat can't send this signal now. It depends on nothing that the seat can't see."""
    rules = hand.deal.rules
    if hand.outcome:
        return Refusal.HAND_OVER
    if not rules.has_signals or hand.deal.blind:
        return Refusal.NO_SIGNALS
    used = [
        allowance(sent.signal, tricks_finished(hand.history[: sent.after], rules.seats))
        for sent in hand.signals
        if sent.seat == seat
    ]
    return Refusal.ALREADY_SIGNALLED if allowance(signal, len(hand.tricks) - 1) in used else None


def send(hand: Hand, seat: Seat, signal: Signal, seen_by: tuple[Seat, ...] = ()) -> Hand:
    """The hand with the signal sent, or `IllegalActionError`. Nothing else in it changes.

    A record says who saw the signal. In play, the deal's luck does.
    """
    if why := signal_refusal(hand, seat, signal):
        raise IllegalActionError(why)
    seen_by = seen_by or signals.seen_by(hand.deal, seat, signal, len(hand.tricks) - 1)
    return replace(hand, signals=(*hand.signals, Sent(len(hand.history), seat, signal, seen_by)))


def send_true_signals(hand: Hand, seat: Seat) -> Hand:
    """Sends those of the seat's true card signals that it still may: none where they are off."""
    if not hand.deal.rules.has_signals:
        return hand
    order = strengths(hand.deal.rules, hand.deal.vira)
    for signal in signals.true_signals(order[card] for card in hand.deal.cards[seat]):
        if not signal_refusal(hand, seat, signal):
            hand = send(hand, seat, signal)
    return hand


def replay(deal: Deal, moves: Iterable[Move]) -> Hand:
    hand = start(deal)
    for seat, action in moves:
        hand = act(hand, seat, action)
    return hand


def _playable(hand: Hand, seat: Seat) -> list[Card]:
    cards = [card for card in hand.held[seat] if card != UNKNOWN]
    if not hand.must_play_highest:
        return cards
    order = strengths(hand.deal.rules, hand.deal.vira)
    highest = max((order[card] for card in cards), default=COVERED)
    return [card for card in cards if order[card] == highest]


def _fold(hand: Hand, seat: Seat) -> Hand:
    folded, side = hand.folded | {seat}, side_of(seat)
    if not folded.issuperset(seats_of(hand.deal.rules, side)):
        return replace(hand, folded=folded)
    reason = Reason.FOLDED if hand.deal.eleven is None else Reason.ELEVEN_DECLINED
    return replace(hand, folded=folded, outcome=Outcome(1 - side, hand.stake, reason))


def _put_down(hand: Hand, play: Play) -> Hand:
    deal, seat, held = hand.deal, play.seat, hand.held
    strength = COVERED
    if play.card is not None:
        if play.card == UNKNOWN or play.card not in held[seat]:
            raise IllegalActionError(Refusal.NOT_HELD)
        if play.card not in _playable(hand, seat):
            raise IllegalActionError(Refusal.NOT_HIGHEST)
        kept = tuple(card for card in held[seat] if card != play.card)
        held = (*held[:seat], kept, *held[seat + 1 :])
        if not play.covered:
            strength = strengths(deal.rules, deal.vira)[play.card]
    *earlier, trick = hand.tricks
    trick = Trick(trick.leader, (*trick.plays, play), after_card(trick.standing, seat, strength))
    tricks = (*earlier, trick)
    if len(trick.plays) < deal.rules.seats:
        return replace(hand, held=held, tricks=tricks, turn=(seat + 1) % deal.rules.seats)
    if decided := hand_winner([each.standing.side for each in tricks]):
        side, reason = decided
        if side is None:
            side = deal.all_tied_winner
        outcome = Outcome(side, 0 if side is None else hand.stake, reason)
        return replace(hand, held=held, tricks=tricks, outcome=outcome)
    leader = next_leader(trick.standing, trick.leader, deal.rules.tie_lead)
    return replace(hand, held=held, tricks=(*tricks, Trick(leader)), turn=leader)
