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
# This needs the apps that `get_asgi_application` has just loaded.
from truco.web.urls import SOCKETS  # noqa: E402

application = Gate(pages, SOCKETS)
