"""A bare Channels consumer that answers each move with pushes recorded beforehand.

Run as `python -m tests.benchmarks.bare SCRIPT daphne|truco`: on stock Daphne, or on our listener.
"""

import json
import os
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

import django
from channels.generic.websocket import AsyncWebsocketConsumer

from truco.serving.banner import announce

seats = defaultdict(list)


class Bare(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        """Skips Channels' trip to a thread, as the real consumer does."""
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self):
        self.table = int(self.scope["query_string"])
        seats[self.table].append(self)
        await self.accept()

    async def receive(self, text_data):
        for seat, text in next(script[self.table]):
            await seats[self.table][seat].send(text)


if __name__ == "__main__":
    script = [iter(moves) for moves in json.loads(Path(sys.argv[1]).read_bytes())]
    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    django.setup()
    from truco.serving.listener import Listener, Server

    if sys.argv[2] == "truco":
        Listener(Bare.as_asgi(), "127.0.0.1", 0, partial(announce, "127.0.0.1")).serve()
    else:
        server = Server(Bare.as_asgi(), ["tcp:port=0:interface=127.0.0.1"])
        server.ready_callable = lambda: announce(*server.listening_addresses[0])
        server.run()
