"""The whole site as one ASGI application."""

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from truco.serving.gate import Gate

pages = ServeStaticASGI(
    get_asgi_application(),
    settings.STATIC_ROOT,
    settings.STATIC_URL,
    max_age=3600,
    allow_all_origins=False,
)


async def lazy(scope, receive, send):
    from truco.web import sockets

    await sockets.application(scope, receive, send)


application = Gate(pages, lazy)
