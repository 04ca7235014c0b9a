"""The fixtures were written by the release that had version 2 of the features."""

import json
import subprocess
import sys
from pathlib import Path

import msgspec
import numpy as np
import pytest

from engine.ai.habits.counts import Habits
from engine.ai.master import features, habit_features, layout, network, odds
from engine.ai.sim.position import Position
from engine.hand import waiting_on
from engine.view import view
from tests.support.hands import play

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_2 = FIXTURES / "weights-v2.npz"
CASES = list(map(json.loads, (FIXTURES / "inputs-v2.jsonl").read_text().splitlines()))
PAIRS = "4c 2d 6s | 3h Ks Qd | As 5h Jc | 7d Kd 2s", "2d raise raise"


def row(*given, **options):
    hand = play(*given, **{k: tuple(v) if isinstance(v, list) else v for k, v in options.items()})
    return Position(view(hand, waiting_on(hand)[0])).now


def inputs(now):
    counts = np.arange(len(Habits().counts), dtype=np.float32) * 7 % 23
    reading = habit_features.read(counts[None])
    seen = features.seen_by(now, now.actor)
    return seen, reading.full(now, 1 - now.side), reading.brief(now, now.side)


def outputs(weights, now):
    seen, habits, partners = inputs(now)
    read = {
        "policy": (seen, partners),
        "counter": (seen, habits, partners),
        "opponent_model": (seen, habits),
        "value": (seen,),
        "heads_up_policy": (seen,),
    }
    return {
        name: network.forward(getattr(weights, name), np.hstack(each))[0]
        for name, each in read.items()
    }


@pytest.mark.parametrize("case", CASES)
def test_the_inputs_mean_what_they_meant(case):
    seen, habits, partners = inputs(row(**case["hand"]))
    places = layout.rows(layout.VIEW)
    old = [place for name in layout.VERSION_2.networks["value"] for place in places[name]]
    np.testing.assert_allclose(seen[0, old], case["view"], atol=1e-4)
    assert not np.delete(seen[0], old).any()
    np.testing.assert_allclose(habits[0], case["habits"], atol=1e-4)
    np.testing.assert_allclose(partners[0], case["partners"], atol=1e-4)


@pytest.mark.parametrize("case", CASES)
def test_weights_of_version_2_play_as_they_did(case, tmp_path):
    network.save(network.load(VERSION_2), tmp_path / "again.npz")
    for path in VERSION_2, tmp_path / "again.npz":
        found = outputs(network.load(path), row(**case["hand"]))
        for name, expected in case["outputs"].items():
            np.testing.assert_allclose(found[name], expected, atol=2e-3)


@pytest.mark.parametrize(
    ("new", "nearest"),
    [
        ({"ladder": (2, 4, 8, 10, 12)}, {"ladder": (2, 4, 6, 10, 12)}),
        ({"all_tied": "mao"}, {}),
        ({"after_tie": "highest"}, {}),
        ({"calls": "anytime", "signals": "risky"}, {}),
    ],
)
def test_a_rule_that_the_weights_never_met_is_played_as_the_nearest(new, nearest):
    weights, rows = network.load(VERSION_2), (row(*PAIRS, **new), row(*PAIRS, **nearest))
    first, second = (outputs(weights, each) for each in rows)
    for name in first:
        np.testing.assert_allclose(first[name], second[name], atol=1e-5)
    first, second = (odds.before(weights.odds, now.rules, now.score, now.side) for now in rows)
    assert first == second


def test_a_file_remembers_which_rules_its_weights_never_met(tmp_path):
    weights = network.load(VERSION_2)
    assert {"ladder=(2, 4, 8, 10, 12)", "all_tied=mao", "after_tie=highest"} <= set(weights.unmet)
    network.save(weights, tmp_path / "again.npz")
    assert network.load(tmp_path / "again.npz").unmet == weights.unmet


ONE_MORE_LADDER = """
from engine import rules
rules.LADDERS = rules.OPTIONS["ladder"] = (*rules.LADDERS, (1, 3, 6, 10, 12))
from tests.ai.test_weights import *
for ladder in (), rules.LADDERS[-1]:
    print(outputs(network.shipped(), row(*PAIRS, ladder=ladder))["policy"].tolist())
print(outputs(network.shipped(), row("3c 4d Js | Kc 7h 5s"))["heads_up_policy"].tolist())
"""


def test_one_more_ladder_changes_nothing_else():
    command = [sys.executable, "-c", ONE_MORE_LADDER]
    printed = subprocess.check_output(command, cwd=FIXTURES.parents[1], text=True)
    pairs = outputs(network.shipped(), row(*PAIRS))["policy"]
    alone = outputs(network.shipped(), row("3c 4d Js | Kc 7h 5s"))["heads_up_policy"]
    found = list(map(json.loads, printed.splitlines()))
    np.testing.assert_allclose(found, [pairs, pairs, alone], atol=1e-4)


def test_the_shipped_weights_are_small_and_survive_saving(tmp_path):
    assert network.SHIPPED.stat().st_size <= 2_500_000
    network.save(network.shipped(), tmp_path / "copy.npz")
    np.testing.assert_equal(list(network.load(tmp_path / "copy.npz")), list(network.shipped()))


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda blocks: blocks.update(held=41, shown=43), "no block of 41 named 'held'"),
        (lambda blocks: blocks.update(envido=blocks.pop("top")), "named 'envido'"),
        (lambda blocks: blocks.pop("top"), "does not fit its layout"),
    ],
)
def test_weights_for_other_inputs_are_refused(tmp_path, change, told):
    path = tmp_path / "other.npz"
    network.save(network.load(VERSION_2), path)
    with np.load(path) as file:
        arrays = dict(file)
    held = msgspec.json.decode(arrays["layout"].item())
    change(held["networks"]["counter"])
    np.savez(path, **arrays | {"layout": msgspec.json.encode(held)})
    with pytest.raises(ValueError, match=told):
        network.load(path)


@pytest.mark.parametrize("arrays", [{"version": 1}, {"version": 2}, {"layout": 3}, {}])
def test_other_archives_are_refused(tmp_path, arrays):
    np.savez(tmp_path / "other.npz", **arrays)
    with pytest.raises(ValueError, match=r"other\.npz"):
        network.load(tmp_path / "other.npz")
