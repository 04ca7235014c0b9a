"""Daphne's HTTP connections, with the limits that Daphne lacks."""

from http import HTTPStatus
from io import BytesIO
from typing import Any, Final

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.web.http import HTTPChannel

from truco.serving import limits
from truco.serving.proxies import is_proxy, plain_address
from truco.serving.rates import Quota

TOO_LARGE: Final = (
    f"That is over the limit of {limits.BODY_BYTES // limits.MIB} MiB.\n"
    f"Isso passa do limite de {limits.BODY_BYTES // limits.MIB} MiB.\n"
)
BUSY: Final = "The server is busy. Try again soon.\nO servidor está ocupado. Tente de novo já já.\n"
# Closing on unread input resets the connection, and the client might never see the refusal.
LINGER_SECONDS: Final = 2


class Connection(ProtocolWrapper):
    """Lasts from accept to close, whether it stays HTTP or becomes a socket."""

    def __init__(self, factory: Connections, channel: Channel, address: str | None) -> None:
        super().__init__(factory, channel)
        self.address = address

    def write(self, data: bytes) -> None:
        """At once if it can be, where Twisted would first wait a turn of the event loop."""
        tcp = self.transport
        if tcp.connected and not self._unsent():
            sent = tcp.writeSomeData(data)
            # On a lost connection this returns the error, which the buffered write then meets.
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            tcp.write(data)

    def abort_if_clogged(self) -> bool:
        """Twisted would buffer without end for a client that doesn't read."""
        clogged = self._unsent() > limits.UNSENT_BYTES
        if clogged:
            self.transport.abortConnection()
        return clogged

    def _unsent(self) -> int:
        """Twisted has no public way to ask this."""
        tcp = self.transport
        return int(len(tcp.dataBuffer) - tcp.offset + tcp._tempDataLen)


class Connections(WrappingFactory):
    def __init__(self, factory: HTTPFactory) -> None:
        super().__init__(factory)
        self._open = Quota(limits.CONNECTIONS)
        self._bodies = Quota(limits.BODY_BYTES_HELD)

    def buildProtocol(self, addr: Any) -> Connection | None:
        peer = plain_address(addr.host)
        address = None if is_proxy(peer) else str(peer)
        if not self._open.take(address):
            return None
        return Connection(self, Channel(self.wrappedFactory, self._bodies), address)

    def unregisterProtocol(self, connection: Connection) -> None:
        super().unregisterProtocol(connection)
        self._open.give_back(connection.address)


class Request(WebRequest):
    """Its body stays in memory, where Twisted would spool a large one to disk."""

    def __init__(self, channel: Channel, queued: object) -> None:
        super().__init__(channel, parsePOSTFormSubmission=False)
        self._held = 0
        self.notifyFinish().addBoth(self._release, channel.bodies, channel.transport.address)

    def gotLength(self, length: int | None) -> None:
        self.content = BytesIO()

    def handleContentChunk(self, data: bytes) -> None:
        if self._held + len(data) > limits.BODY_BYTES:
            self.channel.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        elif not self.channel.bodies.take(self.transport.address, len(data)):
            self.channel.refuse(HTTPStatus.SERVICE_UNAVAILABLE, BUSY)
        else:
            self._held += len(data)
            self.content.write(data)

    def process(self) -> None:
        if self.channel.refused or self.transport.abort_if_clogged():
            return
        if self._held and self.requestHeaders.hasHeader(b"upgrade"):
            # It would never finish as a request, and so never give its bytes back.
            self.channel.refuse(HTTPStatus.BAD_REQUEST, "An upgrade can't have a body.\n")
            return
        self.requestHeaders.removeHeader(b"sec-websocket-protocol")
        super().process()

    def _release(self, _outcome: object, bodies: Quota, address: str | None) -> None:
        bodies.give_back(address, self._held)


class Channel(HTTPChannel):
    requestFactory = Request
    timeOut = limits.REQUEST_SECONDS

    def __init__(self, factory: HTTPFactory, bodies: Quota) -> None:
        super().__init__()
        self.factory = factory
        self.bodies = bodies
        self.refused = False

    def refuse(self, status: HTTPStatus, text: str) -> None:
        if self.refused:
            return
        self.refused = True
        body = text.encode()
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self.transport.write(head.encode() + body)
        self.callLater(LINGER_SECONDS, self.transport.abortConnection)

    def headerReceived(self, line: bytes) -> bool:
        try:
            return bool(super().headerReceived(line))
        except ValueError:  # A Content-Length with more digits than `int` accepts.
            self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
            return False

    def allHeadersReceived(self) -> None:
        if (self.length or 0) > limits.BODY_BYTES:
            self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        else:
            super().allHeadersReceived()

    def lineReceived(self, line: bytes) -> None:
        if not self.refused:
            super().lineReceived(line)

    def rawDataReceived(self, data: bytes) -> None:
        if not self.refused:
            super().rawDataReceived(data)

    def resetTimeout(self) -> None:
        """Dripping bytes earns no more time."""

    def loseConnection(self) -> None:
        # Closing waits for the last bytes to be read, which may be never.
        self.setTimeout(limits.REQUEST_SECONDS)
        super().loseConnection()
