"""This machine's addresses, in the order in which a phone on its Wi-Fi is likely to reach them."""

import re
import subprocess
import sys
from ipaddress import IPv4Address
from pathlib import Path
from typing import Final

import ifaddr
import psutil

# Adapters as Linux, macOS and Windows name them. A VPN often takes the default route, and still
# leads to no phone. A bridge for containers or virtual machines does if it has that route.
VPN: Final = re.compile(
    r"^(ipsec|ppp|tap|tun|utun|wg|zt)"
    r"|anyconnect|hamachi|nordlynx|tailscale|tunnel|vpn|warp|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
VIRTUAL: Final = re.compile(
    r"^(br-|bridge|cni|docker|lxc|lxd|podman|vbox|veth|virbr|vmnet)|hyper-v|virtualbox|vmware|wsl",
    re.IGNORECASE,
)
# A default route in each system's routing table. `via` is an adapter's name or its address.
DEFAULT_ROUTE: Final = {
    "linux": r"^(?P<via>\S+)\t0{8}\t(?:\w+\t){4}(?P<metric>\d+)\t0{8}\t",
    "darwin": r"^default +\S+ +\S+ +(?:\d+ +\d+ +)?(?P<via>\w+)",
    "win32": r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S.*? +(?P<via>[\d.]{7,}) +(?P<metric>\d+)\s*$",
}
ROUTE_COMMANDS: Final = {
    "darwin": ["/usr/sbin/netstat", "-rn", "-f", "inet"],
    "win32": ["route", "print", "-4"],
}


def lan_addresses() -> list[str]:
    """IPv4 addresses, the likeliest first. Those of a link that is down are left out."""
    routes, links = default_routes(sys.platform, _routing_table()), _link_flags()

    def rank(adapter: ifaddr.Adapter, address: IPv4Address) -> tuple[int, ...]:
        ours = [place for place, via in enumerate(routes) if via in (adapter.name, str(address))]
        return (
            address.is_link_local,
            bool(VPN.search(adapter.nice_name)) or "pointopoint" in links.get(str(address), ()),
            min(ours, default=len(routes)),
            bool(VIRTUAL.search(adapter.nice_name)),
            not address.is_private,
            # Home routers mostly hand out 192.168.x.x, and some 10.x.x.x.
            {192: 0, 10: 1}.get(address.packed[0], 2),
        )

    ranked = sorted(
        (rank(adapter, address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not address.is_loopback and "down" not in links.get(str(address), ())
    )
    return [address for _, address in ranked]


def default_routes(platform: str, table: str) -> list[str]:
    """What each default route goes out through, the preferred one first."""
    pattern = DEFAULT_ROUTE.get(platform, DEFAULT_ROUTE["linux"])
    routes = [found.groupdict() for found in re.finditer(pattern, table, re.MULTILINE)]
    return [route["via"] for route in sorted(routes, key=lambda each: int(each.get("metric", 0)))]


def _routing_table() -> str:
    """Where it can't be read, the addresses are ranked without it."""
    try:
        if command := ROUTE_COMMANDS.get(sys.platform):
            return subprocess.check_output(command, encoding="latin-1", timeout=2)
        return Path("/proc/net/route").read_text(encoding="latin-1")
    except OSError, subprocess.SubprocessError:
        return ""


def _link_flags() -> dict[str, list[str]]:
    """By address, since on Windows psutil and ifaddr have different names for an adapter."""
    links = psutil.net_if_stats()
    return {
        each.address: links[name].flags.split(",") if links[name].isup else ["down"]
        for name, addresses in psutil.net_if_addrs().items()
        if name in links
        for each in addresses
    }
