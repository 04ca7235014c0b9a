"""`truco`, with a page that says what is in its memory: /probe?WORD also looks for that word."""

import asyncio
import gc
import json
import os
import sys
from collections import Counter
from functools import cache

import django

from truco.cli import main

CACHE = type(cache(abs))
COUNTED = {"Room", "Runner", "Screen", "TableConsumer", "Socket", "Person", "Ledger", "Match"}


def probe(word):
    gc.collect()
    objects = gc.get_objects()
    kinds = Counter(type(each).__name__ for each in objects)
    # The collector doesn't list tuples and dictionaries that hold only text.
    held = gc.get_referents(*objects)
    held += gc.get_referents(*(each for each in held if not gc.is_tracked(each)))
    texts = [each for each in held if isinstance(each, str) and each is not word]
    return {
        "tasks": len(asyncio.all_tasks()),
        "alive": {kind: kinds[kind] for kind in COUNTED if kinds[kind]},
        "mentions": sum(word in text for text in texts),
    }


def blocks_outside_caches():
    """Bounded caches go on filling for thousands of tables, and would hide a slow leak."""
    for each in gc.get_objects():
        if type(each) is CACHE and each.cache_info().maxsize:
            each.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()


if __name__ == "__main__":
    # What is frozen is hidden from `gc.get_objects`.
    gc.freeze = lambda: None
    os.environ["DJANGO_SETTINGS_MODULE"] = "truco.settings"
    django.setup()
    from truco import asgi

    site = asgi.application

    async def application(scope, receive, send):
        if scope["path"] != "/probe":
            return await site(scope, receive, send)
        found = probe(scope["query_string"].decode()) | {"blocks": blocks_outside_caches()}
        await send({"type": "http.response.start", "status": 200})
        return await send({"type": "http.response.body", "body": json.dumps(found).encode()})

    asgi.application = application
    main()
