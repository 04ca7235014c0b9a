"""The commands at a usual size and at ten times that, and the pages that have no size."""

import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from engine.rules import Rules
from tests.benchmarks.load import serving
from tests.review.samples import play_match, records
from tests.serving.wire import fetch
from tests.support.server import TRUCO

PAGES = {"home": "/", "table": "/play/", "rules": "/rules/", "stats": "/stats/"}
HANDS = 1000
REVIEWED_HANDS = 12


def measure(quick):
    figures = {}
    lines = []
    while len(lines) < HANDS:
        lines += records(play_match(Rules(seats=4), Random(len(lines)))).splitlines(keepends=True)
    with TemporaryDirectory() as folder:

        def replay(times):
            path = Path(folder) / f"{times}.jsonl"
            path.write_text("".join(lines[:HANDS]) * times)
            return "replay", str(path)

        def review(times):
            path = Path(folder) / "review.jsonl"
            path.write_text("".join(lines[: REVIEWED_HANDS * times]))
            return "review", str(path), "--seat", "0", "--json"

        def arena(times):
            return "arena", "medium", "easy", "-n", str((10 if quick else 50) * times)

        for command in (replay, review, arena):
            usual, larger = (seconds_for(*command(times)) for times in (1, 10))
            name = "review_command" if command is review else command.__name__
            figures |= {f"{name}_s": usual, f"{name}_10x_ratio": larger / usual}
    with serving() as server:
        for name, path in PAGES.items():
            figures[f"{name}_page_ms"] = median(page_ms(server, path) for _ in range(21))
    return figures


def seconds_for(*arguments):
    began = time.perf_counter()
    subprocess.run([*TRUCO, *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def page_ms(server, path):
    began = time.perf_counter()
    assert fetch(server, path).status == 200
    return 1000 * (time.perf_counter() - began)
