"""The one way into a room: a command, then whatever follows from it or from the time."""

from collections.abc import Callable
from typing import Any, Final

from truco.tables import commands
from truco.tables.commands import Command
from truco.tables.handlers import host_commands, member_commands, places, talk_commands
from truco.tables.live import play, presence, revival
from truco.tables.live.pacing import pause
from truco.tables.live.room import Room
from truco.tables.notices import DeniedError, Notice
from truco.tables.state import seating

FOR_ANYONE: Final[dict[type[Command], Callable[[Room, str, Any], None]]] = {
    commands.Sit: places.sit,
    commands.Claim: places.claim,
    commands.CancelClaim: places.cancel_claim,
    commands.PickPortrait: talk_commands.pick_portrait,
}
FOR_MEMBERS: Final[dict[type[Command], Callable[[Room, int, Any], None]]] = {
    commands.Act: member_commands.act,
    commands.PlayOn: member_commands.play_on,
    commands.Hint: member_commands.hint,
    commands.Pause: member_commands.pause,
    commands.Rest: member_commands.rest,
    commands.Leave: member_commands.leave,
    commands.Shout: talk_commands.shout,
    commands.SendSignal: talk_commands.send_signal,
    commands.WaitForSignal: talk_commands.wait_for_signal,
    commands.Advise: talk_commands.advise,
    commands.StandIn: member_commands.stand_in,
    commands.TakeBack: member_commands.take_back,
    commands.GoOn: member_commands.go_on,
    commands.AnswerClaim: places.answer_claim,
}
FOR_THE_HOST: Final[dict[type[Command], Callable[[Room, Any], None]]] = {
    commands.Start: host_commands.start,
    commands.OpenLobby: host_commands.open_lobby,
    commands.DropSeries: host_commands.drop_series,
    commands.EndEvening: host_commands.end_evening,
    commands.Configure: host_commands.configure,
    commands.SetPace: host_commands.set_pace,
    commands.Assign: host_commands.assign,
    commands.Remove: host_commands.remove,
    commands.Lock: host_commands.lock,
}
COMMANDS: Final = (*FOR_ANYONE, *FOR_MEMBERS, *FOR_THE_HOST)
_SOLO: Final = (
    commands.Act,
    commands.Hint,
    commands.Pause,
    commands.Start,
    commands.SetPace,
    commands.Shout,
    commands.SendSignal,
    commands.WaitForSignal,
    commands.PickPortrait,
)
_WHILE_REVIVING: Final = (
    commands.GoOn,
    commands.Claim,
    commands.CancelClaim,
    commands.PickPortrait,
)
# Whoever booked a table chooses its people, and a fixed table's seats and rules too.
_NOT_BOOKED: Final = (commands.Sit, commands.Lock)
_NOT_FIXED: Final = (
    *(commands.Rest, commands.Leave, commands.Remove, commands.Assign, commands.Configure),
    *(commands.OpenLobby, commands.DropSeries, commands.EndEvening),
)


def apply_command(room: Room, key: str | None, command: Command) -> None:
    """Raises `DeniedError` or `IllegalActionError`, with nothing changed."""
    kind, person = type(command), room.roster.member_with(key)
    if key is None or (person is None and kind not in FOR_ANYONE):
        raise DeniedError(Notice.NOT_SEATED)
    if kind in FOR_THE_HOST and person != room.table.host:
        raise DeniedError(Notice.HOST_ONLY)
    if (room.table.solo and kind not in _SOLO) or (room.revival and kind not in _WHILE_REVIVING):
        raise DeniedError(Notice.NOT_NOW)
    if (room.table.booking and kind in _NOT_BOOKED) or (room.table.fixed and kind in _NOT_FIXED):
        raise DeniedError(Notice.NOT_NOW)
    if isinstance(command, commands.Decision) and command.decision != room.moment.decision:
        raise DeniedError(Notice.STALE)
    if kind in FOR_THE_HOST:
        FOR_THE_HOST[kind](room, command)
    elif person is not None and kind in FOR_MEMBERS:
        FOR_MEMBERS[kind](room, person, command)
    else:
        FOR_ANYONE[kind](room, key, command)
    presence.note_awake(room, key)


def settle(room: Room) -> None:
    """Does all that is due by `room.now`, and stamps the table. Call it after every change."""
    revival.follow_history(room)
    seating.follow(room.table, room.roster)
    places.drop_dead_claims(room)
    if room.awaited():
        return
    if room.revival:
        revival.conclude(room)
    if room.running():
        presence.welcome_back(room)
        presence.pass_the_host(room)
        if _all_gathered(room):
            seating.start(room.table, room.roster, room.rng)
        if match := room.table.live_match:
            play.open_hand(room, match)
            play.follow_folds(room, match)
    room.commit()
    if room.moment.conceding and room.table.match:
        play.follow_concession(room, room.table.match)
        room.commit()
    if (due := _deal_at(room)) is not None and room.now >= due and room.table.match:
        play.deal(room, room.table.match)
        room.commit()


def _all_gathered(room: Room) -> bool:
    """A booked table deals its first match by itself, once all who are seated have come."""
    table = room.table
    return table.gathering and bool(table.seated) and room.present().issuperset(table.seated)


def wake_at(room: Room) -> float | None:
    """When the room next changes, or offers something new, by time alone."""
    table = room.table
    times = [_deal_at(room), *room.replaceable_at().values()]
    if room.revival:
        times.append(room.revival.may_go_on_at)
    if table.setup.timer and table.live_match:
        times.append(room.moment.since + table.setup.timer)
    if table.host in room.roster.members and table.host not in room.present():
        times.append(room.gone_at(table.host))
    return min((time for time in times if time is not None and time > room.now), default=None)


def _deal_at(room: Room) -> float | None:
    match = room.table.match
    if match and match.hand.outcome and match.winner is None and room.running():
        return room.moment.since + pause(match.hand, room.table.setup.pace)
    return None
