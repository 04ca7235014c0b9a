import sys
from contextlib import closing
from random import Random

import pytest

from engine.arena.program import ArenaError, Program
from engine.view import view
from tests.support.hands import play

SEEN = view(play("3c 4d 5d | Kc 7h 5s"), 0)


def program(code, timeout=20):
    return closing(Program(f'"{sys.executable}" -c "{code}"', timeout))


def test_a_program_answers_and_is_ended_by_closing_its_input():
    code = "import sys, json; [print(json.loads(x)['legal'][1], flush=True) for x in sys.stdin]"
    with program(code) as player:
        assert [str(player.choose(SEEN, Random())) for _ in range(2)] == ["4d", "4d"]
    assert player.process.returncode == 0


@pytest.mark.parametrize(
    ("code", "timeout", "cause"),
    [
        ("raise SystemExit(3)", 20, "exited with status 3"),
        ("input(); print('Kc')", 20, "answered 'Kc', which is not one of: 3c, 4d, 5d, raise"),
        ("input(); print('x' * 10**7)", 20, "answered 'x{40}', which"),
        ("input(); input()", 0.2, "gave no answer in 0.2 s"),
    ],
)
def test_a_dead_illegal_or_slow_program_is_named_and_ended(code, timeout, cause):
    with program(code, timeout) as player, pytest.raises(ArenaError, match=cause) as caught:
        player.choose(SEEN, Random())
    assert code[:7] in str(caught.value)
    assert player.process.poll() is not None


@pytest.mark.parametrize("command", ["./no-such-bot", "'unclosed"])
def test_a_program_that_cannot_start_is_named(command):
    with pytest.raises(ArenaError, match="could not be started"):
        Program(command, 1)
