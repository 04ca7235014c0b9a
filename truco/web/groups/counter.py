"""The score counter. It counts in the browser; the server only passes its score on to TVs."""

from dataclasses import dataclass, field
from typing import Annotated, Final

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from msgspec import Meta, Struct

from engine.rules import GOAL, LADDERS
from truco.groups.codes import COUNTER_CODE_LENGTH, derived_code, spaced
from truco.groups.scoring.scorecard import Scorecard
from truco.serving.addresses import invite_url, reachable_by_others
from truco.tables.codes import read_code
from truco.tables.commands import Text
from truco.tables.setup import Setup
from truco.web.consumer import Consumer, Ping
from truco.web.presenters import words
from truco.web.presenters.choices import fields


async def page(request: HttpRequest, code: str = "") -> HttpResponse:
    """With a `code`, it is the TV of that counter."""
    ladders = {
        "-".join(map(str, ladder)): [
            (points, words.call(ladder, step) if step else "") for step, points in enumerate(ladder)
        ]
        for ladder in LADDERS
    }
    ladder, length = fields(Setup(), ("ladder", "best_of"))
    ladder["options"] = {value: value.replace("-", "·") for value in ladders}
    context = {
        "code": read_code(code)[:COUNTER_CODE_LENGTH],
        "ladders": ladders,
        "fields": (ladder, length),
        "beans": range(GOAL),
    }
    return render(request, "counter/page.html", context)


class Show(Struct, tag_field="do", tag="show"):
    token: Annotated[str, Meta(min_length=16, max_length=64)]
    scorecard: Scorecard


class Watch(Struct, tag_field="do", tag="watch"):
    code: Text


@dataclass
class _Channel:
    """A counter and its TVs. It lasts while any of them is connected."""

    sockets: set[CounterConsumer] = field(default_factory=set)
    scorecard: Scorecard | None = None


_channels: Final[dict[str, _Channel]] = {}


class CounterConsumer(Consumer[Show | Watch]):
    """A socket's first message ties it to one counter."""

    decoder = msgspec.json.Decoder(Show | Watch | Ping)
    _code: str | None = None
    _counting = False

    async def heard(self, message: Show | Watch) -> None:
        if self._code is None:
            self._code = await self._first_heard(message)
        channel = _channels.setdefault(self._code, _Channel())
        channel.sockets.add(self)
        if isinstance(message, Watch):
            await self.say(scorecard=channel.scorecard)
        elif self._counting:
            channel.scorecard = message.scorecard
            for tv in [each for each in channel.sockets if not each._counting]:
                await tv.say(scorecard=message.scorecard)

    async def _first_heard(self, message: Show | Watch) -> str:
        if isinstance(message, Watch):
            return message.code
        self._counting = True
        code = derived_code(message.token, settings.SECRET_KEY, COUNTER_CODE_LENGTH)
        link = invite_url(self.scope, reverse("counter-tv", args=[code]))
        await self.say(code=spaced(code), link=link, reachable=reachable_by_others(self.scope))
        return code

    async def gone(self) -> None:
        if self._code is not None and (channel := _channels.get(self._code)):
            channel.sockets.discard(self)
            if not channel.sockets:
                del _channels[self._code]
