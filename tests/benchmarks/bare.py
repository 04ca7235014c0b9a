"""A bare Channels consumer that answers each move with pushes recorded beforehand.

Run as `python -m tests.benchmarks.bare SCRIPT stock|tuned`. Either way it is on stock Daphne.
"""

import json
import os
import sys
from collections import defaultdict
from pathlib import Path

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from daphne.server import Server

from truco.serving.banner import announce

seats = defaultdict(list)


class Bare(AsyncWebsocketConsumer):
    async def connect(self):
        self.table = int(self.scope["query_string"])
        seats[self.table].append(self)
        await self.accept()

    async def receive(self, text_data):
        for seat, text in next(script[self.table]):
            await seats[self.table][seat].send(text)


class Tuned(Bare):
    async def dispatch(self, message):
        """Skips the trip to a thread that Channels makes for each message, as our consumer does."""
        await getattr(self, message["type"].replace(".", "_"))(message)


if __name__ == "__main__":
    script = [iter(moves) for moves in json.loads(Path(sys.argv[1]).read_bytes())]
    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    django.setup()
    consumer = {"stock": Bare, "tuned": Tuned}[sys.argv[2]]
    server = Server(consumer.as_asgi(), ["tcp:port=0:interface=127.0.0.1"])
    server.ready_callable = lambda: announce(*server.listening_addresses[0])
    server.run()
