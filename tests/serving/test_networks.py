"""Which address is advertised, on real adapters in network namespaces."""

import subprocess
import sys

import pytest

from tests.support.namespace import adapter, inside
from truco.serving.networks import default_routes

ASK = "from truco.serving.networks import lan_addresses; print(*lan_addresses())"
NETWORKS = {
    "beside a hotspot": (
        adapter("wlan0", "192.168.2.23", route=600) + adapter("ap0", "192.168.137.1"),
        "192.168.2.23 192.168.137.1",
    ),
    "beside an unplugged cable that still has its route": (
        adapter("wlan0", "192.168.15.23", route=600)
        + adapter("eth0", "192.168.0.10", route=100, carrier=False),
        "192.168.15.23",
    ),
    "beside ppp": (
        adapter("wlan0", "10.0.0.23", route=600) + adapter("ppp0", "192.168.42.10"),
        "10.0.0.23 192.168.42.10",
    ),
    "beside a VPN that took the default route": (
        adapter("wlan0", "172.20.10.23", route=600) + adapter("nordlynx", "10.5.0.2", route=50),
        "172.20.10.23 10.5.0.2",
    ),
    "the preferred of two routes": (
        adapter("wlan0", "192.168.0.23", route=600) + adapter("eth0", "10.0.0.23", route=100),
        "10.0.0.23 192.168.0.23",
    ),
    "a bridge that is the way out": (
        adapter("br-lan", "10.0.0.23", route=0) + adapter("eth1", "192.168.9.1"),
        "10.0.0.23 192.168.9.1",
    ),
    "no router at all": (
        adapter("docker0", "172.17.0.1") + adapter("wlan0", "10.42.0.1"),
        "10.42.0.1 172.17.0.1",
    ),
}
# Not captured from real machines: these follow the layout of each system's command.
MACOS = """Routing tables

Internet:
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            192.168.1.1        UGScIg                en0
127                127.0.0.1          UCS                   lo0
"""
WINDOWS = """Rotas ativas:
Endereço de rede          Máscara   Ender. gateway       Interface   Custo
          0.0.0.0          0.0.0.0      192.168.2.1     192.168.2.23     50
          0.0.0.0          0.0.0.0      No vínculo          10.8.0.6      5
          0.0.0.0        128.0.0.0         10.9.0.5         10.9.0.6      3
    192.168.137.0    255.255.255.0      No vínculo     192.168.137.1    281
Rotas persistentes:
          0.0.0.0          0.0.0.0      192.168.7.1     256
"""


@pytest.mark.skipif(sys.platform != "linux", reason="network namespaces are Linux's")
@pytest.mark.parametrize("network", NETWORKS)
def test_the_address_that_phones_can_reach_comes_first(network):
    lines, expected = NETWORKS[network]
    printed = subprocess.check_output(inside(lines, sys.executable, "-c", ASK), timeout=60)
    assert printed.decode().strip() == expected


def test_the_routing_tables_of_macos_and_windows_are_read():
    assert default_routes("darwin", MACOS) == ["utun4", "en0"]
    assert default_routes("win32", WINDOWS) == ["10.8.0.6", "192.168.2.23"]
