"""What a host installs: tested versions, and no compiler. These tests ask the package registry."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

UV = os.environ.get("UV", "uv")
ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
HELD = PROJECT["tool"]["uv"]["constraint-dependencies"] + PROJECT["project"]["dependencies"]
PYTHON = (ROOT / ".python-version").read_text().strip()
PLATFORMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Intel Mac": "x86_64-apple-darwin",
    "Apple silicon": "aarch64-apple-darwin",
    "64-bit Raspberry Pi OS 11": "aarch64-manylinux_2_31",
    "Linux": "x86_64-manylinux_2_28",
}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_package_is_pinned_and_has_a_wheel(platform):
    command = [UV, "pip", "compile", "pyproject.toml", "--only-binary=:all:"]
    target = ["--python-platform", PLATFORMS[platform], "--python-version", PYTHON]
    done = subprocess.run(
        [*command, *target, "--no-header", "--no-annotate", "--no-python-downloads"],
        cwd=ROOT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "11.0"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    pinned = {f"{each.name}{each.specifier}" for each in map(Requirement, HELD)}
    resolved = set(done.stdout.split())
    assert any(each.startswith("django==") for each in resolved)
    assert not resolved - pinned, "Add these to constraint-dependencies in pyproject.toml."
