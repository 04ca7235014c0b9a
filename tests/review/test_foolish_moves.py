"""What the computer players' pruning rejects is never recommended, and always costs something."""

from random import Random

import pytest

from engine.actions import CONCEDE, PLAYS, RAISE
from engine.ai.levels.pruning import sensible
from engine.hand import act, waiting_on
from engine.view import view
from tests.review.samples import varied_states
from tests.support.hands import play, then
from truco.review.analysis import review_hand
from truco.review.endings import winners
from truco.review.hints import advise

TAKES_WITH_THE_TWO = play("Ks 3c 5c | Kc 6c 2s", "3c Kc Ks", vira="Kh")
TAKES_WITH_THE_ZAP = play("Jh 5c Jd | 5d 4c Js", "Jh 5d Js", vira="4d", score=(7, 2))
TAKES_WITH_THE_THREE = play("2s 3c 4c | 3s Qc Qd", "3c Qc 2s", vira="Kh", score=(2, 0))


@pytest.mark.parametrize(
    ("hand", "blunder", "card"),
    [
        (TAKES_WITH_THE_TWO, "6c", "2s"),
        (TAKES_WITH_THE_TWO, "cover:2s", "2s"),
        (TAKES_WITH_THE_ZAP, "cover:5c", "5c"),
        (TAKES_WITH_THE_ZAP, "concede", "5c"),
        (TAKES_WITH_THE_THREE, "concede", "3s"),
    ],
)
def test_throwing_the_hand_away_is_charged_even_when_it_was_nearly_lost(hand, blunder, card):
    decision = review_hand(then(hand, blunder), hand.turn).decisions[-1]
    assert decision.advice.best.action in (PLAYS[card], RAISE)
    assert decision.played.cost > 0
    assert decision.played.chance < decision.advice.best.chance


def test_a_pruned_action_is_charged_unless_it_ends_the_hand_as_a_sound_one_does(monkeypatch):
    monkeypatch.setattr("truco.review.choices.EFFORT", 48)
    pruned = 0
    for hand in varied_states(200, Random(1)):
        seen = view(hand, waiting_on(hand)[0])
        advice, sound = advise(seen), sensible(seen, strict=True)
        assert advice.best.action in sound
        for choice in (each for each in advice.choices if each.action not in sound):
            pruned += 1
            assert not choice.in_mix
            if not choice.cost:
                endings = [winners(seen, each) for each in (choice.action, *sound) if each.card]
                assert len(endings[0]) == 1
                assert endings[0] in endings[1:]
    assert pruned > 100


def test_winning_the_hand_with_a_higher_card_than_it_needs_costs_nothing():
    hand = play("Kd Kh 4d | Kc Jc 3s", "accept Kd Kc Kh Jc", score=(11, 0))
    assert hand.outcome.side == 1
    assert review_hand(hand, 1).decisions[-1].played.cost == 0


def test_conceding_is_judged_where_only_one_card_could_be_played():
    hand = play("Jc 4d 6d | Kc 7h 5s", "accept 4d 7h 5s 6d", score=(11, 0), covered=False)
    decision = review_hand(act(hand, 0, CONCEDE), 0).decisions[-1]
    assert (decision.played.action, decision.advice.best.action) == (CONCEDE, PLAYS["Jc"])
    assert decision.played.cost > 0.02
