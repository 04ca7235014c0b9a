"""The pages. A table's page is the same for every code: its socket does the rest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from truco.tables.codes import read_code
from truco.tables.setup import Setup
from truco.tables.storage.snapshot import MAX_SNAPSHOT
from truco.web.presenters import words
from truco.web.presenters.choices import SOLO_FIELDS, setup_form

MAX_CODE = 20


async def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", setup_form(Setup(), *SOLO_FIELDS))


async def table(request: HttpRequest, mode: str, code: str = "") -> HttpResponse:
    context = {
        "mode": mode,
        "code": read_code(code)[:MAX_CODE],
        "max_snapshot": MAX_SNAPSHOT,
        "phrases": words.PHRASES,
    }
    return render(request, "table/page.html", context)


async def join(request: HttpRequest) -> HttpResponse:
    code = read_code(request.GET.get("code", ""))[:MAX_CODE]
    if not code:
        return redirect("home")
    return redirect("tv" if "tv" in request.GET else "guest", code)
