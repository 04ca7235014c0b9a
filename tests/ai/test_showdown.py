from random import Random

import numpy as np
from hypothesis import given, settings

from engine.actions import ACCEPT, PLAYS
from engine.ai.levels import showdown
from engine.ai.sim import triples
from engine.ai.sim.position import Position
from engine.cards import strengths
from engine.hand import act, legal, waiting_on
from engine.rules import side_of
from engine.view import view
from tests.support.hands import play, playouts, rngs


def obvious_card(hand):
    strength, standing = strengths(hand.deal.rules, hand.deal.vira), hand.tricks[-1].standing
    cards = sorted({each.card for each in legal(hand, hand.turn) if each.card}, key=strength.get)
    after_a_tie = len(hand.tricks) > 1 and hand.tricks[0].standing.side is None
    if not standing.top or (after_a_tie and strength[cards[-1]] >= standing.top):
        return cards[-1]
    winners = [card for card in cards if strength[card] > standing.top]
    return winners[0] if winners and standing.side != side_of(hand.turn) else cards[0]


@settings(max_examples=150)
@given(playouts(), rngs)
def test_a_deal_is_played_out_as_the_rules_would(states, rng):
    hand = rng.choice(states[:-1])
    deal, seat = hand.deal, waiting_on(hand)[0]
    if deal.blind:
        return
    strength, position = strengths(deal.rules, deal.vira), Position(view(hand, seat))
    cards = np.zeros((1, deal.rules.seats, 3), dtype=int)
    for place in range(deal.rules.seats):
        held = hand.held[(deal.leader + place) % deal.rules.seats]
        cards[0, place, : len(held)] = sorted(map(strength.get, held), reverse=True)
    while not hand.outcome:
        action = ACCEPT if hand.betting.pending else PLAYS[obvious_card(hand)]
        hand = act(hand, waiting_on(hand)[0], action)
    expected = {side_of(seat): 1, None: 0.5}.get(hand.outcome.side, 0)
    assert showdown._shares_won(position, triples.pack(cards)) == [expected]


def test_among_equal_cards_it_takes_the_trick():
    seen = view(play("Kc 4d 5d | Jc Jh 5s", "Kc"), 1)
    assert showdown.prospects(Position(seen), seen.legal, 3, Random(0)) == (PLAYS["Jh"], 1)
