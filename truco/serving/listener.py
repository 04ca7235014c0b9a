"""Daphne, started from code: its command line would log every visitor's address."""

import asyncio
import logging
import sys
from collections.abc import Callable
from typing import Any

from daphne.server import Server, reactor
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import quoteStringArgument
from twisted.logger import globalLogPublisher

from truco.serving import limits
from truco.serving.connections import Connections
from truco.serving.scopes import Application
from truco.serving.sockets import Socket


class Listener(Server):
    def __init__(
        self, application: Application, host: str, port: int, on_listening: Callable[[int], None]
    ) -> None:
        super().__init__(
            application,
            [f"tcp:port={port}:interface={quoteStringArgument(host)}:backlog=1024"],
            request_buffer_size=64 * limits.KIB,
            ping_interval=limits.PING_SECONDS,
            ping_timeout=limits.PONG_SECONDS,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_max_frame_size=limits.MESSAGE_BYTES,
            server_name="truco",
        )
        self._on_listening = on_listening
        self._error: OSError | None = None

    def serve(self) -> None:
        """Serve until interrupted. Raises `OSError` if the address can't be listened on."""
        _allow_enough_files()
        globalLogPublisher.addObserver(_log_failure)
        self.run()
        if self._error:
            raise self._error

    def listen_success(self, port: Any) -> None:
        port.factory = Connections(self.http_factory)
        self.ws_factory.protocol = Socket
        # A refused message gets a close code, so that a page can tell it from a lost connection.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        reactor.callWhenRunning(self._on_listening, port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self._error = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def protocol_disconnected(self, protocol: object) -> None:
        if protocol in self.connections:
            super().protocol_disconnected(protocol)

    def kill_all_applications(self) -> Any:
        """Daphne's own trips over any connection that has no application just then."""
        tasks = [c[key] for c in self.connections.values() if (key := "application_instance") in c]
        for task in tasks:
            task.cancel()
        return Deferred.fromFuture(asyncio.gather(*tasks, return_exceptions=True))


def _log_failure(event: dict[str, Any]) -> None:
    """Daphne sends Twisted's log nowhere, unexpected exceptions included."""
    if failure := event.get("log_failure"):
        logging.getLogger("twisted").error("Unhandled error", exc_info=failure.value)


def _allow_enough_files() -> None:
    """Each connection is an open file, and macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS.total + 256
        if 0 <= soft < wanted:
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
