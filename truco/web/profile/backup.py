"""The cookies that back a profile up. Their text means nothing here: static/js/base/backup.js
writes and reads it, and this only compresses it, and sets the cookie that a script can't.
"""

import zlib
from http import HTTPStatus
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

PARTS: Final = ("player", "habits", "results-0", "results-1", "results-2")
# A script sets this one, when the player erases everything.
ERASED: Final = "truco_erased"
# The longest life that browsers grant.
SECONDS: Final = 400 * 24 * 60 * 60
MAX_TEXT_BYTES: Final = 20_000
# By default, nginx answers 502 when a response's headers come to more than 4,096 bytes.
MAX_COOKIE_BYTES: Final = 3200


# Another site can't send a PUT, so it can't plant a token that it knows.
@require_http_methods(["GET", "PUT"])
@never_cache
async def part(request: HttpRequest, name: str) -> HttpResponse:
    """Answers with the JSON that the part's cookie holds. A PUT also replaces it."""
    is_erased = ERASED in request.COOKIES
    held = b"" if is_erased else _opened(request.COOKIES.get(_cookie(name), ""))
    response = HttpResponse(held or b"null", "application/json")
    if is_erased:
        if request.method == "PUT":
            response.status_code = HTTPStatus.CONFLICT
        root = request.path.removesuffix(name)
        response.delete_cookie(ERASED, root)
        for each in PARTS:
            response.delete_cookie(_cookie(each), root + each)
    elif request.method == "PUT":
        text = request.read(MAX_TEXT_BYTES + 1)
        value = urlsafe_base64_encode(zlib.compress(text, level=9))
        if len(text) > MAX_TEXT_BYTES or len(value) > MAX_COOKIE_BYTES:
            return HttpResponse(status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        response.set_cookie(
            _cookie(name),
            value,
            max_age=SECONDS,
            path=request.path,
            secure=request.is_secure(),
            httponly=True,
            samesite="Strict",
        )
    return response


def _cookie(name: str) -> str:
    return f"truco_{name}"


def _opened(value: str) -> bytes:
    """A damaged cookie holds nothing."""
    try:
        return zlib.decompressobj().decompress(urlsafe_base64_decode(value), MAX_TEXT_BYTES)
    except ValueError, zlib.error:
        return b""
