"""Refusals, as the plain text that the page then shows."""

import logging
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_POST

from truco.review.problems import BadFileError, Problem, caught
from truco.serving.rates import visitor
from truco.workers import REVIEWS, BusyError, WorkerError

View = Callable[[HttpRequest], Coroutine[Any, Any, HttpResponseBase]]

logger = logging.getLogger(__name__)

JOB_SECONDS: Final = 30
# For one address. It is under the pool's own limit, so that a review that has begun can finish.
MAX_AT_ONCE: Final = 12

PROBLEMS: Final = {
    Problem.EMPTY: gettext_lazy("This file is empty."),
    Problem.TOO_LARGE: gettext_lazy("This file is larger than %(number)s MB."),
    Problem.NOT_A_PROFILE: gettext_lazy("This isn't a profile exported from the stats page."),
    Problem.NEWER_PROFILE: gettext_lazy("This profile comes from a newer version of the game."),
    Problem.DAMAGED_PROFILE: gettext_lazy("This profile is damaged, or past a limit."),
    Problem.DAMAGED_RESULT: gettext_lazy("Result %(number)s in this profile is damaged."),
    Problem.DAMAGED_REVIEW: gettext_lazy("Saved match %(number)s in this profile is damaged."),
    Problem.DAMAGED_HABITS: gettext_lazy("The habits in this profile are damaged."),
    Problem.DAMAGED_SETTINGS: gettext_lazy("The settings in this profile are damaged."),
    Problem.PROFILE_NOT_JSON: gettext_lazy("This profile is cut short, or is no longer JSON."),
    Problem.MATCH_NOT_PROFILE: gettext_lazy(
        "This file is a match, not a profile. Open it with “Review a file”."
    ),
    Problem.PROFILE_NOT_MATCH: gettext_lazy(
        "This file is a profile, not a match. Import it on the stats page."
    ),
    Problem.NOT_JSON: gettext_lazy(
        "Line %(number)s is cut short, or isn't JSON. A match has one whole hand on each line."
    ),
    Problem.NOT_A_HAND: gettext_lazy("Line %(number)s isn't a hand record."),
    Problem.UNKNOWN_RULES: gettext_lazy(
        "Line %(number)s has a rule that this version of the game doesn't know."
    ),
    Problem.IMPOSSIBLE_HAND: gettext_lazy(
        "Line %(number)s has a card, seat, move or signal that can't be in that hand."
    ),
    Problem.ILLEGAL_ACTION: gettext_lazy("Line %(number)s has a move that the rules don't allow."),
    Problem.OWN_CARDS_HIDDEN: gettext_lazy("Line %(number)s hides cards that its player saw."),
    Problem.TOO_MANY_HANDS: gettext_lazy("This file has more than %(number)s hands."),
    Problem.MATCH_TOO_LONG: gettext_lazy("A match in this file has more than %(number)s hands."),
    Problem.NO_SUCH_CHOICE: gettext_lazy("This file has no such match or seat."),
}


def refusing(view: View) -> View:
    @require_POST
    @wraps(view)
    async def wrapped(request: HttpRequest) -> HttpResponseBase:
        try:
            response = await view(request)
        except (BadFileError, BusyError, WorkerError) as error:
            status, text = refusal(error)
            response = HttpResponse(text, "text/plain; charset=utf-8", status=status)
        response["Cache-Control"] = "no-store"
        return response

    return wrapped


def refusal(error: BadFileError | BusyError | WorkerError) -> tuple[int, str]:
    if isinstance(error, BadFileError):
        text = PROBLEMS[error.problem] % {"number": error.number}
        return 413 if error.problem is Problem.TOO_LARGE else 400, text
    if isinstance(error, BusyError):
        return 503, gettext("The server is busy with other reviews. Try again in a moment.")
    logger.error("A review job failed: %s", error)
    return 503, gettext("The server couldn't finish this. Try again in a moment.")


def upload(request: HttpRequest, limit: int) -> bytes:
    data = request.read(limit + 1)
    if len(data) > limit:
        raise BadFileError(Problem.TOO_LARGE, limit // 2**20)
    return data


async def in_worker[T](request: HttpRequest, work: Callable[..., T], *arguments: object) -> T:
    """Runs `work` in the share of the review workers that the request's address has."""
    return await REVIEWS.run(work, *arguments, seconds=JOB_SECONDS, address=_address(request))


async def read_in_worker[T](request: HttpRequest, read: Callable[..., T], *arguments: object) -> T:
    """A request's first job, which may be refused, and may find the file bad."""
    if REVIEWS.waiting[_address(request)] >= MAX_AT_ONCE:
        raise BusyError
    result: T | BadFileError = await in_worker(request, caught, read, *arguments)
    if isinstance(result, BadFileError):
        raise result
    return result


def _address(request: HttpRequest) -> str:
    return visitor(request.META["REMOTE_ADDR"])
