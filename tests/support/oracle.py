"""What a seat can force, found by trying every card with the rules themselves."""

from msgspec.structs import replace

from engine.actions import ACCEPT, COVERS, PLAYS, Kind
from engine.cards import deck, strengths
from engine.hand import act, legal, refusal, waiting_on
from engine.rules import side_of


def unseen(hand, seat):
    faces = {play.card for trick in hand.tricks for play in trick.plays if not play.covered}
    seen = {hand.deal.vira, *hand.deal.cards[seat], *faces}
    return [card for card in deck(hand.deal.rules) if card not in seen]


def others_cards_left(hand, seat):
    return sum(len(cards) for other, cards in enumerate(hand.held) if other != seat)


def forces(hand, seat, *, or_tie=False, pool=None):
    """Whether the seat wins by accepting, even if all the others hold and play the worst for it."""
    if hand.outcome:
        return hand.outcome.side == side_of(seat) or (or_tie and hand.outcome.side is None)
    if hand.betting.pending:
        return forces(act(hand, waiting_on(hand)[0], ACCEPT), seat, or_tie=or_tie)
    if pool is None:
        pool = unseen(hand, seat)
    if hand.turn == seat:
        plays = [action for action in legal(hand, seat) if action.card]
        return any(forces(act(hand, seat, each), seat, or_tie=or_tie, pool=pool) for each in plays)
    strength = strengths(hand.deal.rules, hand.deal.vira)
    cards = sorted({strength[card]: card for card in pool}.values(), key=strength.get, reverse=True)
    actions = [PLAYS[card] for card in cards]
    if not refusal(hand, hand.turn, Kind.COVER):
        actions.append(COVERS[cards[-1]])
    for action in actions:
        held = (*hand.held[: hand.turn], (action.card,), *hand.held[hand.turn + 1 :])
        after = act(replace(hand, held=held), hand.turn, action)
        left = [card for card in pool if card != action.card]
        if not forces(after, seat, or_tie=or_tie, pool=left):
            return False
    return True
