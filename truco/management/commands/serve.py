import errno
import gc
import os
import re
import threading
import webbrowser
from argparse import ArgumentTypeError
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from truco.management.tool import Tool
from truco.serving.addresses import EVERY_NETWORK
from truco.serving.banner import announce, own_url
from truco.serving.key import is_weak, key_path, load_key
from truco.serving.terminal import gettext as _


class Command(Tool):
    help = _("Serve the game. Other commands: replay, review, bot, arena and train.")

    def add_arguments(self, parser: CommandParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "--host", default="127.0.0.1", help=_("the address to listen on (default: 127.0.0.1)")
        )
        where.add_argument(
            "--lan",
            dest="host",
            action="store_const",
            const=EVERY_NETWORK,
            help=_("let in phones on this network, and show a QR code for them"),
        )
        parser.add_argument(
            "--port", type=port_number, default=8000, help=_("(default: 8000; 0 picks a free one)")
        )
        parser.add_argument("--open", action="store_true", help=_("open the game in the browser"))
        parser.add_argument(
            "--public-url",
            type=origin,
            metavar="URL",
            help=_("the address that invitations carry, such as https://truco.example.com"),
        )
        parser.add_argument(
            "--proxy",
            type=network,
            action="append",
            default=[],
            metavar="ADDRESS",
            help=_("believe the X-Forwarded-For and -Proto headers of this address or network"),
        )

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        settings.ON_LAN = host == EVERY_NETWORK
        settings.PUBLIC_URL = options["public_url"]
        settings.PROXIES = options["proxy"]
        settings.PASSPHRASE = os.environ.get("TRUCO_PASSPHRASE", "").strip()
        settings.SECRET_KEY = strong_key()
        if old_key := os.environ.get("TRUCO_OLD_SECRET_KEY"):
            settings.SECRET_KEY_FALLBACKS = [old_key]
        try:
            serve(host, port, opens_browser=options["open"])
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                message = _("Can't listen on %(host)s, port %(port)s: %(reason)s.")
            elif options["open"]:
                message = _(
                    "Port %(port)s is in use. If Truco is open in another window, play at %(url)s "
                    "or close that window. If not, choose another port with --port."
                )
            else:
                message = _("Port %(port)s is in use. Choose another with --port.")
            facts = {
                "host": host,
                "port": port,
                "reason": error.strerror,
                "url": own_url(host, port),
            }
            raise CommandError(message % facts) from None


def strong_key() -> str:
    try:
        key = load_key()
    except (OSError, ValueError) as error:
        message = _(
            "Can't use the key at %(path)s (%(reason)s). "
            "Set TRUCO_DATA_DIR to a folder that can hold it."
        )
        reason = getattr(error, "strerror", error)
        raise CommandError(message % {"path": key_path(), "reason": reason}) from None
    if is_weak(key):
        message = _(
            "The key in %s is short enough to guess, and a player who guessed it "
            "could read every hand. Remove it, and the server makes a strong one. To keep "
            "what it sealed, put it in TRUCO_OLD_SECRET_KEY."
        )
        source = "TRUCO_SECRET_KEY" if os.environ.get("TRUCO_SECRET_KEY") else key_path()
        raise CommandError(message % source)
    return key


def serve(host: str, port: int, *, opens_browser: bool) -> None:
    def on_listening(port: int) -> None:
        announce(host, port)
        if opens_browser:
            # Some browsers return only when they are closed.
            url = own_url(host, port)
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    # Nearly all that start-up makes lasts, so collecting it, now or in mid-match, only costs time.
    gc.disable()
    from truco.asgi import application
    from truco.serving.listener import Listener

    gc.freeze()
    # A full collection stops 300 busy tables for a tenth of a second, so it comes ten times later.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    gc.enable()
    Listener(application, host, port, on_listening).serve()


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(_("a port is a number from 0 to 65535"))
    return int(text)


def origin(text: str) -> str:
    """As browsers write it: in lower case, with no default port and no slash."""
    found = re.fullmatch(r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\]))(:\d+)?/?", text.lower())
    if not found:
        raise ArgumentTypeError(_("give a scheme and host with no path: https://truco.example.com"))
    default_port = ":443" if found[1].startswith("https") else ":80"
    return found[1] + (found[2] if found[2] and found[2] != default_port else "")


def network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ArgumentTypeError(_("give an IP address or network: 127.0.0.1, 10.0.0.0/8")) from None
