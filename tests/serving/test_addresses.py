"""Adapters and the listener are mocked: nothing here listens on a network."""

import io
import sys
from types import SimpleNamespace

import pytest
import segno
from django.core.management import call_command
from ifaddr import IP, Adapter

import truco.asgi  # noqa: F401  (it sets up logging, which must not outlive a `capsys`)
from truco.serving import addresses
from truco.serving.addresses import address_choices, invite_url, reachable_by_others
from truco.serving.banner import announce
from truco.serving.networks import lan_addresses
from truco.serving.terminal import LANGUAGE_VARIABLES

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Bluetooth": "169.254.3.4",
    "eth0": "10.1.2.3",
    "eth1": ("fe80::1", 0, 2),
    "wlan0": "192.168.0.20",
}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in ADAPTERS.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr("truco.serving.networks._routing_table", lambda: "")
    monkeypatch.setattr("psutil.net_if_stats", dict)
    addresses._recent_addresses.cache_clear()
    return found


@pytest.fixture
def serve(monkeypatch, settings):
    """Runs the command, and returns the address that it asked to listen on."""
    asked = []

    def listener(application, host, port, on_listening):
        asked.append(host)
        return SimpleNamespace(serve=lambda: on_listening(port))

    def serve(*arguments):
        call_command("serve", *arguments)
        return asked.pop()

    settings.ON_LAN = False  # Makes the fixture undo all that the command sets.
    monkeypatch.setenv("TRUCO_SECRET_KEY", "given by the host")
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setitem(sys.modules, "truco.serving.listener", SimpleNamespace(Listener=listener))
    return serve


def browsing(host, scheme="ws", client="127.0.0.1", cookie=""):
    headers = [(b"host", host.encode()), (b"cookie", cookie.encode())]
    return {"headers": headers, "server": ("", 8000), "client": (client, 0), "scheme": scheme}


def test_wifi_comes_before_wires_virtual_and_self_assigned_addresses():
    best_first = ["192.168.0.20", "10.1.2.3", "192.168.56.1", "172.17.0.1", "169.254.3.4"]
    assert lan_addresses() == best_first


def test_default_is_loopback_and_says_how_to_let_friends_in(serve, capsys):
    assert serve() == "127.0.0.1"
    assert "--lan" in capsys.readouterr().out
    assert not reachable_by_others(browsing("localhost:8000"))
    assert invite_url(browsing("localhost:8000"), "/t/ABCD") == "http://localhost:8000/t/ABCD"


def test_lan_prints_the_addresses_a_qr_code_and_what_to_check(serve, capsys):
    assert serve("--lan", "--port", "8123") == "0.0.0.0"
    printed = capsys.readouterr().out
    drawing = io.StringIO()
    segno.make_qr("http://192.168.0.20:8123/").terminal(drawing, border=2, compact=True)
    assert drawing.getvalue() in printed
    for words in (
        "join at http://192.168.0.20:8123/",
        "http://10.1.2.3:8123/",
        "Guest",
        "firewall",
    ):
        assert words in printed


def test_lan_without_a_network_says_so(serve, adapters, capsys):
    del adapters[1:]
    serve("--lan")
    assert "no network" in capsys.readouterr().out
    assert not reachable_by_others(browsing("localhost:8000"))


def test_output_that_cannot_hold_a_qr_code_still_gets_the_address(monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", output)
    announce("0.0.0.0", 8000)
    assert b"http://192.168.0.20:8000/" in output.buffer.getvalue()


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"])
def test_host_at_localhost_hands_out_the_lan_address(serve, host):
    serve("--lan")
    assert invite_url(browsing(host), "/t/ABCD") == "http://192.168.0.20:8000/t/ABCD"
    assert reachable_by_others(browsing(host))


@pytest.mark.parametrize(("picked", "used"), [("10.1.2.3", "10.1.2.3"), ("gone", "192.168.0.20")])
def test_host_may_pick_any_address_that_the_computer_still_has(serve, picked, used):
    serve("--lan")
    scope = browsing("localhost:8000", cookie=f"truco_address={picked}")
    assert invite_url(scope, "/") == f"http://{used}:8000/"


def test_only_this_computer_is_told_its_other_addresses(serve):
    serve("--lan")
    assert address_choices(browsing("localhost:8000")) == lan_addresses()
    assert not address_choices(browsing("localhost:8000", client="192.168.0.7"))


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "Quem está nesta rede entra em http://192.168.0.20:8000/"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "pt_PT:en"}, "Se um celular não conectar"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "C"}, "If a phone can't connect"),
    ],
)
def test_the_terminal_speaks_the_systems_language(serve, monkeypatch, capsys, variables, words):
    for name in LANGUAGE_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    serve("--lan")
    assert words in capsys.readouterr().out


def test_anyone_else_hands_out_the_address_that_works_for_them(serve):
    serve("--lan")
    assert invite_url(browsing("10.1.2.3:8000"), "/t/ABCD") == "http://10.1.2.3:8000/t/ABCD"
    assert invite_url(browsing("truco.test", "wss"), "/t/ABCD") == "https://truco.test/t/ABCD"


def test_public_address_wins(serve):
    serve("--public-url", "https://truco.test/")
    assert invite_url(browsing("localhost:8000"), "/t/ABCD") == "https://truco.test/t/ABCD"
    assert reachable_by_others(browsing("localhost:8000"))
