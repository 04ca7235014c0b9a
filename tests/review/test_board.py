from hypothesis import given

from engine.records import redacted, restore
from engine.view import view
from tests.support.hands import hands, play, redraw_hidden, rngs
from truco.review.board import board

COVERED = play("3c 4d 5d | Kc 7h 5s", "3c Kc raise accept cover:4d 7h")


def test_a_card_leaves_the_hand_at_the_step_that_puts_it_down():
    first, _ = board(COVERED, 1, all_cards=True)
    assert [(spot.card, spot.until) for spot in first.held] == [("3c", 1), ("4d", 5), ("5d", None)]
    won, covered, unplayed = first.turns
    assert (won.spot.since, won.takes, won.settled) == (1, True, 2)
    assert (covered.spot.card, covered.spot.covered, covered.takes) == ("4d", True, False)
    assert unplayed is None


def test_from_one_seat_other_hands_and_covered_cards_are_backs():
    first, second = board(COVERED, 1, all_cards=False)
    assert [spot.card for spot in first.held] == [None] * 3
    assert [turn and turn.spot.card for turn in first.turns] == ["3c", None, None]
    assert [spot.card for spot in second.held] == ["Kc", "7h", "5s"]


@given(hands(), rngs)
def test_one_seats_board_depends_on_no_hidden_card(hand, rng):
    seat = rng.randrange(hand.deal.rules.seats)
    expected = board(hand, seat, all_cards=False)
    assert board(redraw_hidden(hand, seat, rng), seat, all_cards=False) == expected
    assert board(restore(redacted(view(hand, seat))), seat, all_cards=False) == expected
