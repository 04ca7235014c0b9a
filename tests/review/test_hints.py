import pickle
import re
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings

from engine.actions import ACCEPT, FOLD, PLAYS, RAISE
from engine.ai.master.evaluation import Estimate, between_hands
from engine.hand import waiting_on
from engine.view import view
from tests.support.hands import hands, play, redraw_hidden, rngs
from truco.review.advice import Advice, Choice, Fact, Point
from truco.review.hints import advise
from truco.web.review.hint import render_hint

OPENING = view(play("3c 4d 5d | Kc 7h 5s"), 0)


@settings(max_examples=25)
@given(hands(), rngs)
def test_a_hint_covers_every_option_and_depends_on_no_hidden_card(hand, rng):
    assume(not hand.outcome)
    seat = rng.choice(waiting_on(hand))
    seen = view(hand, seat)
    advice = advise(seen)
    assert tuple(choice.action for choice in advice.choices) == seen.legal
    assert all(0 <= choice.chance <= advice.best.chance <= 1 for choice in advice.choices)
    assert advise(view(redraw_hidden(hand, seat, rng), seat)) == advice
    assert render_hint(advice, seen).count("<li") == len(seen.legal)


def test_cards_of_equal_strength_show_the_same_chance():
    advice = advise(view(play("4c 4d 4h | Kc 7h 5s"), 0))
    assert len({choice.chance for choice in advice.choices if choice.action.card}) == 1


def test_what_master_often_plays_costs_nothing_and_nor_does_its_equal(monkeypatch):
    seen = view(play("3c 4d 4h | Kc 7h 5s"), 0)
    rows = [(0.40, 0.01, 0), (0.50, 0.01, 0.6), (0.50, 0.01, 0), (0.56, 0, 0.4)]
    options = tuple(Estimate(action, *row) for action, row in zip(seen.legal, rows, strict=True))
    monkeypatch.setattr("truco.review.choices.evaluate", lambda *_, **__: options)
    advice = advise(seen)
    assert [choice.cost for choice in advice.choices] == pytest.approx([0.16, 0, 0, 0])
    assert (advice.best.action, advice.mixes) == (RAISE, True)


def test_a_gap_within_noise_shows_as_none_and_masters_habit_is_recommended(monkeypatch):
    rows = [(0.51, 0, 0), (0.50, 0.01, 1), (0.49, 0.02, 0), (0.45, 0.01, 0)]
    options = tuple(Estimate(action, *row) for action, row in zip(OPENING.legal, rows, strict=True))
    monkeypatch.setattr("truco.review.choices.evaluate", lambda *_, **__: options)
    advice = advise(OPENING)
    assert [choice.chance for choice in advice.choices] == [0.50, 0.50, 0.50, 0.45]
    assert (advice.best.action, advice.mixes) == (PLAYS["4d"], False)


def test_the_two_best_manilhas_never_fold():
    advice = advise(view(play("3c 4d 5d | Jc Jh 5s", "raise"), 1))
    assert advice.best.action in (ACCEPT, RAISE)
    assert next(choice for choice in advice.choices if choice.action == FOLD).cost > 0.1


def test_a_fold_beside_a_computer_is_the_whole_sides():
    hand = play("3c 4d 5d | Jc Jh 5s | 2c 6d 6h | Ac 7s 7c", "raise")
    fold = next(choice for choice in advise(view(hand, 1)).choices if choice.action == FOLD)
    assert fold.chance == pytest.approx(between_hands(hand.deal.rules, (1, 0), 0, 1), abs=1e-4)


def test_the_hint_leads_with_the_best_and_says_when_play_mixes():
    best, bluff = Choice(PLAYS["4d"], 0.52, in_mix=True), Choice(RAISE, 0.52, in_mix=True)
    worse, fact = Choice(PLAYS["3c"], 0.41, 0.11), Fact(Point.KEEPS, "3c")
    mixed = render_hint(Advice((worse, bluff, best), best, fact), OPENING)
    assert re.findall(r'data-action="(\w+)"', mixed) == ["4d", "raise", "3c"]
    assert re.findall(r"\d+%", mixed) == ["52%", "52%", "41%"]
    assert "Vary" in mixed
    assert "Vary" not in render_hint(Advice((worse, best), best, fact), OPENING)


def test_the_server_reads_advice_without_numpy():
    script = (
        "import pickle, sys, truco.review.analysis, truco.review.hints; "
        "pickle.load(sys.stdin.buffer); print({'numpy', 'django'} & sys.modules.keys())"
    )
    advice = pickle.dumps(advise(OPENING))
    done = subprocess.run([sys.executable, "-c", script], input=advice, capture_output=True)
    assert done.stdout.strip() == b"set()"
