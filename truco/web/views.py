"""The pages. A table's page is the same for every code: its socket does the rest."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from engine.signals import CARD_SIGNALS, REQUESTS
from truco.groups.codes import COUNTER_CODE_LENGTH, GROUP_CODE_LENGTH
from truco.tables.codes import read_code
from truco.tables.setup import Setup
from truco.tables.storage.snapshot import MAX_SNAPSHOT
from truco.web.bundles import bundle_url
from truco.web.presenters import words
from truco.web.presenters.choices import SOLO_FIELDS, setup_form
from truco.web.presenters.signal_words import SIGNALS

MAX_CODE = 20
# What a code that isn't a table's leads to, by its length: on a phone, and on a TV.
PAGES = {
    GROUP_CODE_LENGTH: ("group", "group-tv"),
    COUNTER_CODE_LENGTH: ("counter-tv", "counter-tv"),
}
LINK = re.compile(r"/(?:tv?|g|counter)/(?P<code>\w+)/?(?P<table>#\w+|)", re.IGNORECASE)


async def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", setup_form(Setup(), *SOLO_FIELDS))


async def table(request: HttpRequest, mode: str, code: str = "") -> HttpResponse:
    context = {
        "mode": mode,
        "code": read_code(code)[:MAX_CODE],
        "max_snapshot": MAX_SNAPSHOT,
        "phrases": words.PHRASES,
        "requests": {signal: SIGNALS[signal] for signal in REQUESTS},
        "card_signals": {signal: SIGNALS[signal] for signal in CARD_SIGNALS},
    }
    styles = bundle_url("css", "base+portraits+setup+table+hint")
    scripts = bundle_url("js", "htmx+base+sound+setup+arrows+awake+table")
    response = render(request, "table/page.html", context | {"styles": styles, "scripts": scripts})
    # A browser asks for these as the headers arrive, before it has read any of the page.
    response["Link"] = f"<{styles}>; rel=preload; as=style, <{scripts}>; rel=preload; as=script"
    return response


async def join(request: HttpRequest) -> HttpResponse:
    """Takes a code, or any text with a link in it."""
    typed = request.GET.get("code", "")
    link = LINK.search(typed)
    code = read_code(link["code"] if link else typed)[:MAX_CODE]
    if not code:
        return redirect("home")
    page, tv = PAGES.get(len(code), ("guest", "tv"))
    path = reverse(tv if "tv" in request.GET else page, args=[code])
    return redirect(path + (link["table"] if link else ""))
