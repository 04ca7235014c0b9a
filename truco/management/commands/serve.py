import errno
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from truco.serving.key import load_key


class Command(BaseCommand):
    help = "Serve the game. This is what `truco` does with no subcommand."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        settings.SECRET_KEY = load_key()
        from truco.asgi import application
        from truco.serving.listener import Listener

        def announce(port: int) -> None:
            print(f"Truco is on at http://{host}:{port}/", flush=True)

        try:
            Listener(application, host, port, announce).serve()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is in use. Choose another with --port.") from None
            raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
