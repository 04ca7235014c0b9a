from random import Random

import pytest
from hypothesis import given, settings

from engine.actions import ACCEPT, FOLD, parse_action
from engine.ai.master.evaluation import after_giving_up, between_hands, chance, evaluate
from engine.hand import waiting_on
from engine.outcome import Outcome, Reason, score_after
from engine.rules import Rules
from engine.view import view
from tests.review.samples import varied_states
from tests.support.hands import play, playouts, rngs, rules


def estimates(hand, seat, deals=128):
    seen = view(hand, seat)
    return {each.action: each for each in evaluate(seen, seen.legal, Random(0), deals)}


def best(found):
    return max(found.values(), key=lambda each: each.chance)


@settings(max_examples=60)
@given(playouts(), rngs)
def test_every_legal_action_gets_a_chance_and_the_sound_ones_share_the_mix(states, rng):
    hand = rng.choice(states[:-1])
    seen = view(hand, rng.choice(waiting_on(hand)))
    sound = rng.sample(seen.legal, rng.randint(1, len(seen.legal)))
    found = evaluate(seen, sound, rng, deals=8)
    assert tuple(each.action for each in found) == seen.legal
    assert all(0 <= each.chance <= 1 for each in found)
    assert sum(each.share for each in found if each.action in sound) == pytest.approx(1)


@settings(max_examples=60)
@given(playouts(), rngs)
def test_staying_in_a_hand_is_never_worth_less_than_giving_it_up(states, rng):
    hand = rng.choice(states[:-1])
    seen = view(hand, hand.turn)
    for each in evaluate(seen, seen.legal, rng, deals=4) if seen.legal else ():
        assert not each.action or not each.action.card or each.chance > after_giving_up(seen) - 1e-6


def test_the_chance_in_a_hand_lies_between_those_after_losing_and_winning_it():
    for hand in varied_states(200, Random(0)):
        deal = hand.deal
        if hand.betting.locked and not hand.betting.pending:
            ends = [
                score_after(deal.score, Outcome(s, hand.stake, Reason.TWO_TRICKS)) for s in (1, 0)
            ]
            lost, won = (between_hands(deal.rules, score, deal.leader, 0) for score in ends)
            assert lost - 0.05 <= chance(view(hand, 0)) <= won + 0.05


def test_better_cards_have_a_better_chance_on_turn_or_not():
    for cards in "Jc Jh 3d | 4c 5h 6d", "4c 5h 6d | Jc Jh 3d":
        first, second = (chance(view(play(cards), seat)) for seat in (0, 1))
        assert (first - second) * (1 if cards.startswith("J") else -1) > 0.08


def test_a_fold_is_worth_the_score_that_it_leaves():
    found = estimates(play("3c 4d 5d | Jc Jh 5s", "raise", score=(4, 7)), 1)
    assert found[FOLD].chance == pytest.approx(between_hands(Rules(), (5, 7), 0, 1))
    assert found[ACCEPT].chance > found[FOLD].chance + 0.1


def test_a_call_that_is_rarely_made_still_tells_of_a_strong_hand():
    found = estimates(play("4d 5d 6d | Kc 5h 7s", "raise"), 1, deals=1000)
    assert found[ACCEPT].chance < found[FOLD].chance + 0.02


@pytest.mark.parametrize(("cards", "answer"), [("4s 5h 7s", FOLD), ("3c 2h 7s", ACCEPT)])
def test_an_opening_truco_is_accepted_only_with_good_cards(cards, answer):
    found = estimates(play(f"4d 5d 6d | {cards}", "raise"), 1, deals=1000)
    assert best(found).action == answer


def test_the_card_that_wins_the_match_is_certain():
    hand = play("Kc 7d 4s | Kh Ac 5d", "accept Kc Kh 7d", score=(9, 11))
    found = estimates(hand, 1)
    assert (best(found).action, best(found).chance) == (parse_action("Ac"), 1)
    assert found[parse_action("5d")].chance == 0


@given(rules, rngs)
def test_between_hands_the_chances_add_up_and_points_help(table, rng):
    dealer, other = rng.randrange(table.seats), rng.randrange(0, 12, 2)
    ours = [between_hands(table, (points, other), dealer, 0) for points in range(0, 13, 2)]
    assert ours == sorted(ours)
    assert ours[-1] == 1
    assert ours[2] + between_hands(table, (4, other), dealer, 1) == pytest.approx(1)


def test_there_is_nothing_to_evaluate_off_turn():
    with pytest.raises(ValueError, match="nothing to decide"):
        estimates(play("3c 4d 5d | Kc 7h 5s"), 1)
