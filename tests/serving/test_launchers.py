"""The launchers for Linux and macOS, on a PATH that has neither Python nor uv.

Stand-ins: uv's installer, the Python that uv would download, and the browser.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving.wire import wait_until
from tests.support.namespace import adapter, inside

ROOT = Path(__file__).parents[2]
UV = shutil.which(os.environ.get("UV", "uv"))
BROWSER = """
import sys, urllib.request
open_url = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
urls = sys.argv[1], "http://192.168.2.23:8000/"
print("The browser got", *(f"{url} {open_url(url).status}" for url in urls))
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it serves in a network namespace")


class Computer:
    def __init__(self, folder):
        self.programs, self.game = folder / "bin", folder / "Área de Trabalho" / "truco main"
        made = shutil.ignore_patterns(".*", "__pycache__", "*.mo", "uv.lock", "tests", "docs")
        shutil.copytree(ROOT, self.game, ignore=made)
        self.programs.mkdir()
        for name in ("sh", "dirname", "basename", "uname", "mkdir", "ln"):
            (self.programs / name).symlink_to(shutil.which(name))
        unwanted = ("TRUCO_", "VIRTUAL_ENV", "DISPLAY", "WAYLAND_DISPLAY")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(unwanted)} | {
            "LANGUAGE": "pt_BR",
            "TRUCO_DATA_DIR": str(folder),
            "UV_PYTHON": str(Path(sys.executable).resolve()),
            "UV_PYTHON_DOWNLOADS": "never",
        }

    def install(self, name, script, interpreter="/bin/sh"):
        (self.programs / name).write_text(f"#!{interpreter}\n{script}\n")
        (self.programs / name).chmod(0o755)

    def command(self, launcher, *arguments):
        return ["env", f"PATH={self.programs}", self.game / launcher, *arguments]

    def run(self, *arguments):
        options = {"env": self.env, "capture_output": True, "encoding": "utf-8", "input": ""}
        return subprocess.run(self.command(*arguments), **options)


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)


def test_it_installs_once_then_serves_the_lan_offline_and_opens_the_browser(computer, tmp_path):
    installer = f'mkdir -p "$UV_UNMANAGED_INSTALL"; ln -s {UV} "$UV_UNMANAGED_INSTALL/uv"'
    computer.install("curl", f"echo '{installer}'")
    first = computer.run("Truco-Mac.command", "--help")
    assert first.returncode == 0, first.stderr
    assert "Preparando o Truco" in first.stdout
    assert "abre o jogo no navegador" in first.stdout

    computer.install("browser", BROWSER, sys.executable)
    network = adapter("wlan0", "192.168.2.23", route=600)
    output = tmp_path / "output"
    with (
        output.open("w") as file,
        subprocess.Popen(
            inside(network, *computer.command("Truco-Linux.sh")),
            env=computer.env | {"BROWSER": "browser"},
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            start_new_session=True,
        ) as launcher,
    ):
        try:
            wait_until(lambda: "browser got" in output.read_text() or launcher.poll() is not None)
        finally:
            os.killpg(launcher.pid, signal.SIGTERM)
    printed = output.read_text()
    assert "Quem está nesta rede entra em http://192.168.2.23:8000/" in printed
    assert "The browser got http://127.0.0.1:8000/ 200 http://192.168.2.23:8000/ 200" in printed


def test_with_no_internet_the_first_run_says_so(computer):
    computer.install("curl", "exit 6")
    done = computer.run("Truco-Linux.sh")
    assert done.returncode == 1
    assert "Confira a internet" in done.stderr


def test_opened_from_inside_the_zip_it_says_to_extract_it(computer):
    (computer.game / "pyproject.toml").unlink()
    assert "Extraia o ZIP" in computer.run("Truco-Linux.sh").stderr


def test_opened_with_no_window_it_finds_a_terminal(computer):
    computer.install("konsole", 'echo "konsole $*"')
    computer.env["DISPLAY"] = ":99"
    script = computer.game / "Truco-Linux.sh"
    assert computer.run("Truco-Linux.sh").stdout == f"konsole -e sh {script}\n"
