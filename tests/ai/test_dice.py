import numpy as np
import pytest

from engine.ai.master import features
from engine.ai.sim import dice
from engine.ai.sim.batch import ACCEPT, ACTIONS, RAISE, branched
from tests.training.players import dealt

COUNT = 6000
DEALS = np.arange(COUNT)


@pytest.fixture
def luck():
    return dice.rolled(COUNT, np.random.default_rng(0))


def evenly(luck, deals, hands):
    """Each row's action, after checking that every candidate comes up at an even share."""
    mask = features.candidates(hands)
    shares = mask / mask.sum(axis=1, keepdims=True)
    actions = dice.chosen(luck, deals, hands, shares)
    rates = np.bincount(actions, minlength=ACTIONS) / len(actions)
    np.testing.assert_allclose(rates, shares.mean(axis=0), atol=0.05)
    return actions


@pytest.mark.parametrize("answer", [ACCEPT, RAISE])
def test_a_call_says_nothing_of_the_callers_next_choice(luck, answer):
    hands = dealt(COUNT, 0)
    callers = np.flatnonzero(evenly(luck, DEALS, hands) == RAISE)
    evenly(luck, callers, branched(branched(hands.rows(callers), [RAISE]), [answer]))


def test_a_raise_says_nothing_of_the_raisers_next_answer(luck):
    hands = branched(dealt(COUNT, 0), [RAISE])
    raisers = np.flatnonzero(evenly(luck, DEALS, hands) == RAISE)
    evenly(luck, raisers, branched(branched(hands.rows(raisers), [RAISE]), [RAISE]))


def test_a_seat_picks_the_same_card_whatever_was_called_before(luck):
    plain = dealt(COUNT, 0)
    raised = branched(branched(plain, [RAISE]), [ACCEPT])
    cards = np.tile(np.arange(ACTIONS) < 3, (COUNT, 1))
    first, second = (dice.chosen(luck, DEALS, hands, cards) for hands in (plain, raised))
    assert first.tolist() == second.tolist()
    assert set(first) == {0, 1, 2}
