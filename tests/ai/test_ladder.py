"""The levels' order, on seeded deals. `python -m tests.benchmarks.ladder` measures it in full."""

from functools import partial

import pytest

from engine.ai.levels import hard
from engine.arena.duel import Duel, play_pairs
from engine.arena.intervals import side_result
from engine.arena.players import BUILT_IN
from engine.rules import Rules
from tests.benchmarks import ladder
from tests.support.rote import Rote

CLEARLY_BETTER = 0.58


def share(level, over, rules, pairs):
    return side_result(level, 0, list(play_pairs(Duel(level, over, rules), range(pairs)))).share


@pytest.mark.parametrize(
    ("level", "over", "rules", "pairs"),
    [
        ("medium", "easy", Rules("mineiro", 4), 50),
        ("hard", "medium", Rules(), 60),
        ("hard", "medium", Rules(seats=4), 40),
        ("master", "hard", Rules(), 20),
    ],
)
def test_each_level_beats_the_one_below(level, over, rules, pairs):
    assert share(level, over, rules, pairs) > CLEARLY_BETTER


def test_a_crippled_hard_would_fail_that(monkeypatch):
    for name in "DEALS", "AFTER_THEIR_RAISE":
        monkeypatch.setattr(hard, name, 1)
    monkeypatch.setitem(hard.AFTER_THEIR_CALL, 2, 1)
    assert share("hard", "medium", Rules(), 60) < CLEARLY_BETTER


@pytest.mark.parametrize(
    ("moment", "answer", "rules"),
    [("after-first", "manilha", Rules()), ("won-first", "judges", Rules("mineiro", 4))],
)
def test_hard_beats_a_player_who_calls_by_rote(monkeypatch, moment, answer, rules):
    monkeypatch.setitem(BUILT_IN, "rote", partial(Rote, moment, answer))
    assert share("hard", "rote", rules, 30) > CLEARLY_BETTER


def test_the_docs_show_the_results_file():
    assert ladder.table(ladder.saved()) in ladder.PAGE.read_text(encoding="utf-8")
