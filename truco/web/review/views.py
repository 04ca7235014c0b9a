"""The review page, and the stream that fills it: a JSON line for each part, as it is ready."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from typing import Final

import msgspec
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.shortcuts import render
from msgspec import Struct

from truco.review.analysis import HandReview, costliest, review_hand
from truco.review.matches import MAX_RECORD_BYTES, Opened, open_match
from truco.review.problems import BadFileError, Problem
from truco.web.failures import in_worker, read_in_worker, refusal, refusing, upload
from truco.web.review.hand import render_hand, render_puzzle
from truco.web.review.summary import render_chart, render_hand_list, render_heading
from truco.workers import BusyError, WorkerError

GZIP_FORMAT: Final = 16 + zlib.MAX_WBITS

# Rendered markup is a subclass of `str`, which msgspec leaves to the hook.
_encoder: Final = msgspec.json.Encoder(enc_hook=str.__str__)


class Query(Struct, frozen=True):
    match: int = 0
    seat: int | None = None


class Part(Struct, frozen=True, omit_defaults=True):
    """Markup to add to the element whose id is `into`. The last has `progress` 1, or an `error`."""

    into: str = ""
    html: str = ""
    progress: float = 0.0
    error: str = ""


async def page(request: HttpRequest) -> HttpResponse:
    return render(request, "review/page.html", {"max_megabytes": MAX_RECORD_BYTES // 2**20})


@refusing
async def analyse(request: HttpRequest) -> StreamingHttpResponse:
    try:
        query = msgspec.convert(request.GET.dict(), Query, strict=False)
    except msgspec.ValidationError:
        raise BadFileError(Problem.NO_SUCH_CHOICE) from None
    data = upload(request, MAX_RECORD_BYTES)
    opened = await read_in_worker(request, open_match, data, query.match, query.seat)
    lines = (_encoder.encode(part) + b"\n" async for part in _parts(request, opened, query.match))
    # This header tells nginx to pass each line on at once.
    headers = {"X-Accel-Buffering": "no"}
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        headers["Content-Encoding"] = "gzip"
    content = _gzipped(lines) if "Content-Encoding" in headers else lines
    return StreamingHttpResponse(content, "application/x-ndjson", headers=headers)


async def _parts(request: HttpRequest, opened: Opened, index: int) -> AsyncIterator[Part]:
    hands, seat = opened.match.hands, opened.seat
    yield Part("heading", render_heading(opened, index))
    reviews: list[HandReview] = []
    for place, hand in enumerate(hands):
        try:
            reviews.append(await in_worker(request, review_hand, hand, seat))
        except (BusyError, WorkerError) as error:
            yield Part(error=refusal(error)[1])
            return
        html = render_hand(opened, place, reviews[-1])
        yield Part("hands", html, len(reviews) / (len(hands) + 1))
    # Tables get the event loop back between any two parts.
    for place, decision in costliest(reviews):
        await asyncio.sleep(0)
        yield Part("puzzles", render_puzzle(opened, place, decision))
    await asyncio.sleep(0)
    yield Part("hand-list", render_hand_list(opened, reviews))
    await asyncio.sleep(0)
    yield Part("chart", render_chart(reviews), 1)


async def _gzipped(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Django's middleware would make a gzip file of each chunk; browsers read only the first."""
    packer = zlib.compressobj(wbits=GZIP_FORMAT)
    async for chunk in chunks:
        yield packer.compress(chunk) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()
