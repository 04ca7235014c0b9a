"""The whole site as one ASGI application."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from truco.serving.scopes import Receive, Scope, Send, header

pages = ServeStaticASGI(
    get_asgi_application(),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    max_age=3600,
    allow_all_origins=False,
)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await pages(scope, receive, send)
    elif scope["path"] == "/ws/" and urlsplit(header(scope, b"origin")).netloc == header(
        scope, b"host"
    ):
        from truco.web import sockets

        await sockets.application(scope, receive, send)
    else:
        await send({"type": "websocket.close"})
