"""One browser tab in a group, and the message that brings it up to date."""

import asyncio
from typing import Any, Final

from django.urls import reverse

from truco.groups import commands
from truco.groups.live.room import Caller
from truco.groups.runner import GroupRunner
from truco.tables.commands import Command
from truco.web.consumer import Consumer
from truco.web.groups.presenters.layouts import layout
from truco.web.groups.presenters.scene import GroupScene, Reader

# The characters of pages in one message. The browser then asks for more.
BATCH: Final = 200_000

Message = dict[str, object]


class GroupScreen(Caller):
    """It sends only what this tab doesn't have yet. `at` names the view that it shows."""

    def __init__(
        self,
        token: str,
        key: str,
        address: str,
        socket: Consumer[Any],
        digests: dict[int, str],
        at: str,
    ) -> None:
        super().__init__(token, key, address)
        self.at = at
        self.awaits_more = False
        self.counted: list[commands.Count] = []
        self._socket = socket
        self._digests = digests
        self._stored_version = -1
        self._answers: Message = {}
        self._watching = False
        self._sections: dict[str, str] = {}
        self._has: Message = {}

    def answered(self, command: Command) -> None:
        self._answers["done"] = command.__struct_config__.tag
        if isinstance(command, commands.Count):
            self.counted.append(command)
        elif isinstance(command, commands.Go):
            self._watching = command.watch

    async def show(self, scene: GroupScene) -> None:
        if message := self._update(scene):
            await self._socket.say(**message)

    def _update(self, scene: GroupScene) -> Message:
        room = scene.room
        me = room.person(self)
        message, self._answers = self._answers, {}
        charter, members = room.group.charter, room.group.members
        gone = not me and members.has_known(self.key)
        state: Message = {"me": me, "name": charter.name, "gone": gone, "erased": members.erased}
        if me in members.trusted and not self.tv:
            state |= {"seed": charter.seed, "newcomers": scene.newcomers(self._socket.language)}
        # Someone who has just erased their name keeps that fact, to bring it back after a restart.
        if me or self._has.get("me"):
            self._add_pages(message, scene)
        if me:
            room.delivered = max(room.delivered, self._stored_version)
        if self.table:
            runner = room.tables.by_id(self.table)
            state["fixture"] = bool(runner and runner.room.table.fixed)
            state["over"] = scene.is_over(self.table)
        else:
            reader = Reader(self._socket.language, self._socket.scope, self, me)
            sections = {
                each.name: each.html for each in layout(scene, reader, self.at) if each.html
            }
            if changed := {
                k: html for k, html in sections.items() if self._sections.get(k) != html
            }:
                message["sections"] = changed
            self._sections = sections
            state |= {
                "at": self.at,
                "layout": [*sections],
                "follow": scene.table_to_follow(self, me),
            }
        message |= {key: value for key, value in state.items() if self._has.get(key, ...) != value}
        self._has = state
        if self.counted:
            message["counted"] = [self._receipt(scene, each) for each in self.counted]
            self.counted = []
        if self.spent:
            message["spent"], self.spent = self.spent, []
        if runner := room.tables.by_id(self.going_to):
            if me and not self._watching:
                message["portrait"] = room.group.members.active[me].portrait
            page = reverse("tv" if self._watching else "guest", args=[runner.room.table.code])
            message["go"], self.going_to = f"{page}?group={room.group.id}#{self.going_to}", ""
        return message

    def _add_pages(self, message: Message, scene: GroupScene) -> None:
        """The latest pages go first, since they are the ones that other browsers may not have."""
        ledger = scene.room.ledger
        if self.awaits_more or self._stored_version == ledger.version:
            return
        pages, size = {}, 0
        for number, page in scene.pages_lacking(self._digests):
            if size > BATCH:
                message["more"] = self.awaits_more = True
                break
            pages[number], self._digests[number] = page, page.digest
            size += len(page.sealed)
        else:
            self._stored_version = ledger.version
        if pages:
            message["ledger"] = pages

    def _receipt(self, scene: GroupScene, count: commands.Count) -> Message:
        names = [scene.cast(self._socket.language).side(side).name for side in count.sides]
        return {"id": count.id, "games": count.scorecard.games, "names": names}


def scene_of(runner: GroupRunner) -> GroupScene:
    """The scene that was last shown, unless the group's facts have changed since."""
    scene = runner.stage
    if not isinstance(scene, GroupScene) or scene.version != runner.room.ledger.version:
        scene = runner.stage = GroupScene(runner.room, None)
    return scene


async def show_all(runner: GroupRunner) -> None:
    """Tables get a turn between screens, so that a crowd on the group's page holds up no move."""
    runner.stage = GroupScene(runner.room, scene_of(runner))
    for caller in tuple(runner.room.callers):
        assert isinstance(caller, GroupScreen)
        await caller.show(scene_of(runner))
        await asyncio.sleep(0)
