"""A group's pages, and the requests that make, export and import one."""

from collections.abc import Callable, Coroutine
from typing import Any, Final

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec import Struct

from truco.groups.codes import GROUP_CODE_LENGTH
from truco.groups.limits import MAX_FILE_BYTES
from truco.groups.notices import Reason, RefusedError, require
from truco.groups.storage.facts import Word
from truco.groups.storage.files import BadGroupFileError, exported, read_facts
from truco.portraits import PORTRAITS, Portrait
from truco.serving.rates import Allowances, Rate, visitor
from truco.tables.codes import read_code
from truco.tables.commands import Text
from truco.tables.state.table import key_of
from truco.web.consumer import CLOCK
from truco.web.groups.presenters import words
from truco.web.groups.sockets import Token, groups

View = Callable[..., Coroutine[Any, Any, HttpResponse]]

# A large file keeps the server busy for a moment, so one address gets only so many.
FILES: Final = Rate(burst=30, per_second=0.2 * CLOCK.speed)
_FILE_LIMIT: Final = {"megabytes": MAX_FILE_BYTES // 2**20}
_files: Final = Allowances(FILES)


class Founding(Struct):
    seed: Word
    name: Text
    nickname: Text
    portrait: Portrait | None = None


async def index(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/index.html", _FILE_LIMIT)


async def page(request: HttpRequest, code: str, tv: bool = False) -> HttpResponse:
    """It is the same for every group: its socket does the rest."""
    return render(
        request,
        "groups/page.html",
        {
            "code": read_code(code)[:GROUP_CODE_LENGTH],
            "tv": tv,
            "portraits": PORTRAITS,
            **_FILE_LIMIT,
        },
    )


async def portraits(request: HttpRequest) -> HttpResponse:
    """All the portraits in a row, for a browser to draw into a picture of the standings."""
    return render(request, "groups/portraits.svg", {"portraits": PORTRAITS}, "image/svg+xml")


def _with_token(view: View) -> View:
    """A request's first line is the browser's token. A refusal is answered in plain text."""

    @require_POST
    async def wrapped(request: HttpRequest, **parts: str) -> HttpResponse:
        address = visitor(request.META["REMOTE_ADDR"])
        if not _files.of(address).spend():
            return _text(_("Too many tries. Wait a moment."), 429)
        try:
            first_line, _newline, body = request.body.partition(b"\n")
            return await view(msgspec.convert(first_line.decode(), Token), address, body, **parts)
        except msgspec.DecodeError, RecursionError, UnicodeError:
            return _text(words.reason(Reason.STALE), 400)
        except RefusedError as refused:
            return _text(words.reason(refused.reason), 400)
        except BadGroupFileError as error:
            return _text(words.flaw(error), 400)

    return wrapped


def _text(text: str | bytes, status: int = 200) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(text, "text/plain; charset=utf-8", status, headers=headers)


@_with_token
async def found(token: str, address: str, body: bytes) -> HttpResponse:
    asked = msgspec.json.decode(body, type=Founding)
    group = groups().found(token, asked.seed, asked.name, asked.nickname, asked.portrait, address)
    return _text(reverse("group", args=[group]))


@_with_token
async def take_file(token: str, address: str, body: bytes, code: str = "") -> HttpResponse:
    group = groups().take_file(read_facts(body), token, code, address)
    return _text(reverse("group", args=[group]))


@_with_token
async def export(token: str, address: str, body: bytes, code: str) -> HttpResponse:
    runner = groups().by_id(code)
    require(runner, Reason.MEMBERS_ONLY)
    assert runner
    members = runner.room.group.members
    require(person := members.member_with(key_of(code, token)), Reason.MEMBERS_ONLY)
    require(person in members.trusted, Reason.NEWCOMER)
    return _text(exported(runner.room.ledger))
