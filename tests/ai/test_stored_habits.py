import json
from pathlib import Path

import msgspec
import numpy as np
import pytest

from engine.ai.habits import stored
from engine.ai.habits.bet_contexts import BET_CONTEXT_NAMES, BET_CONTEXTS
from engine.ai.habits.card_contexts import CARD_CONTEXTS
from engine.ai.habits.counts import BetCounts, CardCounts, Habits, observe
from engine.ai.habits.stored import StoredHabits
from engine.ai.master import habit_features
from engine.view import view
from tests.support.hands import play

# What release 1.0 stored after 400 random hands, and every count that it held.
RELEASED = json.loads((Path(__file__).parent / "fixtures" / "habits-1.json").read_text())


def opened(text):
    return msgspec.json.decode(text, type=StoredHabits).opened()


def saved(habits):
    return msgspec.json.encode(StoredHabits.of(habits))


def test_version_1_opens_whole_and_is_saved_as_version_2():
    habits = opened(json.dumps(RELEASED["stored"]))
    assert list(habits.counts) == RELEASED["counts"]
    assert json.loads(saved(habits))["version"] == 2
    assert opened(saved(habits)) == habits


def test_nothing_stored_is_nothing_known():
    assert opened("{}") == opened(saved(Habits())) == Habits()


def test_counts_outlive_a_change_in_the_list_of_contexts(monkeypatch):
    first = json.dumps(RELEASED["stored"])
    before = opened(first)
    second = saved(before)
    monkeypatch.setattr(stored, "BET_CONTEXT_NAMES", ("new", *BET_CONTEXT_NAMES[:0:-1]))
    assert opened(first).bets == opened(second).bets == (BetCounts(), *before.bets[:0:-1])


@pytest.mark.parametrize(
    "text",
    [
        '{"hands":-1}',
        '{"bluffs":1e9}',
        '{"spots":[]}',
        '{"hands":"x"}',
        '{"version":3}',
        '{"version":2,"bets":{"raised":{"folds":-1}}}',
    ],
)
def test_impossible_counts_are_refused(text):
    with pytest.raises(msgspec.ValidationError):
        opened(text)


def test_the_largest_counts_stay_valid_and_read_as_rates():
    bets = (BetCounts(*[100_000] * 5),) * BET_CONTEXTS
    cards = (CardCounts(tops=100_000),) * CARD_CONTEXTS
    most = Habits(bets, cards, hands=100_000, bluffs=100_000)
    later = observe(most, view(play("3c 4d 5d | Kc 7h Ah", "raise fold"), None), [0])
    assert opened(saved(later)) == later
    assert max(part.max() for part in habit_features.read(np.array([later.counts]))) <= 1
