"""The optional passphrase that keeps strangers out, and the invitations that stand in for it."""

import unicodedata
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Final
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.http.cookie import parse_cookie
from django.shortcuts import render
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.decorators import async_only_middleware
from django.utils.http import escape_leading_slashes

from truco.serving import limits
from truco.serving.rates import Allowances

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

COOKIE: Final = "truco_pass"
COOKIE_SECONDS: Final = 365 * 24 * 60 * 60
INVITATION: Final = "invite"
# What the passphrase page itself needs.
OPEN_PATHS: Final = ("/assets/", "/language/", "/favicon.ico")


def is_admitted(cookie_header: str) -> bool:
    if not settings.PASSPHRASE:
        return True
    return constant_time_compare(parse_cookie(cookie_header).get(COOKIE, ""), _sign("cookie"))


def with_invitation(path: str) -> str:
    """`path`, made to open in one tap for as long as the passphrase stays the same."""
    if not settings.PASSPHRASE:
        return path
    parts = urlsplit(path)
    query = filter(None, [parts.query, f"{INVITATION}={_sign(unquote(parts.path))}"])
    return parts._replace(query="&".join(query)).geturl()


@async_only_middleware
def ask_for_passphrase(get_response: Handler) -> Handler:
    guesses = Allowances(limits.WRONG_PASSPHRASES)

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if is_admitted(request.headers.get("Cookie", "")) or request.path.startswith(OPEN_PATHS):
            return await get_response(request)
        if constant_time_compare(request.GET.get(INVITATION, ""), _sign(request.path)):
            return _admit(request)
        if "passphrase" not in request.POST:
            return _ask(request, HTTPStatus.FORBIDDEN)
        allowance = guesses.of(request.META["REMOTE_ADDR"])
        if allowance.left() < 1:
            return _ask(request, HTTPStatus.TOO_MANY_REQUESTS, problem="wait")
        if constant_time_compare(_fold(request.POST["passphrase"]), _fold(settings.PASSPHRASE)):
            return _admit(request)
        allowance.spend()
        return _ask(request, HTTPStatus.FORBIDDEN, problem="wrong")

    return middleware


def _ask(request: HttpRequest, status: HTTPStatus, problem: str = "") -> HttpResponse:
    response = render(request, "serving/passphrase.html", {"problem": problem}, status=status)
    response["Cache-Control"] = "no-store"
    return response


def _admit(request: HttpRequest) -> HttpResponse:
    target = escape_leading_slashes(request.get_full_path())
    response = HttpResponseRedirect(target, status=HTTPStatus.SEE_OTHER)
    response.set_cookie(
        COOKIE,
        _sign("cookie"),
        max_age=COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


def _sign(subject: str) -> str:
    """Keyed by the secret key, so that it gives no way to try passphrases offline."""
    salt = f"passphrase:{_fold(settings.PASSPHRASE)}"
    return salted_hmac(salt, subject, algorithm="sha256").hexdigest()[:24]


def _fold(phrase: object) -> str:
    """Phone keyboards add capitals and spaces of their own. The cut bounds the work."""
    return " ".join(unicodedata.normalize("NFKC", str(phrase)[:1000]).casefold().split())
