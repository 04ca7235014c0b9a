"""The vira is a Queen, so Jacks are the manilhas."""

import pytest

from engine.actions import UNSEEN_COVER
from engine.outcome import Outcome, Reason
from engine.refusals import Refusal
from engine.view import view
from tests.support.hands import play, refused, then

PAIRS = "Kc 7c 4c | Kh 7h 4h | Ks 7s 4s | 5d 6d 4d"


def test_the_seat_after_the_dealer_leads_and_play_goes_round():
    turns = [play(PAIRS, actions, dealer=1).turn for actions in ("", "Ks", "Ks 5d", "Ks 5d Kc")]
    assert turns == [2, 3, 0, 1]


def test_a_seat_plays_only_its_own_cards_on_its_own_turn():
    hand = play("3c 4d 5d | Kc 7h 5s")
    assert refused(hand, "1>Kc") is Refusal.NOT_YOUR_TURN
    assert refused(hand, "Kc") is Refusal.NOT_HELD
    assert refused(hand, "3c Kc 3c") is Refusal.NOT_HELD


def test_the_strongest_card_takes_the_trick_and_leads_next():
    hand = play("3c 4d 5d | Jd 7h 5s", "3c Jd")
    assert (hand.tricks[0].standing.side, hand.turn) == (1, 1)


def test_of_partners_with_equal_top_cards_the_first_to_play_leads():
    hand = play(PAIRS, "Ks 5d Kc 4h", dealer=1, tie_lead="last")
    assert (hand.tricks[0].standing.side, hand.turn) == (0, 2)


def test_a_top_card_from_each_side_ties_the_trick():
    assert play(PAIRS, "Kc Kh Ks 5d").tricks[0].standing.side is None


def test_a_tie_below_the_top_card_is_no_tie():
    assert play(PAIRS, "7c 7h Ks 5d").tricks[0].standing.side == 0


@pytest.mark.parametrize(("tie_lead", "leader"), [("first", 1), ("last", 2), ("leader", 0)])
def test_who_leads_after_a_tie(tie_lead, leader):
    assert play(PAIRS, "4c Kh Ks 5d", tie_lead=tie_lead).turn == leader


def test_trios_play_six_cards_a_trick():
    hand = play(f"{PAIRS} | Ac 5c 6c | 2c 5h 6h", "Kc Kh Ks 5d Ac 2c")
    assert (hand.tricks[0].standing.side, hand.turn) == (1, 5)


def test_two_tricks_end_the_hand_at_once():
    hand = play("3c 2d 5d | Kc 7h 5s", "3c Kc 2d 7h")
    assert hand.outcome == Outcome(0, 1, Reason.TWO_TRICKS)
    assert refused(hand, "0>5d") is Refusal.HAND_OVER


def test_at_one_trick_each_the_third_decides():
    assert play("3c 4d 5d | Kc 7h 6s", "3c Kc 4d 7h 6s 5d").outcome == Outcome(
        1, 1, Reason.TWO_TRICKS
    )


def test_after_a_tied_first_trick_the_second_decides():
    assert play("Kd 4d 3d | Kc 7h 5s", "Kd Kc 4d 7h").outcome == Outcome(1, 1, Reason.FIRST_TIED)


def test_a_tied_second_trick_goes_to_the_first_tricks_winner():
    assert play("3c 7d 4d | Kc 7h Jc", "3c Kc 7d 7h").outcome == Outcome(0, 1, Reason.SECOND_TIED)


def test_a_tied_third_trick_goes_to_the_first_tricks_winner():
    hand = play("3c 4d 5d | Kc 7h 5s", "3c Kc 4d 7h 5s 5d")
    assert hand.outcome == Outcome(0, 1, Reason.THIRD_TIED)


def test_after_two_ties_the_third_trick_decides():
    hand = play("Kd 7d 4d | Kc 7h 5s", "Kd Kc 7d 7h 4d 5s")
    assert hand.outcome == Outcome(1, 1, Reason.FIRST_TWO_TIED)


@pytest.mark.parametrize(("all_tied", "score"), [("nobody", (0, 0)), ("dealer", (0, 1))])
def test_three_ties(all_tied, score):
    hand = play("Kd 7d 5d | Kc 7h 5s", "Kd Kc 7d 7h 5d 5s", all_tied=all_tied)
    assert (hand.outcome.reason, hand.score_after) == (Reason.ALL_TIED, score)


def test_no_card_is_covered_in_the_first_trick():
    assert refused(play("3c 4d 5d | Kc 7h 5s"), "cover:4d") is Refusal.COVER_IN_FIRST_TRICK


def test_covering_can_be_turned_off():
    hand = play("3c 4d 5d | Kc 7h 5s", "3c Kc", covered=False)
    assert refused(hand, "cover:4d") is Refusal.NO_COVERING


def test_a_covered_zap_loses_to_a_four():
    assert play("3c Jc 5d | Kc 4h 5s", "3c Kc cover:Jc 4h").tricks[1].standing.side == 1


def test_a_covered_card_stays_unknown_after_the_hand():
    seen = view(play("3c Jc 6d | Kc 4h 5s", "3c Kc cover:Jc 4h 5s 6d"), 1)
    assert seen.outcome
    assert seen.history[2] == (0, UNSEEN_COVER)
    assert seen.tricks[1].plays[0].card is None


@pytest.mark.parametrize("tie_lead", ["first", "last", "leader"])
def test_a_trick_of_covered_cards_ties_and_its_leader_leads_again(tie_lead):
    hand = play("Kd 7d 4d | Kc 2h 5s", "Kc Kd", dealer=0, tie_lead=tie_lead)
    leader = hand.turn
    hand = then(hand, "cover:2h cover:7d" if leader else "cover:7d cover:2h")
    assert (hand.tricks[1].standing.side, hand.turn) == (None, leader)
