"""Measure Truco on this machine, over loopback. docs/performance.md gives the method."""

import argparse
import json
import os
import sys
from importlib import import_module

import django

PARTS = ("start", "phone", "tables", "push_cost", "crowd", "groups", "commands", "review", "ai")
# These run only when named, since they need the `train` extra.
EXTRA_PARTS = ("training",)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    known = PARTS + EXTRA_PARTS
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(known)}")
    parser.add_argument("--full", action="store_true", help="measure for longer, in finer steps")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(known):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    django.setup()
    figures = {}
    for part in options.parts or PARTS:
        found = import_module(f"tests.benchmarks.{part}").measure(not options.full)
        for key, value in found.items():
            figures[key] = round(value, 3) if isinstance(value, float) else value
            print(f"{key:32} {figures[key]}", file=sys.stderr if options.json else None, flush=True)
    if options.json:
        print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
