import sys
from argparse import ArgumentParser
from random import Random
from typing import Any

from threadpoolctl import threadpool_limits

from engine.actions import MalformedError
from engine.ai.levels.level import Level
from engine.arena.players import Computer
from engine.arena.protocol import parse_message
from engine.recordfile import numbered_lines
from truco.management.tool import Tool


class Command(Tool):
    help = "Play one seat: read a JSON message a line, and answer each with an action."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", choices=[level.value for level in Level], default="master")
        parser.add_argument("--seed", type=int, help="makes its choices repeatable")

    def handle(self, *args: Any, level: str, seed: int | None, **options: Any) -> None:
        player, rng, failed = Computer(Level(level)), Random(seed), False
        view = None
        threadpool_limits(1)
        for number, line in numbered_lines(sys.stdin.buffer):
            try:
                view = parse_message(line, view)
            except MalformedError as error:
                self.stderr.write(f"line {number}: {error}")
                failed = True
                continue
            if view.legal:
                self.stdout.write(str(player.choose(view, rng)))
                self.stdout.flush()
            elif view.outcome and player.watches:
                player.watch(view)
        if failed:
            sys.exit(1)
