"""A hand, told in plain English."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from engine.actions import Kind
from engine.cards import manilhas
from engine.deal import Deal
from engine.hand import Hand
from engine.match import winner
from engine.outcome import Reason
from engine.rules import side_of

CALLS: Final = {3: "truco", 4: "truco", 6: "six", 8: "eight", 9: "nine", 10: "ten", 12: "twelve"}
TRICKS: Final = ("First", "Second", "Third")
REASONS: Final = {
    Reason.TWO_TRICKS: "Two tricks taken",
    Reason.FIRST_TIED: "First trick tied, so the second decides",
    Reason.SECOND_TIED: "Second trick tied, so the first decides",
    Reason.THIRD_TIED: "Third trick tied, so the first decides",
    Reason.FIRST_TWO_TIED: "First two tricks tied, so the third decides",
    Reason.ALL_TIED: "All three tricks tied",
    Reason.FOLDED: "The call was not accepted",
    Reason.ELEVEN_DECLINED: "The hand was declined",
    Reason.CONCEDED: "The hand was conceded",
}


def tell(states: Sequence[Hand]) -> Iterator[str]:
    """A heading, then a line for each event. `states` runs from the deal, one for each action."""
    yield from _opening(states[0].deal)
    yield from _signals(states[0])
    for before, after in pairwise(states):
        seat, _ = after.history[-1]
        yield f"Seat {seat} {_action(before, after)}."
        trick = after.tricks[len(before.tricks) - 1]
        if len(trick.plays) == after.deal.rules.seats:
            taker = "tied" if trick.standing.tied else f"to seat {trick.standing.first}"
            yield f"{TRICKS[len(before.tricks) - 1]} trick {taker}."
        yield from _signals(after)


def ending(hand: Hand) -> str:
    if hand.outcome is None:
        return "The hand is unfinished."
    side, score = hand.outcome.side, hand.score_after
    gain = "nobody scores" if side is None else f"side {side} scores {hand.outcome.points}"
    match = "" if winner(score) is None else f" Side {side} wins the match."
    return f"{REASONS[hand.outcome.reason]}: {gain}. Score {score[0]}-{score[1]}.{match}"


def _opening(deal: Deal) -> Iterator[str]:
    rules, score = deal.rules, deal.score
    yield f"{rules.variant.title()} at {score[0]}-{score[1]}, dealt by seat {deal.dealer}."
    vira = f"Vira {deal.vira}. " if deal.vira else ""
    yield f"{vira}Manilhas: {' '.join(manilhas(rules, deal.vira))}."
    for seat, cards in enumerate(deal.cards):
        yield f"Seat {seat} holds {' '.join(cards)}."
    if deal.iron:
        yield "Iron hand."
    elif deal.eleven is not None:
        yield f"Hand of {'eleven' if rules.ladder[0] == 1 else 'ten'} for side {deal.eleven}."


def _signals(hand: Hand) -> Iterator[str]:
    """Those sent since the last action."""
    for sent in hand.signals:
        if sent.after == len(hand.history):
            catchers = [f"seat {s}" for s in sent.seen_by if side_of(s) != side_of(sent.seat)]
            caught = f", caught by {' and '.join(catchers)}" if catchers else ""
            yield f"Seat {sent.seat} signals {sent.signal}{caught}."


def _action(before: Hand, after: Hand) -> str:
    seat, action = after.history[-1]
    match action.kind:
        case Kind.PLAY:
            return f"plays {action.card}"
        case Kind.COVER:
            return f"covers {action.card or 'a card'}"
        case Kind.BLIND:
            return f"turns over {before.held[seat][0]}"
        case Kind.RAISE:
            call = CALLS[after.deal.rules.ladder[after.betting.step + 1]]
            return f"raises to {call}" if before.betting.pending else f"calls {call}"
        case Kind.ACCEPT:
            return f"accepts, to play for {after.stake}"
        case Kind.FOLD:
            return "folds"
        case Kind.CONCEDE:
            return "concedes"
