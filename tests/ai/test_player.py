from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings

from engine.actions import ACCEPT, FOLD, RAISE
from engine.ai.habits.counts import Habits
from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.ai.levels.pruning import sensible
from engine.ai.master import decide
from engine.hand import waiting_on
from engine.view import view
from tests.support.hands import play, playouts, redraw_hidden, rngs

SOME_HABITS = Habits(hands=200, points_lost=300, points_won=100)


def choices(level, hand, times=20):
    seen = view(hand, waiting_on(hand)[0])
    return Counter(choose(level, seen, Random(seed)) for seed in range(times))


@pytest.mark.parametrize("level", Level)
@settings(max_examples=60)
@given(states=playouts(), rng=rngs)
def test_a_choice_is_legal_and_depends_on_no_hidden_card(level, states, rng):
    hand = rng.choice(states[:-1])
    seat, seed = rng.choice(waiting_on(hand)), rng.random()
    habits, partners = rng.choices([None, SOME_HABITS], k=2)
    seen, redrawn = view(hand, seat), view(redraw_hidden(hand, seat, rng), seat)
    action = choose(level, seen, Random(seed), habits, partners=partners)
    assert action in seen.legal
    assert choose(level, redrawn, Random(seed), habits, partners=partners) == action
    assert choose(level, seen, Random(seed), habits, may_call=False) != RAISE


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.MASTER])
def test_the_hand_of_eleven_is_judged_with_the_partners_cards(level):
    def answer(partner):
        hand = play(f"4c 5c 6c | 7c 7h 7s | {partner} | Kc Kh Ks", score=(11, 5))
        return choices(level, hand).most_common(1)[0][0]

    assert (answer("Jc Js 3d"), answer("4d 5d 6d")) == (ACCEPT, FOLD)


def test_hard_bluffs_now_and_then_and_medium_does_not():
    hopeless = play("3c 4d 4s | Kc 7h Ah", "3c 7h 4s Kc Ah")
    assert 0 < choices(Level.HARD, hopeless, 60)[RAISE] < 60
    assert choices(Level.MEDIUM, hopeless, 60)[RAISE] == 0


def test_medium_seldom_calls_on_an_even_hand():
    even = play("2c Kd 4s | Kc 7h Ah")
    assert choices(Level.MEDIUM, even, 200)[RAISE] < 10


@pytest.mark.parametrize("level", Level)
def test_a_partners_points_are_not_raised_on_a_lost_hand(level, monkeypatch):
    monkeypatch.setattr(decide, "choose", lambda position, options, *_: options[-1])
    cards = "3c Js 4d | Kc 7h 5s | 4c 5c 6c | 4h 5h 6h"
    hand = play(cards, "3c Kc 4c 4h raise accept Js 7h 5c")
    assert RAISE in sensible(view(hand, 3), strict=True)
    assert RAISE not in choices(level, hand)
