from random import Random

import pytest
from hypothesis import given, settings

from engine.actions import ACCEPT, FOLD, parse_action
from engine.ai.master.evaluation import between_hands, chance, evaluate
from engine.hand import waiting_on
from engine.rules import Rules
from engine.view import view
from tests.support.hands import hands, play, playouts, rngs, rules


@settings(max_examples=60)
@given(playouts(), rngs)
def test_every_legal_action_gets_a_chance_and_the_shares_make_a_whole(states, rng):
    hand = rng.choice(states[:-1])
    seen = view(hand, rng.choice(waiting_on(hand)))
    found = evaluate(seen, rng, deals=8)
    assert tuple(option.action for option in found.options) == seen.legal
    assert all(0 <= option.chance <= 1 for option in found.options)
    assert sum(option.share for option in found.options) == pytest.approx(1)
    assert found.cost(found.best.action) == 0


@given(hands(), rngs)
def test_any_seat_has_a_chance_at_any_time(hand, rng):
    assert 0 <= chance(view(hand, rng.randrange(hand.deal.rules.seats))) <= 1


def test_better_cards_have_a_better_chance_on_turn_or_not():
    for cards in "Jc Jh 3d | 4c 5h 6d", "4c 5h 6d | Jc Jh 3d":
        first, second = (chance(view(play(cards), seat)) for seat in (0, 1))
        assert (first - second) * (1 if cards.startswith("J") else -1) > 0.08


def test_a_fold_is_worth_the_score_that_it_leaves():
    found = evaluate(view(play("3c 4d 5d | Jc Jh 5s", "raise", score=(4, 7)), 1), Random(0))
    assert found.of(FOLD).chance == pytest.approx(between_hands(Rules(), (5, 7), 0, 1))
    assert found.cost(FOLD) > 0.1 > found.cost(ACCEPT)


def test_a_call_that_is_rarely_made_still_tells_of_a_strong_hand():
    found = evaluate(view(play("4d 5d 6d | Kc 5h 7s", "raise"), 1), Random(0), deals=1000)
    assert found.of(ACCEPT).chance < found.of(FOLD).chance + 0.02


@pytest.mark.parametrize(("cards", "answer"), [("4s 5h 7s", FOLD), ("3c 2h 7s", ACCEPT)])
def test_an_opening_truco_is_accepted_only_with_good_cards(cards, answer):
    found = evaluate(view(play(f"4d 5d 6d | {cards}", "raise"), 1), Random(0), deals=1000)
    assert found.best.action == answer


def test_the_card_that_wins_the_match_is_certain():
    hand = play("Kc 7d 4s | Kh Ac 5d", "accept Kc Kh 7d", score=(9, 11))
    found = evaluate(view(hand, 1), Random(0))
    assert (found.best.action, found.best.chance) == (parse_action("Ac"), 1)
    assert found.of(parse_action("5d")).chance == 0


@given(rules, rngs)
def test_between_hands_the_chances_add_up_and_points_help(table, rng):
    dealer, other = rng.randrange(table.seats), rng.randrange(0, 12, 2)
    ours = [between_hands(table, (points, other), dealer, 0) for points in range(0, 13, 2)]
    assert ours == sorted(ours)
    assert ours[-1] == 1
    assert ours[2] + between_hands(table, (4, other), dealer, 1) == pytest.approx(1)


def test_there_is_nothing_to_evaluate_off_turn():
    with pytest.raises(ValueError, match="nothing to decide"):
        evaluate(view(play("3c 4d 5d | Kc 7h 5s"), 1), Random(0))
