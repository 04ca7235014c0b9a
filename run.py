#!/usr/bin/env python3
"""Install Truco in this folder and start it, with nothing but Python.

python3 run.py [ARGUMENTS]         what `uv run truco [ARGUMENTS]` does
python3 run.py test [ARGUMENTS]    run the tests
python3 run.py uv [ARGUMENTS]      run uv itself
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
UV_FOLDER = ROOT / ".uv"
NO_UV = (
    "Couldn't get uv. Check the connection, or install it yourself and run this again:\n"
    "Não deu para baixar o uv. Confira a internet, ou instale-o e rode isto de novo:\n"
    "https://docs.astral.sh/uv/getting-started/installation/"
)


def main(arguments: list[str]) -> None:
    uv = get_uv()
    if arguments[:1] == ["uv"]:
        become([uv, *arguments[1:]])
    elif arguments[:1] == ["test"]:
        os.chdir(ROOT)
        run = [uv, "run", "--extra", "train"]
        subprocess.run([*run, "python", "-m", "tests.support.programs"], check=True)
        become([*run, "pytest", "--numprocesses=auto", *arguments[1:]])
    else:
        become([uv, "run", "--project", str(ROOT), "--no-dev", "truco", *arguments])


def get_uv() -> str:
    """A missing uv goes into .uv/, which needs no root and leaves the system's Python alone."""
    folders = [os.environ.get("PATH", ""), str(UV_FOLDER / "bin"), str(UV_FOLDER / "Scripts")]
    path = os.pathsep.join(folders)
    if not shutil.which("uv", path=path):
        print("Getting uv... / Baixando o uv...", file=sys.stderr)
        install = ["install", "-qq", "--only-binary=:all:"]
        try:
            with tempfile.TemporaryDirectory() as scratch:
                target = ["--upgrade", "--target", str(UV_FOLDER), "uv"]
                subprocess.run([*get_pip(Path(scratch)), *install, *target], check=True)
        except (OSError, subprocess.CalledProcessError):
            sys.exit(NO_UV)
    return shutil.which("uv", path=path) or sys.exit(NO_UV)


def get_pip(scratch: Path) -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if find_spec("ensurepip"):
        venv.create(scratch, with_pip=True, symlinks=os.name != "nt")
        return [str(scratch / ("Scripts" if os.name == "nt" else "bin") / "python"), "-m", "pip"]
    # Debian and Ubuntu ship Python with neither. Any user may fetch their pip and run it in place.
    subprocess.run(["apt-get", "download", "-qq", "python3-pip-whl"], cwd=scratch, check=True)
    subprocess.run(["dpkg-deb", "--extract", next(scratch.glob("*.deb")), scratch], check=True)
    return [sys.executable, str(next(scratch.rglob("pip-*.whl")) / "pip")]


def become(command: list[str]) -> None:
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows can't replace a process. The child gets Ctrl-C too, and decides when to end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
