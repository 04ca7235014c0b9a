from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.core.management.base import CommandError

from engine.ai.master import network
from engine.training.recipe import FEWEST_TABLES, TEACHING_DECISIONS, Recipe
from truco.management.tool import Tool, whole


class Command(Tool):
    help = "Train Master's networks. The same command goes on from its checkpoint."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, usual = parser.add_argument, Recipe()
        tables, seed = whole(FEWEST_TABLES), whole(0, 2**31 - 1)
        add("folder", type=Path, help="for the checkpoint and the weights, master.npz")
        lengths = f"default: {usual.decisions}, or {TEACHING_DECISIONS} with --from"
        add("--decisions", type=whole(1), help=lengths)
        add("--tables", type=tables, default=usual.tables, help="at once (default: %(default)s)")
        add("--seed", type=seed, default=usual.seed, help="default: %(default)s")
        add = parser.add_mutually_exclusive_group().add_argument
        add(
            "--from",
            type=Path,
            metavar="WEIGHTS",
            help="teach these weights signals, and any rules that they never met",
        )
        add("--against", type=Path, metavar="WEIGHTS", help="train a best response to this policy")
        add(
            "--harden",
            type=Path,
            nargs=2,
            metavar=("WEIGHTS", "RESPONSE"),
            help="harden this policy for play one on one, given a best response to it",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not (find_spec("jax") and find_spec("optax")):
            raise CommandError("training needs its extra: uv run --extra train truco train ...")
        from engine.training.run import WEIGHTS, harden, teach, train

        folder, against = options["folder"], options["against"]
        length = TEACHING_DECISIONS if options["from"] else Recipe().decisions
        recipe = Recipe(
            options["decisions"] or length, options["tables"], options["seed"], bool(against)
        )
        try:
            if options["from"]:
                teach(recipe, folder, network.load(options["from"]))
            elif options["harden"]:
                harden(recipe, folder, *map(network.load, options["harden"]))
            else:
                won, played = train(recipe, folder, network.load(against) if against else None)
                if played:
                    others = against or "the sparring partners"
                    share = f"{won / played:.1%}"
                    self.stdout.write(f"Won {share} of the last {played} matches with {others}.")
        except BadZipFile:
            raise CommandError("the weights or the checkpoint are not a whole .npz file") from None
        except (OSError, ValueError) as error:
            raise CommandError(error) from None
        self.stdout.write(f"The weights are in {folder / WEIGHTS}.")
