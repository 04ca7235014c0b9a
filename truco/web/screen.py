"""One browser tab at a table, and the message that brings it up to date."""

from collections.abc import Awaitable, Callable

from django.utils import translation

from engine.view import SeatView
from truco.ledger.pages import Digests
from truco.serving.scopes import Scope
from truco.tables.live.presence import unmet
from truco.tables.live.room import Visitor
from truco.tables.runner import Runner
from truco.web.presenters import screens, words
from truco.web.presenters.fragments import Context, fragment, slots
from truco.web.presenters.news import Announcer
from truco.web.presenters.scene import Scene
from truco.web.presenters.scoreboard import card_order
from truco.web.presenters.viewer import Viewer, viewer_at
from truco.web.stored_state import Message, Sent, StoredState


class Screen(Visitor):
    """It sends only what this tab doesn't have yet. `hint` is a hint's name and markup."""

    def __init__(
        self,
        key: str | None,
        language: str,
        scope: Scope,
        send: Callable[[Message], Awaitable[None]],
        digests: Digests,
    ) -> None:
        super().__init__(key)
        self.language = language
        self.scope = scope
        self.send = send
        self.hint = "", ""
        self._announcer = Announcer()
        self._stored_state = StoredState(digests)
        self._viewer: Viewer | None = None
        self._off_the_felt = ""
        # A tab that has reconnected may still be counting down.
        self._sent = Sent(clock="unknown")

    async def show(self, runner: Runner, scene: Scene) -> None:
        if message := self.update(runner, scene):
            await self.send(message)

    async def refuse(self, reason: str) -> None:
        """A refused command gets the present screen again, so that its sender is back in step."""
        content = region(self.language, "screen", str(self._sent.values["screen"]))
        await self.send({"content": content, **({"notice": reason} if reason else {})})

    def update(self, runner: Runner, scene: Scene) -> Message:
        room, table = scene.room, scene.table
        message: Message = {}
        regions: dict[str, str] = {}
        if self._sent.is_new("roster", scene.roster_key) or not self._viewer:
            self._viewer = viewer = viewer_at(room, self.key, self.language, self.scope)
            self._off_the_felt = screens.off_the_felt(scene, viewer)
            if self._sent.is_new("menu", menu := screens.menu(scene, viewer)):
                regions["menu-body"] = menu
            if self._sent.is_new("placed", placed := viewer.person is not None):
                group = {"group": table.booking.by} if table.booking else {}
                message["table"] = {"id": table.id, "code": table.code, "placed": placed, **group}
            strangers = unmet(room, viewer.person) if viewer.person is not None else ()
            if self._sent.is_new("unmet", strangers) and strangers:
                message["roll_call"] = True
        viewer = self._viewer
        view = table.match.view_for(viewer.seat) if table.match else None
        if self._sent.is_new("decision", room.moment.decision):
            message["decision"] = room.moment.decision
        if content := self._content(scene, viewer, view, regions):
            message["content"] = content
        if view:
            news, sounds = self._announcer.news(scene, viewer, view)
            if news:
                message["news"], message["sounds"] = news, sounds
            if banter := self._announcer.banter(scene, viewer):
                message["banter"] = banter
            if shouts := self._announcer.shouts(scene, viewer):
                message["shouts"] = shouts
        if table.setup.timer:
            self._add_clock(message, runner, scene)
        self._stored_state.add_to(message, runner, scene, viewer)
        if self.notices:
            message["notice"] = self._take_notices(scene)
        return message

    def _content(
        self, scene: Scene, viewer: Viewer, view: SeatView | None, regions: dict[str, str]
    ) -> str:
        if view:
            hint = self.hint[1] if self.hint[0] == scene.room.hint_name() else ""
            html = screens.table_screen(scene, viewer, view, hint, self._off_the_felt)
            if self._sent.is_new(
                "order", order := card_order(self.language, view.rules, view.vira)
            ):
                regions["order-body"] = order
        else:
            html = screens.lobby_screen(scene, viewer)
        if self._sent.is_new("screen", html):
            regions["screen"] = html
        return "".join([region(self.language, name, each) for name, each in regions.items()])

    def _add_clock(self, message: Message, runner: Runner, scene: Scene) -> None:
        room, match, timer = scene.room, scene.table.match, scene.table.setup.timer
        timed = match and any(match.players[seat].human for seat in scene.deciding)
        deadline = room.moment.since + timer if timed and room.running() else None
        if self._sent.is_new("clock", deadline):
            seconds = deadline and runner.clock.seconds_to(deadline)
            message["clock"] = seconds and {"left": seconds, "of": timer / runner.clock.speed}

    def _take_notices(self, scene: Scene) -> str:
        notices, self.notices = self.notices, []
        with translation.override(self.language):
            return " ".join(
                words.notice(
                    kind, "" if about is None else words.person_name(scene.room.roster, about)
                )
                for kind, about in notices
            ).strip()


def region(language: str, name: str, html: str) -> str:
    return _region(language, name).format(html=html)


@fragment("region")
def _region(name: str) -> Context:
    return {"name": name, **slots("html")}


async def show_all(runner: Runner) -> None:
    scene = Scene(runner.room)
    for visitor in tuple(runner.room.visitors):
        assert isinstance(visitor, Screen)
        await visitor.show(runner, scene)
