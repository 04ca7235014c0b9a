from collections import Counter
from random import Random

import pytest

from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.arena.duel import Duel, play_pairs
from engine.arena.intervals import side_result
from engine.rules import Rules
from engine.view import view
from tests.support.hands import play


def answers(cards):
    seen, rng = view(play(f"4d 5d 6d | {cards}", "raise"), 1), Random(1)
    return Counter(str(choose(Level.EASY, seen, rng)) for _ in range(200))


def test_easy_answers_by_its_strong_cards_and_slips_now_and_then():
    none, two, three = map(answers, ("4c 5c 6c", "3c Jd 6c", "3c Jd 3h"))
    assert none["fold"] > 1.5 * two["fold"] > 0
    assert none["raise"] == two["raise"] == 0
    assert three.most_common(1)[0][0] == "raise"


@pytest.mark.parametrize("rules", [Rules("paulista", 2), Rules("mineiro", 4)])
def test_easy_clearly_beats_random_play(rules):
    pairs = list(play_pairs(Duel("easy", "random", rules), range(150)))
    assert side_result("easy", 0, pairs).share > 0.75
