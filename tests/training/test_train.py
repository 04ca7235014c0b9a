import re

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from engine.ai.master import network
from engine.training import learner, run
from engine.training.recipe import Recipe

SMALL = "--decisions", "1500", "--tables", "16"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    call_command("train", folder, *SMALL)
    return folder


@pytest.fixture(scope="module")
def untrained(tmp_path_factory):
    path = tmp_path_factory.mktemp("untrained") / run.WEIGHTS
    network.save(learner.untrained(Recipe(tables=16), None)[0].weights, path)
    return path


def test_training_from_nothing_gives_weights_like_those_shipped(trained, untrained):
    first, last = network.load(untrained), network.load(trained / run.WEIGHTS)
    for before, after, shipped in zip(first[:4], last[:4], network.shipped()[:4], strict=True):
        assert [weight.shape for weight, _ in after] == [weight.shape for weight, _ in shipped]
        assert np.isfinite(after[0][0]).all()
        assert (after[0][0] != before[0][0]).any()
    assert last.policy_for(2) is last.policy
    assert not last.unmet


def test_an_interrupted_run_resumes_to_the_same_weights(trained, tmp_path, monkeypatch):
    update, numbers = run.update, []

    def interrupted_once(recipe, target, learner, at):
        numbers.append(int(learner.updates))
        if len(numbers) == 3:
            raise KeyboardInterrupt
        return update(recipe, target, learner, at)

    monkeypatch.setattr(run, "update", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        call_command("train", tmp_path, *SMALL)
    call_command("train", tmp_path, *SMALL)
    assert numbers == [0, 1, 2, 2, 3, 4, 5]
    resumed, whole = (network.load(each / run.WEIGHTS) for each in (tmp_path, trained))
    np.testing.assert_equal(list(resumed), list(whole))


def test_a_checkpoint_of_other_settings_is_kept_and_refused(trained):
    before = (trained / run.CHECKPOINT).read_bytes()
    with pytest.raises(CommandError, match="other settings"):
        call_command("train", trained, *SMALL, "--seed", "1")
    assert (trained / run.CHECKPOINT).read_bytes() == before


def test_a_checkpoint_of_another_version_is_kept_and_refused(trained, tmp_path):
    with np.load(trained / run.CHECKPOINT) as arrays:
        np.savez(tmp_path / run.CHECKPOINT, **{**arrays, "arr_0": arrays["arr_0"][:-3]})
    with pytest.raises(CommandError, match="another version"):
        call_command("train", tmp_path, *SMALL)
    assert [each.name for each in tmp_path.iterdir()] == [run.CHECKPOINT]


def test_a_best_response_soon_beats_an_untrained_policy(untrained, tmp_path, capsys):
    against = "--against", untrained
    call_command("train", tmp_path, "--decisions", "50000", "--tables", "64", *against)
    assert float(re.search(r"Won ([\d.]+)%", capsys.readouterr().out)[1]) > 60


def test_a_file_that_holds_no_weights_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("truco")
    with pytest.raises(CommandError, match="not a whole"):
        call_command("train", tmp_path, "--against", tmp_path / "notes.txt")
