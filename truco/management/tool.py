import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable

from django.core.management.base import BaseCommand


def whole(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argument type."""

    def number(text: str) -> int:
        if int(text) < least or (most is not None and int(text) > most):
            span = f"{least} or more" if most is None else f"from {least} to {most}"
            raise ArgumentTypeError(f"must be {span}")
        return int(text)

    return number


class Tool(BaseCommand):
    """A command for the shell: no system checks, and a quiet end on Ctrl+C or a closed pipe."""

    requires_system_checks = ()
    suppressed_base_arguments = frozenset(  # type: ignore[assignment]
        ["--version", "--verbosity", "--settings", "--pythonpath", "--no-color", "--force-color"]
    )

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
            sys.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(130)
        except BrokenPipeError:
            # Python flushes once more on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
