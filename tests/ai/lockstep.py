"""A hand played by the rules, beside the same hand in the batch simulator."""

import numpy as np

from engine.actions import Kind
from engine.ai.sim import batch, lookups, triples
from engine.cards import strengths

BETS = {Kind.RAISE: batch.RAISE, Kind.ACCEPT: batch.ACCEPT, Kind.FOLD: batch.FOLD}


def place(hand, seat):
    return (seat - hand.deal.leader) % hand.deal.rules.seats


def by_mao(hand, score):
    return list(score[::-1] if hand.deal.leader % 2 else score)


def numbers(hand, seat, action):
    """The batch's numbers for an action: equal cards are interchangeable."""
    if action.card is None:
        return [BETS.get(action.kind, 0)]
    order = strengths(hand.deal.rules, hand.deal.vira)
    held = sorted((order[card] for card in hand.held[seat]), reverse=True)
    offset = batch.COVER if action.kind is Kind.COVER else 0
    return [offset + slot for slot, each in enumerate(held) if each == order[action.card]]


def opening(hand):
    deal, held = hand.deal, np.zeros((1, lookups.MOST_SEATS, 3), dtype=int)
    for seat, cards in enumerate(deal.cards):
        held[0, place(hand, seat)] = [strengths(deal.rules, deal.vira)[card] for card in cards]
    rules, score = (
        np.array([lookups.RULES_NUMBER[deal.rules]]),
        np.array([by_mao(hand, deal.score)]),
    )
    stock = batch.counted(np.array([lookups.stock(deal.rules, deal.vira)]))
    return batch.start(rules, score, stock, triples.pack(held))


def in_step(states):
    """Each state with its row and the number of its next action, which is None at the end."""
    row = opening(states[0])
    for hand, (seat, action) in zip(states, states[-1].history, strict=False):
        number = np.array(numbers(hand, seat, action)[:1])
        row = row._replace(actor=np.array([place(hand, seat)]))
        yield hand, row, number
        row = batch.step(row, number)
    yield states[-1], row, None
