import numpy as np
import pytest

from engine.ai.master import features, odds
from engine.ai.sim.batch import ACCEPT, FOLD, RAISE, branched
from engine.training import probe
from tests.training.players import TABLE, chances, dealt, preferring


def opening_values(hand, learner, opponent):
    found = probe.action_values(TABLE, hand, learner, opponent, 0.1, np.random.default_rng(0))
    (row,) = np.flatnonzero(~(found.rows.plays | found.rows.said).any(axis=1))
    return found.values[row] * odds.worth(TABLE, hand, hand.side)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("habit", [ACCEPT, FOLD, RAISE])
def test_an_action_is_worth_what_playing_it_out_brings(seed, habit, seats):
    hand, learner, opponent = dealt(1, seed, seats=seats), preferring(ACCEPT), preferring(habit)
    actions = np.flatnonzero(features.candidates(hand)[0])
    expected = chances(branched(hand, actions), learner, opponent)
    np.testing.assert_allclose(opening_values(hand, learner, opponent)[actions], expected, 1e-5)


def test_a_fold_counts_by_its_share_with_no_luck_in_it():
    hand, learner = dealt(1, 0), preferring(ACCEPT)
    folds, accepts = preferring(FOLD), preferring(ACCEPT)

    def wavers(*sight):
        return 0.3 * folds(*sight) + 0.7 * accepts(*sight)

    mixed, *pure = (opening_values(hand, learner, each)[RAISE] for each in (wavers, folds, accepts))
    assert pure[0] != pure[1]
    assert mixed == pytest.approx(0.3 * pure[0] + 0.7 * pure[1])
