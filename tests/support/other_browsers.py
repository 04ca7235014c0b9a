"""Firefox and WebKit, driven by Selenium, and Chromium 94, driven over its DevTools socket."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from selenium import webdriver
from selenium.webdriver.common.utils import free_port
from websockets.sync.client import connect

from tests.support import programs

SECONDS = 60
OLD_CHROMIUM = """
import sys
from PyQt6.QtWebEngineWidgets import QWebEngineView
from PyQt6.QtWidgets import QApplication
app = QApplication(["tv"])
view = QWebEngineView()
view.resize(1280, 720)
view.setHtml("")
view.show()
app.exec()
"""


def until(condition, seconds=SECONDS):
    """Waits for a true value, and returns it."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def need(found, name):
    return found or pytest.skip(f"{name} is not installed")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """Downloads go to `folder`."""
    options = webdriver.FirefoxOptions()
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    options.binary_location = need(path, "Firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    with webdriver.Firefox(options, webdriver.FirefoxService(programs.geckodriver())) as driver:
        yield driver


@contextmanager
def webkit(folder, **env):
    """WebKitGTK on a screen of its own. Downloads go to `folder`."""
    path = need(shutil.which("WebKitWebDriver"), "WebKitGTK")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "2600x1600x24", "-nolisten", "tcp")
    with running(*screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        env |= {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "HOME": str(folder),
            "PATH": os.environ["PATH"],
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }

        service = webdriver.WebKitGTKService(path, env=env, popen_kw={"cwd": folder})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class OldChromium:
    def __init__(self, socket):
        self._socket = socket

    def send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (reply := json.loads(self._socket.recv(SECONDS))):
            pass
        return reply["result"]

    def evaluate(self, function):
        call = f"({function})()"
        reply = self.send(
            "Runtime.evaluate", expression=call, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def press(self, key):
        code = {"Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}[key]
        fields = {"key": key, "windowsVirtualKeyCode": code, "text": "\r" * (key == "Enter")}
        for kind in "keyDown", "keyUp":
            self.send("Input.dispatchKeyEvent", type=kind, **fields)


@contextmanager
def old_chromium(folder):
    """A 1280x720 window of Chromium 94."""
    port = free_port()
    env = {
        "PYTHONPATH": str(need(programs.QT.exists() and programs.QT, "Qt 6.3")),
        "HOME": str(folder),
        "XDG_RUNTIME_DIR": str(folder),
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_CHROMIUM_FLAGS": f"--disable-gpu --remote-debugging-port={port}",
    }
    if os.geteuid() == 0:
        env["QTWEBENGINE_DISABLE_SANDBOX"] = "1"
    log, command = folder / "chromium.log", (sys.executable, "-c", OLD_CHROMIUM)
    with log.open("w") as errors, running(*command, env=env, stderr=errors):
        until(lambda: "DevTools listening" in log.read_text())
        [page] = until(lambda: json.load(urlopen(f"http://127.0.0.1:{port}/json")))
        with connect(page["webSocketDebuggerUrl"], max_size=None, ping_interval=None) as socket:
            yield OldChromium(socket)
