"""Installed away from the checkout, it is the same game. These tests fetch packages."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.serving.wire import fetch
from tests.support.bots import leave, play, solo_table, table_env

ROOT = Path(__file__).parents[2]
UV = os.environ.get("UV", "uv")
GIT = ["git", "-c", "user.name=Tests", "-c", "user.email=tests@truco.test"]
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
PATHS = ["/", "/play/", "/rules/", "/stats/", "/static/icons/icon.svg", "/nowhere"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What a clone would hold if the working tree were committed."""
    folder = tmp_path_factory.mktemp("clone")
    made = shutil.ignore_patterns(".*", "__pycache__", "*.mo", "uv.lock")
    shutil.copytree(ROOT, folder, ignore=made, dirs_exist_ok=True)
    shutil.copy(ROOT / ".gitignore", folder)
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        run(*GIT, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(UV, "venv", "--python", sys.executable, folder)
    return folder


async def play_master(server):
    bots = await solo_table(server, level="master")
    await play(bots, Random(0), 5)
    await leave(bots)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_copy_serves_the_same_game(source, clone, environment, server, start_server):
    if source == "wheel":
        run(UV, "build", cwd=clone)
    package = next(clone.glob("dist/*.whl")) if source == "wheel" else f"git+{clone.as_uri()}"
    run(UV, "pip", "install", "--python", environment, "--reinstall-package=truco", package)

    installed = start_server(command=[environment / PROGRAMS / "truco"], env=table_env(speed=100))
    portuguese = {"Accept-Language": "pt-BR"}
    for path in PATHS:
        assert fetch(installed, path, portuguese).text == fetch(server, path, portuguese).text
    assert "Aprender" in fetch(installed, "/", portuguese).text
    asyncio.run(play_master(installed))
    # A Master that couldn't load its weights would be logged, and replaced by plain moves.
    assert not installed.log


def test_start_script_gets_uv_when_there_is_neither_uv_nor_pip(tmp_path):
    script = shutil.copy(ROOT / "run.py", tmp_path)
    printed = run(
        sys.executable, script, "uv", "--version", env=os.environ | {"PATH": str(tmp_path)}
    )
    assert printed.startswith("uv ")
    assert list(tmp_path.glob(".uv/*/uv*"))
