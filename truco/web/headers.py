"""The headers that every page carries."""

import re
from collections.abc import Awaitable, Callable
from typing import Final

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

HOST: Final = re.compile(r"[a-zA-Z0-9.-]+(:[0-9]+)?")
HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'{sockets}; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@async_only_middleware
def security_headers(get_response: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        # To Safari before 15.4, 'self' doesn't cover the page's own WebSocket.
        host = request.headers.get("Host", "")
        sockets = f" ws://{host} wss://{host}" if HOST.fullmatch(host) else ""
        for name, value in HEADERS.items():
            response.setdefault(name, value.format(sockets=sockets))
        return response

    return middleware
