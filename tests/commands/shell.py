import subprocess
import sys
from pathlib import Path

TRUCO = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


def truco(*arguments, stdin=""):
    return subprocess.run(
        [*TRUCO, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=120
    )
