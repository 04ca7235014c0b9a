"""What holds under every mix of options."""

from copy import deepcopy

import pytest
from hypothesis import given

from engine.actions import ACCEPT, BLIND, COVERS, FOLD, PLAYS, RAISE
from engine.cards import deck
from engine.hand import act, legal, waiting_on
from engine.match import first_hand, next_hand, winner
from engine.records import format_record, parse_record, record, redacted, restore
from engine.refusals import IllegalActionError
from engine.view import view
from tests.support.hands import hands, playouts, random_states, rngs, rules


@given(rules, rngs)
def test_a_match_ends_with_one_side_on_twelve(table, rng):
    hand = first_hand(table, rng)
    for _ in range(100):
        hand = random_states(hand, rng)[-1]
        assert len(hand.history) <= 3 * table.seats + 4 * (1 + table.seats // 2)
        if winner(hand.score_after) is not None:
            break
        hand = next_hand(hand, rng)
    assert min(hand.score_after) < max(hand.score_after) == 12


@given(playouts())
def test_no_card_is_lost_or_duplicated(states):
    deal = states[0].deal
    dealt = sorted(card for cards in deal.cards for card in cards)
    assert len(set(dealt) & set(deck(deal.rules)) - {deal.vira}) == 3 * deal.rules.seats
    for hand in states:
        played = [play.card for trick in hand.tricks for play in trick.plays]
        assert sorted(played + [card for cards in hand.held for card in cards]) == dealt


@given(hands())
def test_just_the_legal_actions_are_taken_and_no_action_changes_the_old_hand(hand):
    before = deepcopy(hand)
    for seat in range(hand.deal.rules.seats):
        allowed = legal(hand, seat)
        out_of_turn = hand.deal.rules.calls == "anytime" and seat not in waiting_on(hand)
        assert bool(allowed) == (seat in waiting_on(hand)) or (out_of_turn and allowed == (RAISE,))
        for action in (ACCEPT, FOLD, RAISE, BLIND, *PLAYS.values(), *COVERS.values()):
            if action in allowed:
                assert act(hand, seat, action).history == (*hand.history, (seat, action))
            else:
                with pytest.raises(IllegalActionError):
                    act(hand, seat, action)
    assert hand == before


@given(hands())
def test_a_record_replays_to_the_same_state(hand):
    assert restore(parse_record(format_record(record(hand)))) == hand


@given(playouts())
def test_a_redacted_record_replays_to_the_same_score_and_the_same_table(states):
    hand = states[-1]
    for seat in range(hand.deal.rules.seats):
        again = restore(parse_record(format_record(redacted(view(hand, seat)))))
        assert again.score_after == hand.score_after
        assert view(again, seat) == view(hand, seat)
