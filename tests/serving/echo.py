"""`truco`, with an echo in place of the tables, and any limits changed by the JSON in LIMITS."""

import asyncio
import json
import os

import django
import msgspec

from truco.cli import main
from truco.serving import limits


async def echo(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        match message["text"].split():
            case ["who"]:
                replies = [f"{scope['client'][0]} {scope['scheme']}"]
            case ["pour", count]:
                replies = ["x" * 300_000] * int(count)
            case ["stall"]:
                await asyncio.sleep(60)
            case ["raise", secret]:
                raise ValueError(secret)
            case _:
                replies = [message["text"]]
        for reply in replies:
            await send({"type": "websocket.send", "text": reply})


if __name__ == "__main__":
    for name, value in json.loads(os.environ["LIMITS"]).items():
        setattr(limits, name, msgspec.convert(value, type(getattr(limits, name))))
    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    django.setup()
    from truco import asgi
    from truco.serving.gate import Gate

    asgi.application = Gate(asgi.pages, {"/ws/": echo})
    main()
