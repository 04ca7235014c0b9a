from typing import Any, Final

from django.urls import include, path, re_path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from truco.web import bundles, sockets, views
from truco.web.groups.counter import CounterConsumer
from truco.web.groups.sockets import GroupConsumer

SOCKETS: Final[dict[str, Any]] = {
    "/ws/": sockets.application,
    "/ws/group/": GroupConsumer.as_asgi(),
    "/ws/counter/": CounterConsumer.as_asgi(),
}

urlpatterns = [
    path("", views.home, name="home"),
    path("play/", views.table, {"mode": "solo"}, name="play"),
    path("friends/", views.table, {"mode": "host"}, name="friends"),
    path("join/", views.join, name="join"),
    path("t/<str:code>/", views.table, {"mode": "guest"}, name="guest"),
    path("tv/<str:code>/", views.table, {"mode": "tv"}, name="tv"),
    path("favicon.ico", RedirectView.as_view(url="/static/icons/icon-48.png", permanent=True)),
    path("language/", set_language, name="language"),
    re_path(
        r"^assets/(?P<folders>[a-z]{1,20}(?:\+[a-z]{1,20}){0,7})\.(?P<digest>\w+)\.(?P<kind>css|js)$",
        bundles.serve_bundle,
        name="bundle",
    ),
    path("", include("truco.web.groups.urls")),
    path("", include("truco.web.review.urls")),
    path("", include("truco.web.profile.urls")),
    path("", include("truco.web.learn.urls")),
]
