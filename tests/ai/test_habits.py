import subprocess
import sys

import msgspec
import numpy as np
import pytest
from hypothesis import given

from engine.ai.habits.card_contexts import TURNS, Turn
from engine.ai.habits.counts import Habits, Plays, Tally, observe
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
    leader, last = watched(hand).turns, watched(hand, seat=1).turns
    assert leader[Turn.LEAD] == Plays(high=1, tops=1)
    assert leader[len(Turn) + Turn.LEAD] == Plays(covers=1)
    assert last[Turn.LAST_BEHIND] == Plays(low=1)
    assert last[len(Turn) + Turn.LAST_BEHIND] == Plays(faces=1, tops=1)
    assert sum(each != Plays() for each in leader + last) == 4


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
    assert msgspec.json.decode(msgspec.json.encode(public), type=Habits) == public


@pytest.mark.parametrize(
    "text", ['{"hands":-1}', '{"bluffs":1e9}', '{"spots":[]}', '{"hands":"x"}']
)
def test_impossible_counts_are_refused(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(text, type=Habits)


def test_the_largest_counts_stay_valid_and_read_as_rates():
    spots, turns = (Tally(*[100_000] * 5),) * len(Habits().spots), (Plays(tops=100_000),) * TURNS
    most = Habits(spots, turns, hands=100_000, bluffs=100_000)
    later = observe(most, view(play(CARDS, "raise fold"), None), [0])
    assert msgspec.json.decode(msgspec.json.encode(later), type=Habits) == later
    assert max(part.max() for part in habit_features.read(np.array([later.counts]))) <= 1


def test_habits_need_no_numpy():
    check = "import sys, engine.ai.habits.counts; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
