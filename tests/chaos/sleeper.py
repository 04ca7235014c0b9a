import asyncio
from contextlib import suppress

from websockets import WebSocketException

from tests.support.bots import Bot

MATCHES_SLEPT = 2


class Sleeper:
    """A member who sleeps through matches, is first back after a kill, and goes on alone.

    The players wait for `others_may_return`.
    """

    def __init__(self, audit):
        self.audit = audit
        self.others_may_return = asyncio.Event()
        self.others_may_return.set()
        self.went_on = 0
        self._slept_at = 0
        self._woken = asyncio.Event()

    async def join(self, server, code):
        self.bot = bot = await Bot(server).enter("guest", code=code)
        await bot.send(do="sit", nickname="Soneca")
        await bot.send(do="rest", resting=True)
        await bot.until(lambda: 'id="deal-me-in"' in bot.screen)
        await bot.leave()
        bot.on_push = lambda text, push: self.audit.note_stand_ins(push)
        return self

    def server_is_down(self):
        if len(self.audit.finished) >= self._slept_at + MATCHES_SLEPT:
            self.others_may_return.clear()
            self._woken.set()

    async def run(self, rng):
        while True:
            await self._woken.wait()
            with suppress(OSError, WebSocketException):
                await self._go_on_alone(rng)
            if self.others_may_return.is_set():
                self._slept_at = len(self.audit.finished)
                self._woken.clear()
            await asyncio.sleep(0.1)

    async def _go_on_alone(self, rng):
        bot = self.bot
        await bot.come_back()
        await bot.until(lambda: 'id="go-on"' in bot.screen)
        await bot.send(do="go_on")
        await bot.until(lambda: "offer-revival" not in bot.screen)
        self.went_on += 1
        self.others_may_return.set()
        await asyncio.sleep(rng.uniform(0, 1.5))
        await bot.leave()
