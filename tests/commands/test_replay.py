import json
from pathlib import Path

from engine.records import format_record, record
from tests.commands.shell import truco
from tests.support.hands import play

FIXTURE = Path(__file__).parents[1] / "fixtures" / "hands-v1.jsonl"
LINE = format_record(record(play("3c 4d 5d | Kc 7h 5s", "3c raise accept Kc cover:4d 7h 5s 5d")))


def results(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


def with_actions(*actions):
    return json.dumps(json.loads(LINE) | {"actions": actions})


def test_records_of_the_first_format_always_open():
    kept = [json.loads(line) for line in FIXTURE.read_text().splitlines()]
    run = truco("replay", "--json", FIXTURE)
    assert results(run) == [each["result"] for each in kept]
    told = truco("replay", FIXTURE)
    assert told.stdout.count("Line ") == len(kept)
    assert run.returncode == told.returncode == 0


def test_each_line_gets_its_own_result_and_a_bad_one_fails_the_run():
    lines = [LINE, with_actions([0, "3c"], [0, "4d"]), "", "{oops", with_actions()]
    run = truco("replay", "--json", "-", stdin="\n".join(lines))
    scored, illegal, error, unfinished = results(run)
    assert (scored, unfinished) == ({"score_after": [3, 0]}, {"unfinished": True})
    assert illegal == {
        "illegal": 1,
        "reason": "seat 0's '4d' is refused: it is another seat's turn",
    }
    assert error["error"].startswith("line 4: JSON is malformed")
    assert (run.returncode, run.stderr) == (1, "")


def test_a_hand_is_told_in_words_from_a_file_saved_on_windows(tmp_path):
    path = tmp_path / "mão.jsonl"
    path.write_text(f"\n{LINE}\n", encoding="utf-8-sig", newline="\r\n")
    assert [line.strip() for line in truco("replay", path).stdout.strip().splitlines()] == [
        "Line 2: Paulista at 0-0, dealt by seat 1.",
        "Vira Qh. Manilhas: Jc Jh Js Jd.",
        "Seat 0 holds 3c 4d 5d.",
        "Seat 1 holds Kc 7h 5s.",
        "Seat 0 plays 3c.",
        "Seat 1 calls truco.",
        "Seat 0 accepts, to play for 3.",
        "Seat 1 plays Kc.",
        "First trick to seat 0.",
        "Seat 0 covers 4d.",
        "Seat 1 plays 7h.",
        "Second trick to seat 1.",
        "Seat 1 plays 5s.",
        "Seat 0 plays 5d.",
        "Third trick tied.",
        "Third trick tied, so the first decides: side 0 scores 3. Score 3-0.",
    ]


def test_a_file_in_another_encoding_is_told_to_be_utf_8(tmp_path):
    path = tmp_path / "hands.jsonl"
    path.write_text(LINE, encoding="utf-16")
    run = truco("replay", path)
    assert run.returncode == 1
    assert run.stdout.startswith("Error on line 1")
    assert "UTF-8" in run.stdout


def test_a_missing_file_is_a_one_line_error(tmp_path):
    run = truco("replay", tmp_path / "gone.jsonl")
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert "gone.jsonl" in run.stderr
