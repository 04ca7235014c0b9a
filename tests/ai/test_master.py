from random import Random

import numpy as np

from engine.actions import FOLD, RAISE
from engine.ai.habits.counts import Habits
from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.ai.master import decide
from engine.arena.duel import play_match
from engine.arena.players import BUILT_IN
from engine.deal import shuffled
from engine.hand import start
from engine.rules import Rules
from engine.view import view
from tests.support.hands import play, then


def learned_from(name):
    learner, rng = BUILT_IN["master"](), Random(0)
    for _ in range(10):
        play_match(Rules(), [learner, BUILT_IN[name]()], rng, rng)
    return learner.habits


def rate(action, seen, habits=None):
    return sum(choose(Level.MASTER, seen, Random(n), habits) == action for n in range(30)) / 30


def test_it_bluffs_a_player_who_folds_and_not_one_who_never_does():
    hopeless = view(play("3c 4d 4s | Kc 7h Ah", "3c 7h 4s Kc Ah"), 0)
    assert rate(RAISE, hopeless, learned_from("always-folds")) > 0.8
    assert rate(RAISE, hopeless, learned_from("never-folds")) < 0.2


def folding(score, moves, habits=None):
    """The share of a hundred hands that the second seat folds."""
    rng = Random(0)
    hands = (then(start(shuffled(Rules(), 1, score, rng)), moves) for _ in range(100))
    return np.mean([choose(Level.MASTER, view(hand, 1), rng, habits) == FOLD for hand in hands])


def test_it_stops_believing_a_player_who_always_calls():
    assert folding((0, 0), "raise", learned_from("always-calls")) < folding((0, 0), "raise") - 0.1


def test_the_score_changes_its_answer():
    assert folding((10, 0), "raise") < folding((9, 9), "raise") - 0.15


def test_trust_grows_with_evidence_and_goes_when_the_player_is_winning():
    trust = [decide.trust(Habits(hands=hands)) for hands in (0, 5, 300)]
    assert 0 == trust[0] < trust[1] < 0.5 < 0.95 < trust[2]
    assert decide.trust(Habits(hands=300, points_won=400, points_lost=250)) == 0


def test_simulation_moves_the_mix_only_beyond_noise_and_never_empties_a_share():
    shares, gaps = np.array([0.5, 0.5]), np.array([0, 0.2])
    assert decide.checked(shares, gaps, np.array([0, 0.15])).tolist() == [0.5, 0.5]
    assert 0.1 < decide.checked(shares, gaps, np.array([0, 0.01]))[1] < 0.3
