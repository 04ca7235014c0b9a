"""What the host reads in the terminal once the server listens."""

import sys
from collections.abc import Iterator
from io import StringIO
from typing import Final

import segno
from django.conf import settings
from django.core.management.color import supports_color

from truco.serving.addresses import EVERY_NETWORK, is_local, lan_addresses

CHECKLIST: Final = """\
If a phone can't connect:
  - Put it on the same Wi-Fi as this computer. Guest networks keep devices apart.
  - Let Python accept connections on port {port} in this computer's firewall.
  - Turn off any VPN, on the phone and here."""


def announce(host: str, port: int) -> None:
    print("".join(f"{paragraph}\n" for paragraph in _paragraphs(host, port)), end="", flush=True)


def _paragraphs(host: str, port: int) -> Iterator[str]:
    yield f"Truco is on at {_url('127.0.0.1' if host == EVERY_NETWORK else host, port)}"
    if settings.PUBLIC_URL:
        yield f"Friends join at {settings.PUBLIC_URL}/"
    elif host == EVERY_NETWORK:
        yield from _directions([_url(address, port) for address in lan_addresses()], port)
    elif is_local(host) and host != "::":
        yield "Only this computer can reach it. Add --lan to let phones on your Wi-Fi in."
    yield "Press Ctrl-C to stop."


def _directions(urls: list[str], port: int) -> Iterator[str]:
    if not urls:
        yield "This computer is on no network. Join a Wi-Fi or start a hotspot, then start again."
        return
    yield f"\nFriends on this network join at {urls[0]}\n"
    yield _qr_code(urls[0])
    yield CHECKLIST.format(port=port)
    if urls[1:]:
        yield f"  - Try this computer's other addresses: {'  '.join(urls[1:])}"
    yield ""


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
