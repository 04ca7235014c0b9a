from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from engine.ai.master import features, layout, network, signal_features
from engine.ai.sim import signals
from engine.ai.sim.arrays import softmax
from engine.ai.sim.batch import FOLD, RAISE, branched
from engine.signals import CATCH_CHANCE, Signal
from engine.training import run, teaching
from tests.training.players import dealt

SMALL = "--decisions", "16000", "--tables", "32"
VERSION_2 = Path(__file__).parents[1] / "fixtures" / "weights-v2.npz"


@pytest.fixture(scope="module")
def given(tmp_path_factory):
    """The shipped weights, as if they had met neither signals nor the later rules."""
    path, weights = tmp_path_factory.mktemp("given") / "given.npz", network.shipped()
    value = network.reading(weights.value, layout.INPUTS["value"], layout.VIEW)
    value = network.reading(value, layout.VIEW, layout.INPUTS["value"])
    met = network.load(VERSION_2).met
    network.save(weights._replace(signals_policy=[], value=value, met=met), path)
    return path


def teach(folder, path):
    call_command("train", folder, *SMALL, "--from", path)
    return network.load(folder / run.WEIGHTS)


@pytest.fixture(scope="module")
def taught(tmp_path_factory, given):
    return teach(tmp_path_factory.mktemp("taught"), given)


def told(signal):
    """Hands in which a seat must answer a call, and its partner has sent this signal."""
    hands = branched(dealt(500, 0, seats=4, signals="secret"), [RAISE])
    hands.signals[:, 1, 3] = signals.packed([signal])
    return hands, teaching.with_signals(hands, hands.actor)


def test_it_learns_to_fold_less_and_hope_for_more_when_its_partner_has_the_zap(taught):
    def folds_and_value(signal):
        hands, seen = told(signal)
        shares = softmax(network.forward(taught.signals_policy, seen), features.candidates(hands))
        return shares[:, FOLD].mean(), network.forward(taught.value, seen).mean()

    with_zap, with_nothing = folds_and_value(Signal.ZAP), folds_and_value(Signal.NOTHING)
    assert with_zap[0] < with_nothing[0] - 0.002
    assert with_zap[1] > with_nothing[1]


def test_only_the_rows_for_new_inputs_change_in_the_other_networks(given, taught):
    before = network.load(given)
    assert before.unmet
    assert not taught.unmet
    for name in "policy", "counter", "opponent_model", "value", "heads_up_policy":
        (old, *old_rest), (new, *new_rest) = getattr(before, name), getattr(taught, name)
        np.testing.assert_equal([old[1], *old_rest], [new[1], *new_rest])
        places = layout.rows(layout.INPUTS[name])
        changed = {block for block, at in places.items() if (old[0][at] != new[0][at]).any()}
        assert changed <= {*before.unmet, *layout.SIGNALS}, name
    assert (before.heads_up_policy[0][0] != taught.heads_up_policy[0][0]).any()


def test_an_interrupted_run_resumes_to_the_same_weights(given, taught, tmp_path, monkeypatch):
    update = teaching.update

    def interrupted(recipe, school, is_new):
        if school.updates == 2:
            raise KeyboardInterrupt
        return update(recipe, school, is_new)

    monkeypatch.setattr(teaching, "update", interrupted)
    with pytest.raises(KeyboardInterrupt):
        teach(tmp_path, given)
    monkeypatch.undo()
    with pytest.raises(CommandError, match="other settings"):
        teach(tmp_path, VERSION_2)
    np.testing.assert_equal(list(teach(tmp_path, given)), list(taught))


@pytest.mark.parametrize(("kind", "caught"), [("secret", 0), ("risky", CATCH_CHANCE)])
def test_partners_see_every_signal_and_opponents_those_that_they_catch(kind, caught):
    hands = dealt(3000, 0, seats=4, signals=kind)
    sent = np.full(hands.held.shape, signals.packed([Signal.ZAP]), dtype=np.uint8)
    seen = (teaching.signalled(hands, sent, np.random.default_rng(0)).signals > 0).mean(axis=0)
    expected = np.pad(np.tile([[1, caught], [caught, 1]], (2, 2)), (0, 2))
    np.testing.assert_allclose(seen, expected, atol=0.02)


def test_with_signals_off_none_is_sent_and_their_inputs_are_zero():
    hands = dealt(100, 0, seats=4)
    hands = teaching.signalled(hands, signals.TRUE[hands.held], np.random.default_rng(0))
    assert not signal_features.seen_by(hands, hands.actor).any()
