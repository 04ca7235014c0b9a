"""The entry point behind both `truco` and `manage.py`."""

import os
import sys
from pathlib import Path


def main() -> None:
    """With no subcommand, serve the game."""
    # Imported here, since every worker process imports this module again as it starts.
    from django.core import management

    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "serve")
    if arguments[0] in management.find_commands(str(Path(__file__).with_name("management"))):
        # Ours need no `django.setup()` first, and start sooner without it.
        management.load_command_class("truco", arguments[0]).run_from_argv(["truco", *arguments])
    else:
        management.execute_from_command_line(["truco", *arguments])
