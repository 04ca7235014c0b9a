import pytest

from engine.ai.levels.level import Level
from engine.arena.protocol import format_message
from engine.view import view
from tests.commands.shell import truco
from tests.support.hands import play


def message(actions, seat):
    return format_message(view(play("3c 4d 5d | Kc 7h 5s", actions), seat)).decode()


@pytest.mark.parametrize("level", Level)
def test_the_bot_answers_each_question_and_not_the_end_of_a_hand(level):
    lines = message("", 0) + message("raise fold", 0) + message("raise", 1)
    run = truco("bot", "--level", level, stdin=lines)
    first, second = run.stdout.splitlines()
    assert first in {"3c", "4d", "5d", "raise"}
    assert second in {"accept", "fold", "raise"}
    assert (run.returncode, run.stderr) == (0, "")


def test_a_seed_repeats_the_answers():
    lines = message("", 0) * 40
    first, again = (truco("bot", "--level", "easy", "--seed", 0, stdin=lines) for _ in range(2))
    assert first.stdout == again.stdout
    assert len(set(first.stdout.split())) > 1


def test_a_bad_line_gets_a_one_line_error_and_the_bot_plays_on():
    run = truco("bot", "--level", "easy", stdin=f"{{oops\n{'x' * 200_000}\n{message('', 0)}")
    malformed, oversized = run.stderr.splitlines()
    assert malformed.startswith("line 1: JSON is malformed")
    assert oversized.startswith("line 2: longer than")
    assert (run.returncode, len(run.stdout.splitlines())) == (1, 1)
