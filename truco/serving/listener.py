"""Daphne, started from code: its command line would log every visitor's address."""

from collections.abc import Callable

from daphne.server import Server
from twisted.internet.endpoints import quoteStringArgument
from twisted.internet.tcp import Port
from twisted.python.failure import Failure

from truco.serving.scopes import Application


class Listener(Server):  # type: ignore[misc]
    def __init__(
        self, application: Application, host: str, port: int, on_listening: Callable[[int], None]
    ) -> None:
        endpoint = f"tcp:port={port}:interface={quoteStringArgument(host)}:backlog=1024"
        super().__init__(application, [endpoint], server_name="truco")
        self.on_listening = on_listening
        self.error: OSError | None = None

    def serve(self) -> None:
        """Serve until interrupted. Raises `OSError` if the address can't be listened on."""
        self.run()
        if self.error:
            raise self.error

    def listen_success(self, port: Port) -> None:
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Failure) -> None:
        self.error = getattr(failure.value, "socketError", failure.value)
        self.stop()
