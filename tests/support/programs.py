"""The programs that tests need besides Python's packages. Running this module installs them.

Root on Debian gets them all. Anyone else gets Playwright's Chromium and whatever needs no root,
and the tests that need the rest are skipped.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / ".tools"
GECKODRIVER = TOOLS / "geckodriver"
QT = TOOLS / "qt"

DEBIAN = {
    "Chromium": "chromium",
    "a reverse proxy": "nginx",
    "a wide font and a narrow one": "fonts-dejavu-core fonts-liberation",
    "Firefox": "firefox-esr",
    "WebKit": "webkit2gtk-driver xvfb dbus-x11 gstreamer1.0-plugins-good",
    "Qt": "libegl1 libgl1 libxkbcommon0 libxkbfile1 libxshmfence1 libxtst6",
}
# Qt 6.3 is built on Chromium 94, as Samsung's and LG's TVs of 2023 are.
QT_WHEELS = "PyQt6==6.3.1 PyQt6-Qt6==6.3.2 PyQt6-WebEngine==6.3.1 PyQt6-WebEngine-Qt6==6.3.2"


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def install_debian_packages():
    names = " ".join(DEBIAN.values()).split()
    if subprocess.run(["dpkg", "--status", *names], capture_output=True).returncode:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *names, env=quietly)


def geckodriver():
    """Debian has none. Without this one or one on PATH, Selenium downloads it."""
    return shutil.which("geckodriver") or shutil.which("geckodriver", path=GECKODRIVER / "bin")


def main():
    if shutil.which("apt-get") and os.geteuid() == 0:
        install_debian_packages()
    elif not shutil.which("chromium") and "TRUCO_CHROMIUM" not in os.environ:
        run(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
    if not geckodriver() and shutil.which("micromamba"):
        run("micromamba", "create", "-qy", "-p", GECKODRIVER, "-c", "conda-forge", "geckodriver")
    if not QT.exists() and (sys.platform, platform.machine()) == ("linux", "x86_64"):
        run(os.environ["UV"], "pip", "install", "-q", "--target", QT, *QT_WHEELS.split())


if __name__ == "__main__":
    main()
