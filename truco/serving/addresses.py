"""Where friends can find this server."""

import re
import time
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from typing import Final

import ifaddr
from django.conf import settings
from django.http.request import split_domain_port

from truco.serving.passphrase import with_invitation
from truco.serving.scopes import Scope, header

EVERY_NETWORK: Final = "0.0.0.0"
# Adapters of containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
VIRTUAL: Final = re.compile(
    r"^(br-|bridge|cni|docker|lxc|lxd|podman|tap|tun|utun|vbox|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|virtualbox|vmware|vpn|wireguard|wsl|zerotier",
    re.IGNORECASE,
)
REFRESH_SECONDS: Final = 10


def invite_url(scope: Scope, path: str) -> str:
    """The absolute link to `path` that whoever is at `scope` can hand to friends."""
    return f"{_friends_origin(scope) or _browsed_origin(scope)}{with_invitation(path)}"


def reachable_by_others(scope: Scope) -> bool:
    """Whether `invite_url` leads here from another device."""
    return _friends_origin(scope) is not None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to reach a phone on its Wi-Fi first."""
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    ranked = sorted(
        (address.is_link_local, virtual, not address.is_private, _rarity(address), str(address))
        for virtual, address in found
        if not address.is_loopback
    )
    return [address for *_, address in ranked]


def is_local(host: str) -> bool:
    """Whether a name or address means "this machine" to whoever uses it."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _rarity(address: IPv4Address) -> int:
    """Home routers mostly hand out 192.168.x.x, and some 10.x.x.x."""
    return {192: 0, 10: 1}.get(address.packed[0], 2)


def _friends_origin(scope: Scope) -> str | None:
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    if not is_local(split_domain_port(header(scope, b"host"))[0]):
        return _browsed_origin(scope)
    if settings.ON_LAN and (addresses := _recent_addresses(time.monotonic() // REFRESH_SECONDS)):
        return f"http://{addresses[0]}:{scope['server'][1]}"
    return None


def _browsed_origin(scope: Scope) -> str:
    scheme = "https" if scope.get("scheme") in ("https", "wss") else "http"
    return f"{scheme}://{header(scope, b'host')}"


@lru_cache(maxsize=1)
def _recent_addresses(_period: float) -> list[str]:
    return lan_addresses()
