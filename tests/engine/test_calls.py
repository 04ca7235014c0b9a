import pytest

from engine.actions import RAISE
from engine.hand import legal, waiting_on
from engine.outcome import Outcome, Reason
from engine.refusals import Refusal
from engine.rules import LADDERS, Rules
from engine.view import view
from tests.support.hands import play, refused, then

TWO = "3c 2d 5d | Kc 6h 5s"
PAIRS = "3c 2d 5d | Kc 6h 5s | 4h 5h 6c | 4d 6d 6s"
TRIOS = f"{PAIRS} | Ac Ah Ad | Kh Ks Kd"


def test_each_variant_has_its_ladder():
    assert Rules("paulista").ladder == (1, 3, 6, 9, 12)
    assert Rules("mineiro").ladder == (2, 4, 6, 8, 12)


def test_manilha_velha_is_fixed_manilhas_on_the_paulista_ladder():
    hand = play("4c 7h 5d | 3c 3h 3s", "4c 3c 7h 3h", variant="mineiro", ladder=(1, 3, 6, 9, 12))
    assert hand.score_after == (1, 0)


def test_a_seat_calls_only_on_its_own_turn():
    assert refused(play(TWO), "1>raise") is Refusal.NOT_YOUR_TURN
    assert refused(play(PAIRS), "2>raise") is Refusal.NOT_YOUR_TURN
    assert refused(play(TWO), "3c 0>raise") is Refusal.NOT_YOUR_TURN


@pytest.mark.parametrize(("variant", "points"), [("paulista", 3), ("mineiro", 4)])
def test_an_accepted_call_covers_the_whole_hand(variant, points):
    assert play(TWO, "raise accept 3c Kc 2d 6h", variant=variant).score_after == (points, 0)


def test_no_card_is_played_while_a_call_waits():
    assert refused(play(TWO), "raise 0>3c") is Refusal.CALL_PENDING


def test_only_the_called_side_answers():
    assert refused(play(PAIRS), "raise 2>accept") is Refusal.NOTHING_TO_ANSWER
    assert refused(play(PAIRS), "0>fold") is Refusal.NOTHING_TO_ANSWER


def test_a_raise_accepts_the_pending_value():
    assert play(TWO, "raise raise").stake == 3
    assert play(TWO, "raise raise accept").stake == 6


@pytest.mark.parametrize("ladder", LADDERS)
@pytest.mark.parametrize("calls", [1, 2, 3, 4])
def test_a_fold_gives_the_value_before_the_last_call(ladder, calls):
    hand = play(TWO, "raise " * calls + "fold", ladder=ladder)
    assert hand.outcome == Outcome((calls - 1) % 2, ladder[calls - 1], Reason.FOLDED)


def test_the_sides_take_turns_to_call():
    hand = play(PAIRS, "raise accept")
    assert refused(hand, "raise") is Refusal.CALLED_LAST
    assert refused(hand, "3c Kc raise") is Refusal.CALLED_LAST
    assert then(hand, "3c raise accept").stake == 6


def test_nothing_comes_after_twelve():
    hand = play(TWO, "raise raise raise raise")
    assert refused(hand, "raise") is Refusal.TOP_OF_LADDER
    assert refused(hand, "accept raise") is Refusal.TOP_OF_LADDER


def test_play_resumes_with_the_seat_whose_turn_it_was():
    assert waiting_on(play(PAIRS, "3c raise 0>raise 3>accept")) == (1,)


def test_a_call_is_put_to_the_seats_after_the_caller():
    assert waiting_on(play(TRIOS, "3c Kc raise")) == (3, 5, 1)
    assert waiting_on(play(TRIOS, "3c Kc raise 5>raise")) == (0, 2, 4)


def test_any_seat_binds_its_side_by_accepting_or_raising():
    assert play(PAIRS, "raise 3>accept").stake == 3
    assert refused(play(PAIRS), "raise 3>accept 1>fold") is Refusal.NOTHING_TO_ANSWER
    assert refused(play(PAIRS), "raise 3>raise 1>fold") is Refusal.NOTHING_TO_ANSWER


def test_a_side_has_folded_when_all_its_seats_have():
    hand = play(TRIOS, "raise 5>fold 1>fold")
    assert hand.outcome is None
    assert then(hand, "3>fold").outcome == Outcome(0, 1, Reason.FOLDED)


@pytest.mark.parametrize("answer", ["accept", "fold", "raise"])
def test_a_seat_that_folded_cannot_answer_again(answer):
    assert refused(play(PAIRS, "raise 1>fold"), f"1>{answer}") is Refusal.ALREADY_FOLDED


def test_a_seat_that_folded_plays_on_and_answers_the_next_call():
    assert play(PAIRS, "raise 1>fold 3>accept 3c 1>Kc").turn == 2
    assert play(PAIRS, "raise 1>fold 3>raise raise 1>accept").stake == 9


def test_a_call_that_can_gain_nothing_is_legal_and_flagged():
    hand = play(TWO, "raise accept 3c", score=(0, 9))
    assert RAISE in legal(hand, 1)
    assert view(hand, 1).call_gains_nothing
    assert not view(play(TWO, "raise accept 3c", score=(0, 8)), 1).call_gains_nothing


def test_conceding_gives_the_present_value():
    assert play(PAIRS, "concede").outcome == Outcome(1, 1, Reason.CONCEDED)
    assert play(PAIRS, "raise accept 3c concede").outcome == Outcome(0, 3, Reason.CONCEDED)


def test_a_seat_concedes_only_on_its_turn_with_no_call_pending():
    assert refused(play(TWO), "1>concede") is Refusal.NOT_YOUR_TURN
    assert refused(play(TWO), "raise 0>concede") is Refusal.CALL_PENDING
