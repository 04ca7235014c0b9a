"""Where friends can find this server."""

import time
from functools import lru_cache
from ipaddress import ip_address
from typing import Final

from django.conf import settings
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port

from truco.serving.networks import lan_addresses
from truco.serving.passphrase import with_invitation
from truco.serving.scopes import Scope, header

EVERY_NETWORK: Final = "0.0.0.0"
# Holds the address that the host picked in the lobby.
CHOICE_COOKIE: Final = "truco_address"
REFRESH_SECONDS: Final = 10


def invite_url(scope: Scope, path: str) -> str:
    """The absolute link to `path` that whoever is at `scope` can hand to friends."""
    return f"{_friends_origin(scope) or _browsed_origin(scope)}{with_invitation(path)}"


def reachable_by_others(scope: Scope) -> bool:
    """Whether `invite_url` leads here from another device."""
    return _friends_origin(scope) is not None


def address_choices(scope: Scope) -> list[str]:
    """The addresses that an invitation could carry. Only this computer's own browser has any."""
    is_ours = _browses_locally(scope) and is_local(scope["client"][0])
    if settings.PUBLIC_URL or not settings.ON_LAN or not is_ours:
        return []
    return _recent_addresses(time.monotonic() // REFRESH_SECONDS)


def is_local(host: str) -> bool:
    """Whether a name or address means "this machine" to whoever uses it."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _browses_locally(scope: Scope) -> bool:
    return is_local(split_domain_port(header(scope, b"host"))[0])


def _friends_origin(scope: Scope) -> str | None:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if not _browses_locally(scope):
        return _browsed_origin(scope)
    if choices := address_choices(scope):
        picked = parse_cookie(header(scope, b"cookie")).get(CHOICE_COOKIE)
        return f"http://{picked if picked in choices else choices[0]}:{scope['server'][1]}"
    return None


def _browsed_origin(scope: Scope) -> str:
    scheme = "https" if scope.get("scheme") in ("https", "wss") else "http"
    return f"{scheme}://{header(scope, b'host')}"


@lru_cache(maxsize=1)
def _recent_addresses(_period: float) -> list[str]:
    return lan_addresses()
