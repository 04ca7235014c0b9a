"""A hand's signals, as a review tells them: who sent what, who lied, and who caught it."""

from collections.abc import Sequence

from msgspec import Struct

from engine.cards import strengths
from engine.hand import Hand
from engine.rules import Seat, side_of
from engine.signals import REQUESTS, Sent, Signal, true_signals
from engine.view import view


class SignalNote(Struct, frozen=True):
    """A signal sent `after` that many actions. `caught_by` has the opponents who saw it."""

    after: int
    seat: Seat
    signal: Signal
    is_lie: bool
    caught_by: tuple[Seat, ...]


class SignalCount(Struct, frozen=True):
    """One seat's signals over a match. `catches` are the opponents' signals that it saw."""

    sent: int
    lies: int
    catches: int


def signal_notes(hand: Hand, seat: Seat, *, all_cards: bool) -> list[SignalNote]:
    """Without `all_cards`, only the signals that `seat` sent or saw, and none is called a lie."""
    return [
        SignalNote(
            sent.after,
            sent.seat,
            sent.signal,
            all_cards and _is_lie(hand, sent),
            tuple(each for each in sent.seen_by or [seat] if side_of(each) != side_of(sent.seat)),
        )
        for sent in (hand.signals if all_cards else view(hand, seat).signals)
    ]


def count_signals(hands: Sequence[Hand]) -> list[SignalCount]:
    """By seat, from records with every card."""
    notes = [note for hand in hands for note in signal_notes(hand, 0, all_cards=True)]
    return [
        SignalCount(
            sum(note.seat == seat for note in notes),
            sum(note.seat == seat and note.is_lie for note in notes),
            sum(seat in note.caught_by for note in notes),
        )
        for seat in range(hands[0].deal.rules.seats)
    ]


def _is_lie(hand: Hand, sent: Sent) -> bool:
    """Owning up to only one of several 3s is no lie."""
    strength = strengths(hand.deal.rules, hand.deal.vira)
    truth = true_signals(strength[card] for card in hand.deal.cards[sent.seat])
    is_modest = sent.signal is Signal.THREE and Signal.THREES in truth
    return sent.signal not in (*truth, *REQUESTS) and not is_modest
