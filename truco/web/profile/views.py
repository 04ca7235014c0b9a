"""The stats page, drawn from the profile that the browser posts."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, pgettext

from engine.ai.habits.counts import Habits
from truco.profile.files import MAX_PROFILE_BYTES, MAX_RESULTS, exported, imported
from truco.profile.stats import Stats, read_stats
from truco.review.chart import polyline, spread
from truco.web.failures import read_in_worker, refusing, upload
from truco.web.review.words import OPPONENTS, SIZES, VARIANTS

# About 200 results, which take less time to add up than to send to a worker.
SMALL_PROFILE: Final = 2**15
ENOUGH_EVIDENCE: Final = 10


async def page(request: HttpRequest) -> HttpResponse:
    limits = {"max_results": MAX_RESULTS, "max_megabytes": MAX_PROFILE_BYTES // 2**20}
    return render(request, "profile/page.html", limits)


@refusing
async def report(request: HttpRequest) -> HttpResponse:
    data = upload(request, MAX_PROFILE_BYTES)
    is_small = len(data) <= SMALL_PROFILE
    stats = read_stats(data) if is_small else await read_in_worker(request, read_stats, data)
    context = {
        "stats": stats,
        "groups": _groups(stats),
        "line": stats.form and polyline(spread(stats.form.rates)),
        "recent": [
            (result, VARIANTS[result.variant], SIZES[result.seats], OPPONENTS[result.level])
            for result in stats.recent
        ],
        "reading": stats.habits and _reading(stats.habits),
    }
    return render(request, "profile/report.html", context)


@refusing
async def import_profile(request: HttpRequest) -> HttpResponse:
    return await _converted(request, imported)


@refusing
async def export_profile(request: HttpRequest) -> HttpResponse:
    return await _converted(request, exported)


async def _converted(request: HttpRequest, convert: Callable[[bytes], bytes]) -> HttpResponse:
    content = await read_in_worker(request, convert, upload(request, MAX_PROFILE_BYTES))
    return HttpResponse(content, "application/json")


def _groups(stats: Stats) -> list[tuple[str, list[tuple[object, object]]]]:
    titles: list[tuple[str, str, Mapping[Any, object]]] = [
        (pgettext("review", "By opponent"), "level", OPPONENTS),
        (pgettext("review", "By variant"), "variant", VARIANTS),
        (pgettext("review", "By table"), "seats", SIZES),
    ]
    return [
        (title, [(name, found[value]) for value, name in names.items() if value in found])
        for title, field, names in titles
        if (found := stats.groups[field])
    ]


def _reading(habits: Habits) -> list[str]:
    """What stands out, once there is enough to go by."""
    remarks = []
    if habits.answers >= ENOUGH_EVIDENCE and habits.fold_rate is not None:
        if habits.fold_rate > 0.6:
            remarks.append(gettext("You fold a lot, which invites bluffs."))
        elif habits.fold_rate < 0.2:
            remarks.append(gettext("You hardly ever fold, so bluffing you doesn't pay."))
    if habits.shown_calls >= ENOUGH_EVIDENCE and habits.bluff_rate is not None:
        if habits.bluff_rate > 0.35:
            remarks.append(gettext("Many of your calls are bluffs, so they are worth accepting."))
        elif habits.bluff_rate < 0.1:
            remarks.append(gettext("When you call, you nearly always have the cards."))
    if remarks:
        return remarks
    if habits.answers < ENOUGH_EVIDENCE:
        return [gettext("Too early to tell: Master needs to see you answer more calls.")]
    return [gettext("No habit stands out: you are hard to read.")]
