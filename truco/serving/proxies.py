"""Seeing the real client through a reverse proxy that the host has named."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings

from truco.serving.scopes import Scope, header


def plain_address(text: str) -> IPv4Address | IPv6Address:
    """An IPv4 client looks like `::ffff:1.2.3.4` to an IPv6 listener. Raises `ValueError`."""
    address = ip_address(text.strip().partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.PROXIES)


def with_real_client(scope: Scope) -> Scope:
    client = plain_address(scope["client"][0])
    secure = is_proxy(client) and header(scope, b"x-forwarded-proto") == "https"
    # Each proxy appends whom it heard from. Anything before that is the client's own claim.
    hops = header(scope, b"x-forwarded-for").split(",")
    with suppress(ValueError):
        while hops and is_proxy(client):
            client = plain_address(hops.pop())
    scheme = ("http" if scope["type"] == "http" else "ws") + ("s" if secure else "")
    return {**scope, "client": (str(client), 0), "scheme": scheme}
