"""A real `truco` process on loopback, with a data folder of its own."""

import os
import re
import subprocess
import sys
import time

import psutil

START_SECONDS = 60
TRUCO = (sys.executable, "-c", "from truco.cli import main; main()")


class Server:
    """`folder` holds the log, and `files`: the process's home, data, temporary and current one."""

    def __init__(self, folder, *arguments, env=None, command=TRUCO):
        self.files = folder / "files"
        self.files.mkdir(parents=True, exist_ok=True)
        self.port = 0
        self.process = None
        self._output = folder / "output.log"
        self._output.touch()
        self.command = [*command, *arguments]
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("TRUCO_")}
        folders = dict.fromkeys(["HOME", "TMPDIR", "TEMP", "TRUCO_DATA_DIR"], str(self.files))
        self.env = inherited | folders | {"PYTHONUTF8": "1"} | (env or {})

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def lan_url(self):
        """An origin that the test browser treats as plain http on a LAN, unlike localhost."""
        return f"http://truco.test:{self.port}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.port}/ws/"

    @property
    def output(self):
        """All that it has printed or logged, over every restart."""
        return self._output.read_text(encoding="utf-8")

    @property
    def log(self):
        """The output without what it says on starting."""
        return re.sub(r"(?s)Truco is on at .*? to stop\.\n", "", self.output)

    def start(self):
        """Start on a free port, or on the same port as before, and wait until it listens."""
        seen = len(self.output)
        with self._output.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.files,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + START_SECONDS
        while not (address := re.search(r"http://127\.0\.0\.1:(\d+)/", self.output[seen:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output[seen:]}")
            time.sleep(0.01)
        self.port = int(address[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def memory_mb(self):
        """Resident memory, workers included."""
        process = psutil.Process(self.process.pid)
        return sum(p.memory_info().rss for p in [process, *process.children(True)]) / 1e6

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
