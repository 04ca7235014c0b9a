import json
from pathlib import Path

from engine.records import record
from tests.commands.shell import truco
from tests.review.samples import records
from tests.support.hands import play
from truco.management.commands import review
from truco.review.analysis import review_hand
from truco.review.labels import labelled

PROFILE = Path(__file__).parents[1] / "fixtures" / "profile-v1.json"
THROWN_AWAY = play("3c 4d 5d | Jc Jh 5s", "raise fold")
UNFINISHED = play("3c 4d 5d | Kc 7h 5s", "3c 5s")


def results(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_json_has_the_browsers_verdict_on_each_decision_of_each_seat_that_can_be_judged():
    text = records([THROWN_AWAY]) + "\n" + records([UNFINISHED], seat=1)
    run = truco("review", "-", "--json", stdin=text)
    found = results(run)
    assert [(each["hand"], each["action"], each["seat"]) for each in found] == [
        (0, 0, 0),
        (0, 1, 1),
        (1, 1, 1),
    ]
    (decision,) = review_hand(THROWN_AWAY, 1).decisions
    assert found[1] == {
        "hand": 0,
        "action": 1,
        "seat": 1,
        "played": "fold",
        "best": str(decision.advice.best.action),
        "cost": round(decision.played.cost, 3),
    }
    assert run.returncode == 0


def test_errors_are_those_of_replay_and_the_other_lines_are_still_reviewed():
    illegal = records([UNFINISHED]).replace('[1,"5s"]', '[0,"4d"]')
    bad = "{oops\n" + illegal
    text = bad + records([UNFINISHED], seat=1) + records([UNFINISHED])
    run = truco("review", "-", "--seat", 0, "--json", stdin=text)
    *errors, hidden, decision = results(run)
    assert errors == results(truco("replay", "-", "--json", stdin=bad))
    assert hidden == {"error": "line 3: the record has only what seat 1 saw"}
    assert (decision["hand"], decision["seat"], run.returncode) == (3, 0, 1)


def test_in_words_a_file_is_reviewed_for_its_owner():
    run = truco("review", "-", stdin=labelled(record(THROWN_AWAY), 1, ["Ana", "Bia"]))
    assert run.stdout.count("Review of seat") == run.stdout.count("Review of seat 1 (Bia)") == 1
    assert "fold: Blunder -" in run.stdout
    assert "can't be lost" in run.stdout


def test_a_profile_is_not_taken_for_a_match():
    run = truco("review", PROFILE)
    assert "this is a profile, not a match" in run.stdout
    assert run.returncode == 1


def test_other_processes_take_over_a_long_file_and_keep_its_order(monkeypatch):
    monkeypatch.setattr(review, "SECONDS_ALONE", -1)
    assert list(review._on_every_core(abs, iter(range(0, -9, -1)))) == list(range(9))
