"""The entry point behind both `truco` and `manage.py`."""

import os
import sys


def main() -> None:
    """With no subcommand, serve the game."""
    # Imported here, since every worker process imports this module again as it starts.
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    execute_from_command_line(["truco", *arguments])
