from random import Random

import pytest
from hypothesis import given, settings

from engine.actions import CONCEDE, FOLD, RAISE
from engine.hand import act, waiting_on
from engine.match import first_hand
from engine.records import redacted, restore
from engine.rules import Rules
from engine.view import view
from tests.review.samples import play_match
from tests.support.hands import hands, play, redraw_hidden, rngs
from truco.review.analysis import costliest, review_hand
from truco.review.chart import match_chart
from truco.review.hints import advise

STRONG = "3c 4d 5d | Jc Jh 5s"


@pytest.fixture(scope="module")
def match():
    played = play_match(Rules(), Random(3))
    return played, [review_hand(hand, 0) for hand in played]


@settings(max_examples=15)
@given(hands(), rngs)
def test_a_review_depends_on_no_card_that_the_seat_never_saw(hand, rng):
    seat = rng.randrange(hand.deal.rules.seats)
    review = review_hand(hand, seat)
    assert review_hand(redraw_hidden(hand, seat, rng), seat) == review
    assert review_hand(restore(redacted(view(hand, seat))), seat) == review


def test_following_every_hint_costs_nothing():
    rng = Random(5)
    for _ in range(3):
        hand = first_hand(Rules(seats=4), rng)
        while not hand.outcome:
            seat = waiting_on(hand)[-1]
            hand = act(hand, seat, advise(view(hand, seat)).best.action)
        decisions = review_hand(hand, seat).decisions
        assert decisions
        assert all(decision.played == decision.advice.best for decision in decisions)


def test_a_call_is_judged_the_same_however_it_turned_out():
    folded = review_hand(play("4c 4d 5d | 6c 7h 5s", "raise fold"), 0)
    called = review_hand(play("4c 4d 5d | Jc Jh 3s", "raise accept 4c Jc Jh 4d"), 0)
    assert called.decisions[0] == folded.decisions[0]
    assert called.decisions[0].played.action == RAISE
    assert called.luck < 0 < folded.luck


def test_a_hand_lost_with_nothing_better_to_do_is_only_luck():
    review = review_hand(play("Jc Jh 3s | 4c 4d 4h", "Jc 4c Jh 4d", score=(11, 11), iron="open"), 1)
    assert review.cost == 0
    assert review.luck == review.swing < 0


@pytest.mark.parametrize(("actions", "action"), [("raise fold", FOLD), ("3c concede", CONCEDE)])
def test_giving_up_a_won_hand_is_charged_to_the_decision(actions, action):
    review = review_hand(play(STRONG, actions), 1)
    (decision,) = review.decisions
    assert decision.played.action == action
    assert decision.played.cost == pytest.approx(review.chances[-2] - review.chances[-1], abs=1e-4)
    assert review.cost > 0.05


def test_conceding_a_hand_that_is_lost_costs_nothing():
    assert (
        review_hand(play("Jc Jh 3s | 4c 4d 4h", "Jh 4c Jc concede"), 1).decisions[-1].played.cost
        == 0
    )


def test_a_fold_that_a_partner_overruled_costs_less_than_one_that_stood():
    cards = f"{STRONG} | 2c 6d 6h | 3s 3h 2s"
    stood, overruled = (play(cards, f"raise fold {answer}") for answer in ("fold", "accept"))
    assert review_hand(overruled, 1).cost < review_hand(stood, 1).cost


def test_luck_and_decisions_add_up_to_the_result(match):
    played, reviews = match
    swings = sum(review.luck - review.cost for review in reviews)
    won = played[-1].score_after[0] == 12
    assert reviews[0].before + swings == pytest.approx(int(won), abs=1e-4)


def test_the_three_costliest_come_first(match):
    _, reviews = match
    costs = [decision.played.cost for review in reviews for decision in review.decisions]
    found = [decision.played.cost for _, decision in costliest(reviews)]
    assert found == sorted(filter(None, costs), reverse=True)[:3]


def test_the_chart_stays_inside_its_frame(match):
    chart = match_chart(match[1])
    places = [place for hand in chart.points for point in hand for place in point]
    bars = [bar for column in chart.columns for bar in (column.luck, column.cost)]
    places += [edge for bar in bars for edge in (bar.y, bar.y + bar.height)]
    assert -0.01 < min(places) < max(places) < 100.01
