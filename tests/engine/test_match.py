"""The match, and the special hands near its end."""

from random import Random

import pytest

from engine.actions import BLIND
from engine.hand import legal, waiting_on
from engine.match import first_hand, next_hand, winner
from engine.outcome import Outcome, Reason
from engine.refusals import Refusal
from engine.rules import Rules
from engine.view import view
from tests.support.hands import play, refused, then

TWO = "3c 2d 5d | Kc 6h 5s"
PAIRS = "3c 2d 5d | Kc 6h 5s | 4h 5h 6c | 4d 6d 6s"
TIES = "Kd 6d 5d | Kc 6h 5s"
NEAR_THE_END = [("paulista", 11), ("mineiro", 10)]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_any_seat_may_deal_first_and_each_gets_three_cards(seats):
    hands = [first_hand(Rules(seats=seats), Random(seed)) for seed in range(100)]
    assert {hand.deal.dealer for hand in hands} == set(range(seats))
    assert all([len(cards) for cards in hand.held] == [3] * seats for hand in hands)


@pytest.mark.parametrize("actions", ["raise fold", "Kd Kc 6d 6h 5d 5s", "Kd 6h 6d 5s"])
def test_the_leader_deals_next_however_the_hand_ended(actions):
    last = play(TIES, actions, score=(2, 3))
    deal = next_hand(last, Random(1)).deal
    assert (deal.dealer, deal.score) == (0, last.score_after)


def test_the_score_stops_at_twelve_which_wins():
    hand = play(TWO, "raise raise accept 3c Kc 2d 6h", score=(9, 4))
    assert hand.score_after == (12, 4)
    assert (winner((12, 4)), winner((11, 12)), winner((11, 11))) == (0, 1, None)


def test_only_the_side_on_eleven_sees_its_partners_cards_and_for_the_whole_hand():
    hand = play(PAIRS, "accept 3c Kc 4h 4d 2d", score=(11, 5))
    assert view(hand, 0).shown == ((2, ("4h", "5h", "6c")),)
    assert view(hand, 1).shown == view(hand, None).shown == ()


@pytest.mark.parametrize(("variant", "points"), NEAR_THE_END)
def test_the_hand_of_eleven_is_played_for_the_first_call_or_declined(variant, points):
    hand, ladder = play(TWO, score=(0, points), variant=variant), Rules(variant).ladder
    assert then(hand, "fold").outcome == Outcome(0, ladder[0], Reason.ELEVEN_DECLINED)
    assert then(hand, "accept 3c Kc 2d 6h").score_after == (ladder[1], points)
    assert then(hand, "accept 3c concede").score_after == (ladder[1], points)


@pytest.mark.parametrize(("dealer", "order"), [(0, (1, 3)), (1, (3, 1)), (2, (3, 1)), (3, (1, 3))])
def test_the_hand_of_eleven_is_answered_first_whoever_leads(dealer, order):
    hand = play(PAIRS, score=(0, 11), dealer=dealer)
    assert waiting_on(hand) == order
    assert waiting_on(then(hand, "fold accept")) == ((dealer + 1) % 4,)


def test_ten_points_are_an_ordinary_hand_where_a_hand_is_worth_one():
    assert play(TWO, "raise accept", score=(10, 10)).stake == 3


@pytest.mark.parametrize("actions", ["raise", "accept raise", "accept 3c raise"])
def test_nobody_calls_in_the_hand_of_eleven(actions):
    assert refused(play(TWO, score=(11, 0)), actions) is Refusal.NO_CALLS


@pytest.mark.parametrize(("variant", "points"), NEAR_THE_END)
def test_the_iron_hand_is_turned_blind_in_dealt_order_and_wins_the_match(variant, points):
    hand = play(TWO, "blind blind blind blind", score=(points, points), variant=variant)
    assert [each.card for trick in hand.tricks for each in trick.plays] == ["3c", "Kc", "2d", "6h"]
    assert winner(hand.score_after) == 0


def test_in_the_iron_hand_a_seat_sees_only_the_vira():
    seen = view(play(PAIRS, score=(11, 11)), 0)
    assert (seen.vira, seen.hand, seen.dealt, seen.shown) == ("Qh", (), (), ())
    assert seen.legal == (BLIND,)


def test_the_iron_hand_has_no_choosing_covering_calling_or_conceding():
    hand = play(TWO, "blind blind", score=(11, 11))
    assert refused(hand, "2d") is refused(hand, "cover:2d") is Refusal.BLIND_ONLY
    assert refused(hand, "raise") is Refusal.NO_CALLS
    assert refused(hand, "concede") is Refusal.NO_CONCEDING


def test_a_tied_iron_hand_is_followed_by_another_even_if_ties_go_to_the_dealer():
    hand = play(TIES, "blind " * 6, score=(11, 11), all_tied="dealer")
    assert hand.outcome == Outcome(None, 0, Reason.ALL_TIED)
    assert next_hand(hand, Random(1)).deal.iron


def test_an_open_iron_hand_lets_a_seat_see_choose_and_cover_its_own_cards():
    hand = play(PAIRS, "2d Kc 4h 4d", score=(11, 11), iron="open")
    assert (view(hand, 0).hand, view(hand, 0).shown) == (("3c", "5d"), ())
    assert list(map(str, legal(hand, 0))) == ["3c", "5d", "cover 3c", "cover 5d"]
    assert refused(hand, "concede") is Refusal.NO_CONCEDING
    assert refused(hand, "blind") is Refusal.NOT_BLIND
