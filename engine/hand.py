"""One hand: which actions are legal, and the hand that each leads to."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine import betting
from engine.actions import ACCEPT, BLIND, COVERS, FOLD, PLAYS, RAISE, Action, Kind, Move
from engine.betting import Betting
from engine.cards import COVERED, UNKNOWN, Card, strengths
from engine.deal import Deal
from engine.outcome import Outcome, Reason, decision, score_after
from engine.refusals import IllegalActionError, Refusal
from engine.rules import Score, Seat, seats_after, seats_of, side_of
from engine.trick import Play, Trick, after_card, next_leader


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

    @property
    def stake(self) -> int:
        return self.deal.rules.ladder[self.betting.step]

    @property
    def score_after(self) -> Score:
        return score_after(self.deal.score, self.outcome)

    def __repr__(self) -> str:
        return f"<Hand at {self.deal.score} after {len(self.history)} actions>"


def start(deal: Deal) -> Hand:
    opening = betting.opening(deal.one_hand_away)
    return Hand(deal, deal.cards, (Trick(deal.leader),), deal.leader, opening)


def waiting_on(hand: Hand) -> tuple[Seat, ...]:
    """The seats that may act now, in the order that a bot is asked. Empty once it is over."""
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
    if seat != hand.turn:
        return Refusal.NOT_YOUR_TURN
    if kind is Kind.CONCEDE:
        return Refusal.NO_CONCEDING if hand.deal.iron else None
    if hand.deal.blind != (kind is Kind.BLIND):
        return Refusal.NOT_BLIND if kind is Kind.BLIND else Refusal.BLIND_ONLY
    if kind is Kind.COVER and not hand.deal.rules.covered:
        return Refusal.NO_COVERING
    if kind is Kind.COVER and len(hand.tricks) == 1:
        return Refusal.COVER_IN_FIRST_TRICK
    return None


def legal(hand: Hand, seat: Seat) -> tuple[Action, ...]:
    """What the seat can choose from. Conceding is left out: ask `refusal` about it."""
    if hand.outcome or not (hand.betting.pending or seat == hand.turn):
        return ()
    actions: list[Action] = []
    for kind, by_card in (Kind.PLAY, PLAYS), (Kind.COVER, COVERS):
        if not refusal(hand, seat, kind):
            actions += [by_card[card] for card in hand.held[seat] if card != UNKNOWN]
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


def replay(deal: Deal, moves: Iterable[Move]) -> Hand:
    hand = start(deal)
    for seat, action in moves:
        hand = act(hand, seat, action)
    return hand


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
        kept = tuple(card for card in held[seat] if card != play.card)
        held = (*held[:seat], kept, *held[seat + 1 :])
        if not play.covered:
            strength = strengths(deal.rules, deal.vira)[play.card]
    *earlier, trick = hand.tricks
    trick = Trick(trick.leader, (*trick.plays, play), after_card(trick.standing, seat, strength))
    tricks = (*earlier, trick)
    if len(trick.plays) < deal.rules.seats:
        return replace(hand, held=held, tricks=tricks, turn=(seat + 1) % deal.rules.seats)
    if decided := decision([each.standing.side for each in tricks]):
        side, reason = decided
        if side is None:
            side = deal.all_tied_winner
        outcome = Outcome(side, 0 if side is None else hand.stake, reason)
        return replace(hand, held=held, tricks=tricks, outcome=outcome)
    leader = next_leader(trick.standing, trick.leader, deal.rules.tie_lead)
    return replace(hand, held=held, tricks=(*tricks, Trick(leader)), turn=leader)
