"""What every socket does: it reads JSON messages, at a limited rate, and answers pings."""

import os
from typing import Any, ClassVar, Final

import msgspec
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from msgspec import Struct

from truco.serving.rates import Allowance, Rate
from truco.tables.notices import Notice
from truco.tables.runner import Clock
from truco.web.presenters import words

CLOCK: Final = Clock(float(os.environ.get("TRUCO_CLOCK_SPEED", "1")))
MESSAGES: Final = Rate(burst=60, per_second=10 * CLOCK.speed)


class Ping(Struct, tag_field="do", tag="ping"):
    pass


class Consumer[M](AsyncWebsocketConsumer):
    """A subclass gives the `decoder` of its messages and of `Ping`, and says what to do."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    scope: Any

    def __init__(self) -> None:
        super().__init__()
        self.language: str = settings.LANGUAGE_CODE
        self._allowance = Allowance(MESSAGES)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """With no channel layer or database, Channels' own loop would only add a task and a
        trip to a thread for each message."""
        self.scope, self.base_send = scope, send
        try:
            await self.websocket_connect(await receive())
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"))
        finally:
            await self.gone()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self._allowance.spend():
            return await self.tell(Notice.TOO_FAST)
        try:
            message = self.read(text_data or "")
        except msgspec.DecodeError, RecursionError, UnicodeError:
            return await self.tell(Notice.MALFORMED)
        return await (self.say(pong=True) if isinstance(message, Ping) else self.heard(message))

    def read(self, text: str) -> M | Ping:
        message: M | Ping = self.decoder.decode(text)
        return message

    async def heard(self, message: M) -> None:
        raise NotImplementedError

    async def gone(self) -> None:
        raise NotImplementedError

    def speak(self, language: str) -> None:
        if language in dict(settings.LANGUAGES):
            self.language = language

    def words(self, notice: Notice) -> str:
        with translation.override(self.language):
            return words.notice(notice)

    async def tell(self, notice: Notice) -> None:
        await self.say(notice=self.words(notice))

    async def say(self, **message: object) -> None:
        await self.push(message)

    async def push(self, message: dict[str, object]) -> None:
        """ASGI wants text as a `str`. Our `Socket` takes it as UTF-8 too, which saves decoding a
        whole screen only to encode it again."""
        event: Any = {"type": "websocket.send", "text": msgspec.json.encode(message)}
        await self.base_send(event)
