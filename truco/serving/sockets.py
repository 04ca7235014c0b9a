"""Daphne's WebSockets, bounded in both directions. Sending never waits and never fails."""

from typing import Final

from daphne.ws_protocol import WebSocketProtocol

from truco.serving import limits
from truco.serving.rates import Allowance

POLICY_VIOLATION: Final = 1008


class Socket(WebSocketProtocol):
    def __init__(self) -> None:
        super().__init__()
        self._frames = Allowance(limits.FRAMES)
        self._unread = 0
        self._deaf = False

    def processData(self) -> bool:
        if self._deaf:
            self.data = b""
        return not self._deaf and bool(super().processData())

    def onMessageFrameBegin(self, length: int) -> None:
        self._count_frame()
        super().onMessageFrameBegin(length)

    def onPong(self, payload: bytes) -> None:
        self._count_frame()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._unread = len(payload) + (0 if self.application_queue.empty() else self._unread)
        if self._unread > limits.UNREAD_BYTES:
            self._cut_off("too much unread input")
        else:
            super().onMessage(payload, isBinary)

    def onPing(self, payload: bytes) -> None:
        self._count_frame()
        if not self.transport.abort_if_clogged():
            super().onPing(payload)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        # Daphne assumes that the handshake was well-formed enough to reach `onConnect`.
        if hasattr(self, "server"):
            super().onClose(wasClean, code, reason)

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # `sendMessage` would hold what we send to the limit on what we receive.
        if self.state == self.STATE_OPEN and not self.transport.abort_if_clogged():
            payload = content.encode() if isinstance(content, str) else content
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))

    def _count_frame(self) -> None:
        """Pings and fragments count too, though the application never sees them."""
        if not self._frames.spend():
            self._cut_off("too many messages")

    def _cut_off(self, reason: str) -> None:
        """What it sends while the close frame is on its way isn't even parsed."""
        self._deaf = True
        # The public `sendClose` refuses this code.
        self._fail_connection(POLICY_VIOLATION, reason)
