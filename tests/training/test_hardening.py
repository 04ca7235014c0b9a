import numpy as np
import pytest
from django.core.management import CommandError, call_command

from engine.ai.master import features, network
from engine.ai.sim.arrays import softmax
from engine.ai.sim.batch import ACTIONS, FOLD, RAISE, branched
from engine.training import hardening, run
from tests.training.players import dealt

SMALL = "--decisions", "15000", "--tables", "16"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A policy that folds far too much, and a response that calls far more."""
    folder, weights = tmp_path_factory.mktemp("given"), network.shipped()
    *hidden, (weight, bias) = weights.policy
    for name, action in ("timid.npz", FOLD), ("bully.npz", RAISE):
        bent = [*hidden, (weight, bias + 5 * np.eye(ACTIONS, dtype=np.float32)[action])]
        network.save(weights._replace(policy=bent, heads_up_policy=[]), folder / name)
    return folder / "timid.npz", folder / "bully.npz"


def harden(folder, files):
    call_command("train", folder, *SMALL, "--harden", *files)
    return network.load(folder / run.WEIGHTS)


@pytest.fixture(scope="module")
def hardened(tmp_path_factory, files):
    return harden(tmp_path_factory.mktemp("hardened"), files)


def fold_rate(weights):
    called = branched(branched(dealt(500, 0), [0]), [RAISE])
    logits = network.forward(weights.policy_for(2), features.seen_by(called, called.actor))
    return softmax(logits, features.candidates(called))[:, FOLD].mean()


def test_a_timid_policy_learns_to_fold_less(files, hardened):
    assert fold_rate(hardened) < fold_rate(network.load(files[0])) - 0.02


def test_nothing_changes_for_other_tables(files, hardened):
    np.testing.assert_equal(
        list(hardened._replace(heads_up_policy=[])), list(network.load(files[0]))
    )


def test_an_interrupted_run_resumes_to_the_same_weights(files, hardened, tmp_path, monkeypatch):
    update = hardening.update

    def interrupted(recipe, defender, response):
        if defender.updates == 5:
            raise KeyboardInterrupt
        return update(recipe, defender, response)

    monkeypatch.setattr(hardening, "update", interrupted)
    with pytest.raises(KeyboardInterrupt):
        harden(tmp_path, files)
    monkeypatch.undo()
    with pytest.raises(CommandError, match="other settings"):
        harden(tmp_path, (files[0], tmp_path / run.WEIGHTS))
    np.testing.assert_equal(harden(tmp_path, files).heads_up_policy, hardened.heads_up_policy)
