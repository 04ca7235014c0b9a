"""What the host reads in the terminal once the server listens."""

import sys
from collections.abc import Iterator
from io import StringIO

import segno
from django.conf import settings
from django.core.management.color import supports_color

from truco.serving.addresses import EVERY_NETWORK, is_local
from truco.serving.networks import lan_addresses
from truco.serving.terminal import gettext as _


def announce(host: str, port: int) -> None:
    print("".join(f"{paragraph}\n" for paragraph in _paragraphs(host, port)), end="", flush=True)


def own_url(host: str, port: int) -> str:
    """For this computer's browser. It stays the same on any network, and so does the profile."""
    return _url("127.0.0.1" if host == EVERY_NETWORK else host, port)


def _paragraphs(host: str, port: int) -> Iterator[str]:
    yield _("Truco is on at %s") % own_url(host, port)
    if settings.PUBLIC_URL:
        yield _("Friends join at %s") % f"{settings.PUBLIC_URL}/"
    elif host == EVERY_NETWORK:
        yield from _directions([_url(address, port) for address in lan_addresses()], port)
    elif is_local(host) and host != "::":
        yield _("Only this computer can reach it. Add --lan to let phones on your Wi-Fi in.")
    yield _("Keep this window open while you play. Press Ctrl-C to stop.")


def _directions(urls: list[str], port: int) -> Iterator[str]:
    if not urls:
        yield _("This computer is on no network. For phones, join a Wi-Fi or start a hotspot.")
        return
    yield "\n" + _("Friends on this network join at %s") % urls[0] + "\n"
    yield _qr_code(urls[0])
    yield _("If a phone can't connect:")
    checks = [
        _("Put it on the same Wi-Fi as this computer. Guest networks keep devices apart."),
        _("Let Python accept connections on port %s in this computer's firewall.") % port,
        _("Turn off any VPN, on the phone and here."),
    ]
    if urls[1:]:
        checks.append(_("Pick another address in the lobby: %s") % "  ".join(urls[1:]))
    yield "".join(f"  - {check}\n" for check in checks)


def _qr_code(url: str) -> str:
    if not sys.stdout.encoding.lower().startswith("utf"):
        return ""
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    # The blocks are the light modules, so fix the colours. Old Windows consoles are dark anyway.
    line = "\x1b[97;40m{}\x1b[0m\n" if supports_color() else "{}\n"
    return "".join(map(line.format, drawing.getvalue().splitlines()))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
