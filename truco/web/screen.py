"""One browser tab at a table, and the message that brings it up to date."""

from collections.abc import Awaitable, Callable

import msgspec
from django.utils import translation

from engine.ai.habits.stored import StoredHabits
from engine.rules import Seat
from engine.view import SeatView
from truco.serving.scopes import Scope
from truco.tables import tally
from truco.tables.live.room import Visitor
from truco.tables.runner import Runner
from truco.web.presenters import screens, words
from truco.web.presenters.fragments import Context, fragment, slots
from truco.web.presenters.news import Announcer
from truco.web.presenters.scene import Scene
from truco.web.presenters.scoreboard import card_order
from truco.web.presenters.viewer import Viewer, viewer_at

Message = dict[str, object]


class Screen(Visitor):
    """It sends only what this tab doesn't have yet. `hint` is markup for one decision."""

    def __init__(
        self, key: str | None, language: str, scope: Scope, send: Callable[[str], Awaitable[None]]
    ) -> None:
        super().__init__(key)
        self.language = language
        self.scope = scope
        self.send = send
        self.hint = "", ""
        self._announcer = Announcer()
        self._viewer: Viewer | None = None
        self._company: object = None
        self._off_the_felt = ""
        # A tab that has reconnected may still be counting down.
        self._has: dict[str, object] = {"clock": "unknown"}

    async def show(self, runner: Runner, scene: Scene) -> None:
        if message := self.update(runner, scene):
            await self.send(msgspec.json.encode(message).decode())

    async def refuse(self, reason: str) -> None:
        """A refused command gets the present screen again, so that its sender is back in step."""
        content = region(self.language, "screen", str(self._has["screen"]))
        message = {"content": content} | ({"notice": reason} if reason else {})
        await self.send(msgspec.json.encode(message).decode())

    def update(self, runner: Runner, scene: Scene) -> Message:
        room, table = scene.room, scene.table
        message: Message = {}
        regions: dict[str, str] = {}
        if not self._viewer or scene.company != self._company:
            self._company = scene.company
            self._viewer = viewer = viewer_at(table, self.key, self.language, self.scope)
            self._off_the_felt = screens.off_the_felt(scene, viewer)
            regions["menu-body"] = screens.menu(scene, viewer) if table.match else ""
            if self._is_new("placed", placed := viewer.person is not None):
                message["table"] = {"id": table.id, "code": table.code, "placed": placed}
        viewer = self._viewer
        view = table.match.view_for(viewer.seat) if table.match else None
        if self._is_new("decision", room.moment.decision):
            message["decision"] = room.moment.decision
        if content := self._content(scene, viewer, view, regions):
            message["content"] = content
        if view:
            news, sounds = self._announcer.news(scene, viewer, view)
            if news:
                message["news"], message["sounds"] = news, sounds
            if shouts := self._announcer.shouts(scene, viewer):
                message["shouts"] = shouts
        if table.setup.timer:
            self._add_clock(message, runner, scene)
        if viewer.person is not None:
            self._add_keepsakes(message, runner, scene, viewer.person, viewer.seat)
        if self.notices:
            message["notice"] = self._take_notices(scene)
        return message

    def _is_new(self, part: str, value: object) -> bool:
        is_new = self._has.get(part) != value
        self._has[part] = value
        return is_new

    def _content(
        self, scene: Scene, viewer: Viewer, view: SeatView | None, regions: dict[str, str]
    ) -> str:
        if view:
            hint = self.hint[1] if self.hint[0] == scene.room.moment.decision else ""
            html = screens.table_screen(scene, viewer, view, hint, self._off_the_felt)
            if self._is_new("order", order := card_order(self.language, view.rules, view.vira)):
                regions["order-body"] = order
        else:
            html = screens.lobby_screen(scene, viewer)
        if self._is_new("screen", html):
            regions["screen"] = html
        return "".join([region(self.language, name, each) for name, each in regions.items()])

    def _add_clock(self, message: Message, runner: Runner, scene: Scene) -> None:
        room, match, timer = scene.room, scene.table.match, scene.table.setup.timer
        timed = match and any(match.players[seat].human for seat in scene.deciding)
        deadline = room.moment.since + timer if timed and room.running() else None
        if self._is_new("clock", deadline):
            seconds = deadline and runner.clock.seconds_to(deadline)
            message["clock"] = seconds and {"left": seconds, "of": timer / runner.clock.speed}

    def _add_keepsakes(
        self, message: Message, runner: Runner, scene: Scene, person: int, seat: Seat | None
    ) -> None:
        """What the browser stores: the snapshot, results, a review and the model of the player."""
        room, table, match = scene.room, scene.table, scene.table.match
        if self._is_new("stamp", room.stamp):
            message["stamp"], message["snapshot"] = room.stamp, runner.sealed()
        if match and seat is not None and not scene.over:
            if self._is_new("unfinished", (match.id, scene.public.score_after, match.hints)):
                message["unfinished"] = tally.result_for(match, seat, room.now)
        elif self._is_new("unfinished", False):
            message["unfinished"] = None
        if self._is_new("results", results := table.people[person].results):
            message["results"] = results
        if scene.over and match and seat is not None and self._is_new("review", match.id):
            if records := tally.records_for(match, seat):
                message["review"] = {"id": match.id, "seat": seat, "records": records}
            if table.solo and table.in_series:
                message["games"] = match.games
        habits = room.habits.get(self.key or "")
        if self._has.setdefault("habits", habits) is not habits:
            self._has["habits"] = habits
            message["habits"] = habits and StoredHabits.of(habits)

    def _take_notices(self, scene: Scene) -> str:
        notices, self.notices = self.notices, []
        with translation.override(self.language):
            return " ".join(
                words.notice(kind, "" if about is None else words.person_name(scene.table, about))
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
