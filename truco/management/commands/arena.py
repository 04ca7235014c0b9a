import os
import secrets
import time
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

import msgspec
from django.core.management.base import CommandError
from tqdm import tqdm

from engine.arena.duel import Duel, lineup
from engine.arena.intervals import SideResult, side_result
from engine.arena.players import BUILT_IN
from engine.arena.program import ArenaError
from engine.arena.workers import run
from engine.rules import LADDERS, OPTIONS, Rules, written
from truco.management.tool import Tool, whole


class Command(Tool):
    help = "Play two sides against each other, each sequence of deals twice with seats swapped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("a", metavar="A", help=f"{', '.join(BUILT_IN)}, or 'cmd:PROGRAM ARGS'")
        add("b", metavar="B", help="the same; join partners with +, as in master+easy")
        add("--matches", "-n", type=whole(1), default=1000, help="made even (default: 1000)")
        add("--seed", type=int, help="of deals and choices (default: a fresh one)")
        add("--jobs", "-j", type=whole(1), default=os.cpu_count() or 1, help="default: all cores")
        add("--timeout", type=seconds, default=30, help="for a program's answer (default: 30 s)")
        add("--silent", choices=["a", "b"], type=str.lower, help="the side that sends no signals")
        add("--json", action="store_true", help="print the results as one JSON object")
        add = parser.add_argument_group("rules (the first value is the default)").add_argument
        for key, values in OPTIONS.items():
            if key not in ("ladder", "covered"):
                add(f"--{key.replace('_', '-')}", type=type(values[0]), choices=values)
        ladders = " or ".join(",".join(map(str, each)) for each in LADDERS)
        add("--ladder", type=ladder, help=f"the variant's, or {ladders}")
        add("--covered", action=BooleanOptionalAction, help="whether cards may be covered")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = {key: options[key] for key in OPTIONS if options[key] is not None}
        seed = secrets.randbits(32) if options["seed"] is None else options["seed"]
        count, began = (options["matches"] + 1) // 2, time.perf_counter()
        try:
            rules, silent = Rules(**chosen), options["silent"]
            duel = Duel(options["a"], options["b"], rules, seed, options["timeout"], silent)
            if silent and not rules.has_signals:
                raise ArenaError("--silent needs --signals secret or risky, and --seats 4 or 6")
            for side in duel.a, duel.b:
                lineup(side, duel.rules)
        except (ArenaError, ValueError) as error:
            raise CommandError(error) from None
        try:
            games = run(duel, count, options["jobs"])
            pairs = list(tqdm(games, total=count, unit_scale=2, unit=" matches", disable=None))
        except ArenaError as error:
            raise CommandError(error) from None
        a, b = side_result(duel.a, 0, pairs), side_result(duel.b, 1, pairs)
        took = round(time.perf_counter() - began, 2)
        if options["json"]:
            about = {"rules": written(rules), "matches": 2 * count, "seed": seed, "seconds": took}
            report = about | {"jobs": min(count, options["jobs"]), "silent": silent, "a": a, "b": b}
            self.stdout.write(msgspec.json.encode(report).decode())
        else:
            game = f"{rules.variant.title()}, {rules.seats} seats"
            game += f", {rules.signals} signals" if rules.has_signals else ""
            game += f", side {silent.upper()} silent" if silent else ""
            self.stdout.write(f"{game}: {2 * count} matches, seed {seed}, {took:.1f} s")
            self.stdout.write(table(a, b))


def table(*sides: SideResult) -> str:
    width = max(len("Side"), *(len(side.player) for side in sides))
    rows = [f"{'Side':{width}}    Wins   Share    95% interval   Conceded   95% interval"]
    for side in sides:
        share = "{:.1%} to {:.1%}".format(*side.interval)
        conceded = "{:.2f} to {:.2f}".format(*side.conceded_interval)
        figures = f"{side.wins:8}{side.share:8.1%}{share:>16}{side.conceded:11.2f}{conceded:>15}"
        rows.append(f"{side.player:{width}}{figures}")
    return "\n".join(rows)


def seconds(text: str) -> float:
    if not 0 < float(text) <= 86_400:
        raise ArgumentTypeError("must be above 0, and at most a day")
    return float(text)


def ladder(text: str) -> tuple[int, ...]:
    return tuple(int(value) for value in text.strip("[]").split(","))
