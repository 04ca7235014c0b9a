"""Who gets through to the pages and to the sockets."""

import asyncio
from collections.abc import Mapping
from http import HTTPStatus
from typing import Final

from django.conf import settings
from django.utils.http import parse_header_parameters

from truco.serving import limits
from truco.serving.passphrase import is_admitted
from truco.serving.proxies import with_real_client
from truco.serving.rates import Allowances, Quota
from truco.serving.scopes import Application, Receive, Scope, Send, header

# A name and a port. Invitations repeat the host, and their QR code has only so much room.
LONGEST_HOST: Final = 260
TOO_MANY_SOCKETS: Final = 4429
# Said in both languages, since choosing one would cost the work that is being refused.
SLOW_DOWN: Final = "Too many requests. Wait a moment.\nPedidos demais. Espere um pouco.\n"


class Gate:
    """`sockets` are by path."""

    def __init__(self, pages: Application, sockets: Mapping[str, Application]) -> None:
        self._pages = pages
        self._sockets = sockets
        self._requests = Allowances(limits.REQUESTS)
        self._open_sockets = Quota(limits.SOCKETS)
        self._turnstile = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope = with_real_client(scope)
        in_time = self._requests.of(scope["client"][0]).spend()
        if scope["type"] == "websocket":
            if in_time and scope["path"] in self._sockets and _may_connect(scope):
                await self._connect(scope, receive, send)
            else:
                await send({"type": "websocket.close"})
        elif scope["path"] == "/healthz":
            await _say(send, HTTPStatus.OK, "ok\n")
        elif not in_time:
            await _say(send, HTTPStatus.TOO_MANY_REQUESTS, SLOW_DOWN, (b"retry-after", b"5"))
        elif not _is_utf8(header(scope, b"content-type")):
            await _say(send, HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send UTF-8.\n")
        else:
            # One request enters for each turn of the event loop, so a rush can't crowd out moves.
            async with self._turnstile:
                await asyncio.sleep(0)
            await self._pages(scope, receive, send)

    async def _connect(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope["client"][0]
        if not self._open_sockets.take(address):
            # A page can read a close code, but not why a handshake failed.
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": TOO_MANY_SOCKETS})
            return
        try:
            await self._sockets[scope["path"]](scope, receive, send)
        finally:
            self._open_sockets.give_back(address)


def _may_connect(scope: Scope) -> bool:
    host = header(scope, b"host")
    return (
        len(host) <= LONGEST_HOST
        and header(scope, b"origin") in (f"http://{host}", f"https://{host}", settings.PUBLIC_URL)
        and is_admitted(header(scope, b"cookie"))
    )


def _is_utf8(content_type: str) -> bool:
    """Django would try any codec that a request names, and fails on several."""
    try:
        return parse_header_parameters(content_type)[1].get("charset", "utf-8").lower() == "utf-8"
    except ValueError, LookupError:
        return False


async def _say(send: Send, status: HTTPStatus, text: str, *headers: tuple[bytes, bytes]) -> None:
    plain = [(b"content-type", b"text/plain; charset=utf-8"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": [*plain, *headers]})
    await send({"type": "http.response.body", "body": text.encode()})
