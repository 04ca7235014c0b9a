import numpy as np
import pytest
from hypothesis import given

from engine.ai.habits.card_contexts import Place
from engine.ai.habits.counts import CardCounts, Habits, observe
from engine.ai.master import habit_features
from engine.rules import seats_of
from engine.view import view
from tests.support.hands import play, playouts, redraw_hidden, rngs

CARDS = "3c 4d 5d | Kc 7h Ah"


def watched(*hands, seat=0):
    habits = Habits()
    for hand in hands:
        habits = observe(habits, view(hand, None), [seat])
    return habits


def test_nothing_is_known_at_first():
    habits = Habits()
    assert (habits.evidence, habits.fold_rate, habits.call_rate, habits.bluff_rate) == (
        0,
        *[None] * 3,
    )
    assert not any(part.any() for part in habit_features.read(np.array([habits.counts])))


def test_answers_are_counted():
    answers = "fold", "fold", "accept concede", "raise fold"
    habits = watched(*(play(CARDS, f"raise {answer}") for answer in answers), seat=1)
    rates = habits.fold_rate, habits.accept_rate, habits.raise_rate
    assert rates == pytest.approx((0.5, 0.25, 0.25), abs=0.01)


def test_a_bluff_counts_only_when_it_is_seen():
    assert watched(play(CARDS, "3c 7h raise fold")).bluff_rate is None
    assert watched(play(CARDS, "3c 7h raise accept 4d Kc Ah 5d")).bluff_rate == 1
    assert watched(play(CARDS, "raise accept 3c 7h 4d Kc Ah 5d")).bluff_rate == 0


def test_cards_are_counted_by_turn_and_a_covered_one_stays_unknown():
    hand = play(CARDS, "3c 7h cover:4d Kc Ah 5d")
    leader, last = watched(hand).cards, watched(hand, seat=1).cards
    assert leader[Place.LEAD] == CardCounts(high=1, tops=1)
    assert leader[len(Place) + Place.LEAD] == CardCounts(covers=1)
    assert last[Place.LAST_BEHIND] == CardCounts(low=1)
    assert last[len(Place) + Place.LAST_BEHIND] == CardCounts(faces=1, tops=1)
    assert sum(each != CardCounts() for each in leader + last) == 4


def test_old_habits_fade_slowly():
    habits = watched(play(CARDS, "raise fold"), *[play(CARDS, "3c 7h concede")] * 100)
    assert 0.7 < habits.total.calls < 0.9


def test_unfinished_hands_teach_nothing():
    assert watched(play(CARDS, "raise accept 3c")) == Habits()


@given(playouts(), rngs)
def test_only_what_the_whole_table_saw_is_counted(states, rng):
    hand = states[-1]
    seats = seats_of(hand.deal.rules, rng.randrange(2))
    public = observe(Habits(), view(redraw_hidden(hand, None, rng), None), seats)
    assert observe(Habits(), view(hand, seats[0]), seats) == public
