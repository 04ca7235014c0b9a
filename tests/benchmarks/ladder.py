"""Measure win rates into engine/ai/ladder.json, their one source, and redraw the docs' table."""

import argparse
import re
from functools import partial
from pathlib import Path
from random import SystemRandom

import msgspec
from threadpoolctl import threadpool_limits

from engine.arena.duel import PROGRAM, Duel, play_pairs
from engine.arena.intervals import side_result
from engine.arena.players import BUILT_IN
from engine.rules import Rules
from tests.support.rote import ANSWERS, MOMENTS, Rote

ROOT = Path(__file__).parents[2]
RESULTS = ROOT / "engine" / "ai" / "ladder.json"
PAGE = ROOT / "docs" / "computer-players.md"
GAMES = {
    "p2": ("paulista", 2, "Paulista, one on one"),
    "m2": ("mineiro", 2, "Mineiro, one on one"),
    "p4": ("paulista", 4, "Paulista, pairs"),
    "m4": ("mineiro", 4, "Mineiro, pairs"),
    "p6": ("paulista", 6, "Paulista, trios"),
    "m6": ("mineiro", 6, "Mineiro, trios"),
}
# The rules beyond the variant's own.
SETTINGS = {
    "": {},
    "secret signals": {"signals": "secret"},
    "risky signals": {"signals": "risky"},
    "secret signals, opponents silent": {"signals": "secret"},
    "risky signals, opponents silent": {"signals": "risky"},
    "house rules": {"deck": "clean", "all_tied": "mao", "after_tie": "highest", "iron": "open"},
    "miniTruco's rules": {"tie_lead": "leader"},
}
ROTE = {f"{at}/{answer}": partial(Rote, at, answer) for at in MOMENTS for answer in ANSWERS}
TABLE = re.compile(r"^\| Side \| Over \|.*?\n\n", re.M | re.S)


def measured(level, over, game, setting, matches, program):
    variant, seats, _ = GAMES[game]
    ladder = (2, 4, 6, 10, 12) if (setting, variant) == ("miniTruco's rules", "mineiro") else ()
    rules = Rules(variant, seats, ladder, **SETTINGS[setting])
    seed, silent = SystemRandom().getrandbits(32), "b" if setting.endswith("silent") else None
    duel = Duel(level, PROGRAM + program if program else over, rules, seed, silent=silent)
    result = side_result(level, 0, list(play_pairs(duel, range(matches // 2))))
    share, low, high = (round(each, 4) for each in (result.share, *result.interval))
    row = {"level": level, "over": over, "setting": setting, "variant": variant, "seats": seats}
    return row | {"matches": matches, "seed": seed, "share": share, "low": low, "high": high}


def table(rows):
    """A line for each pairing and setting, in the file's order, and a column for each game."""
    lines = {}
    for row in rows:
        cell = "{share:.1%} ({low:.1%}–{high:.1%}), {matches:,}".format(**row)
        line = lines.setdefault((row["level"], row["over"], row["setting"]), {})
        line[row["variant"], row["seats"]] = re.sub(r"%(?=[–)])", "", cell)
    games = [game for game in GAMES.values() if any(game[:2] in line for line in lines.values())]
    cells = [
        ["Side", "Over", "With", *(title for _, _, title in games)],
        ["---"] * (3 + len(games)),
    ]
    for (level, over, setting), line in lines.items():
        cells.append([f"`{level}`", f"`{over}`", setting, *(line.get(g[:2], "") for g in games)])
    return "".join(f"| {' | '.join(each)} |\n" for each in cells) + "\n"


def saved():
    return msgspec.json.decode(RESULTS.read_bytes())


def save(rows):
    lines = (msgspec.json.format(msgspec.json.encode(row), indent=0).decode() for row in rows)
    RESULTS.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n", encoding="utf-8")
    PAGE.write_text(TABLE.sub(table(rows), PAGE.read_text(encoding="utf-8")), encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.ladder", description=__doc__)
    parser.add_argument("level", help="a side, as in truco arena")
    parser.add_argument(
        "over", help="another; a rote player, as MOMENT/ANSWER; or a program's name"
    )
    parser.add_argument("--games", nargs="+", choices=GAMES, default=list(GAMES)[:4])
    parser.add_argument("--setting", choices=SETTINGS, default="")
    parser.add_argument("--matches", type=lambda text: int(text) // 2 * 2, default=1000)
    parser.add_argument("--program", help="the command that runs an outside bot")
    options = parser.parse_args()
    BUILT_IN.update(ROTE)
    threadpool_limits(1)
    for game in options.games:
        new = measured(
            options.level, options.over, game, options.setting, options.matches, options.program
        )
        print(table([new]).splitlines()[2], game, flush=True)
        keys = "level", "over", "setting", "variant", "seats"
        save({tuple(map(row.get, keys)): row for row in [*saved(), new]}.values())


if __name__ == "__main__":
    main()
