import json
import sys

import pytest

from tests.commands.shell import TRUCO, truco


def test_the_table_shows_both_sides():
    run = truco("arena", "easy", "random", "-n", 40, "--seed", 1, "--jobs", 2)
    title, _, a, b = run.stdout.splitlines()
    assert title.startswith("Paulista, 2 seats: 40 matches, seed 1")
    assert (a.split()[0], b.split()[0]) == ("easy", "random")
    assert int(a.split()[1]) + int(b.split()[1]) == 40


def test_a_program_plays_beside_a_level_under_house_rules():
    bot = 'cmd:"{}" "{}" bot --level easy'.format(*TRUCO)
    options = (
        "--variant mineiro --seats 4 --ladder 2,4,6,10,12 --no-covered --all-tied dealer"
        " --tie-lead leader --deck clean --iron open --matches 19 --jobs 1 --json"
    )
    report = json.loads(truco("arena", f"easy+{bot}", "random", *options.split()).stdout)
    assert report["rules"] == {
        "variant": "mineiro",
        "seats": 4,
        "ladder": [2, 4, 6, 10, 12],
        "covered": False,
        "all_tied": "dealer",
        "tie_lead": "leader",
        "deck": "clean",
        "iron": "open",
    }
    assert report["a"]["wins"] + report["b"]["wins"] == report["matches"] == 20
    assert report["a"]["interval"][0] <= report["a"]["share"] <= report["a"]["interval"][1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["expert"], "unknown player 'expert'"),
        (["easy", "--ladder", "1,2"], "the ladder must be"),
        ([f'cmd:"{sys.executable}" -c pass', "--jobs", 2], "-c pass' exited with status 0"),
    ],
)
def test_a_run_that_cannot_go_on_is_a_one_line_error(arguments, cause):
    run = truco("arena", "random", *arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert cause in run.stderr
