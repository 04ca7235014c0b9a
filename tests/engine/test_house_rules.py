import json

import pytest

from engine.actions import RAISE
from engine.hand import legal, waiting_on
from engine.outcome import Outcome, Reason
from engine.records import format_record, record
from engine.refusals import Refusal
from engine.view import view
from tests.support.hands import play, refused, then

TIED_FIRST = "3c 4d 2d | 3h 7h 7s"
PAIRS = "3c 4d 5d | Kc 7h 5s | 6c 6d 6h | 4c 4h 4s"
ALL_TIED = "3c 2c Ac | 3h 2h Ah", "3c 3h 2c 2h Ac Ah"


def test_after_a_tied_first_trick_only_the_highest_cards_may_be_played():
    hand = play(TIED_FIRST, "3c 3h", after_tie="highest")
    assert list(map(str, legal(hand, 0))) == ["2d", "raise"]
    assert refused(hand, "4d") is refused(hand, "cover:2d") is Refusal.NOT_HIGHEST
    assert list(map(str, legal(then(hand, "2d"), 1))) == ["7h", "7s", "raise"]
    assert view(hand, 1).must_play_highest


def test_the_third_card_is_face_up_too_after_a_tied_first_trick():
    hand = play(ALL_TIED[0], "3c 3h 2c 2h", after_tie="highest")
    assert refused(hand, "cover:Ac") is Refusal.NOT_HIGHEST


def test_any_card_may_follow_a_first_trick_that_was_taken():
    assert len(legal(play("3c 4d 2d | Kc 7h 7s", "3c Kc", after_tie="highest"), 0)) == 5


def test_a_blind_hand_turns_its_top_card_whatever_was_tied():
    hand = play(TIED_FIRST, "blind blind blind blind", after_tie="highest", score=(11, 11))
    assert hand.outcome == Outcome(1, 1, Reason.FIRST_TIED)


def test_a_call_out_of_turn_leaves_the_turn_where_it_was():
    hand = play(PAIRS, "3c", calls="anytime")
    assert waiting_on(hand) == (1,)
    assert legal(hand, 2) == legal(hand, 3) == (RAISE,)
    hand = then(hand, "2>raise")
    assert waiting_on(hand) == (3, 1)
    assert refused(hand, "0>raise") is Refusal.CALLED_LAST
    hand = then(hand, "accept")
    assert (waiting_on(hand), hand.stake, legal(hand, 0)) == ((1,), 3, ())


def test_a_seat_with_no_cards_may_call_but_nothing_else_is_done_out_of_turn():
    hand = play("3c 4d 5d | Kc 7h 6s", "3c Kc 4d 7h 6s", calls="anytime")
    assert then(hand, "1>raise fold").outcome == Outcome(1, 1, Reason.FOLDED)
    assert refused(hand, "1>concede") is Refusal.NOT_YOUR_TURN
    assert refused(play(PAIRS), "2>raise") is Refusal.NOT_YOUR_TURN


@pytest.mark.parametrize(("rule", "score"), [("mao", (1, 0)), ("dealer", (0, 1))])
def test_three_ties_go_to_the_chosen_side_except_in_the_iron_hand(rule, score):
    assert play(*ALL_TIED, all_tied=rule).score_after == score
    assert play(*ALL_TIED, all_tied=rule, iron="open", score=(11, 11)).score_after == (11, 11)


def test_later_options_are_written_only_when_in_use():
    def keys(**options):
        return list(json.loads(format_record(record(play(PAIRS, **options))))["rules"])

    usual = ["variant", "seats", "ladder", "covered", "all_tied", "tie_lead", "deck", "iron"]
    assert keys() == usual
    assert keys(calls="anytime") == [*usual, "calls"]


def test_a_fold_loses_the_match_when_the_stake_carries_the_other_side_to_twelve():
    hand = play(PAIRS, "raise", score=(9, 0))
    assert not hand.fold_loses_match(1)
    hand = then(hand, "accept")
    assert hand.fold_loses_match(1)
    assert view(hand, 3).fold_loses_match
    assert not hand.fold_loses_match(0)
