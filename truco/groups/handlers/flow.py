"""The one way into a group: a command, and then whatever follows from it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from truco.groups import commands
from truco.groups.handlers import (
    door_commands,
    member_commands,
    night_commands,
    result_commands,
    tournament_commands,
)
from truco.groups.limits import OVERRUN
from truco.groups.live import bookings
from truco.groups.live.room import Caller, GroupRoom
from truco.groups.notices import Reason, RefusedError, require
from truco.tables.commands import Command
from truco.tables.runner import Runner
from truco.tables.state.table import key_of

Handlers = dict[type[Command], Callable[[GroupRoom, Caller, Any], None]]

FOR_ANYONE: Final[Handlers] = {
    commands.Enrol: door_commands.enrol,
    commands.Claim: door_commands.claim,
    commands.Go: night_commands.go,
}
# Those of these that name a person are for that person, or for an organiser.
FOR_NEWCOMERS: Final[Handlers] = {
    commands.Vouch: door_commands.vouch,
    commands.Welcome: door_commands.welcome,
    commands.Rename: member_commands.rename,
    commands.Erase: member_commands.erase,
    commands.SignOutOthers: member_commands.sign_out_others,
    commands.Rest: night_commands.rest,
    commands.Confirm: result_commands.confirm,
    commands.HandIn: result_commands.hand_in,
}
FOR_MEMBERS: Final[Handlers] = {
    commands.NameTeam: member_commands.name_team,
    commands.Pair: night_commands.pair,
    commands.Count: result_commands.count,
    commands.StopCounting: result_commands.stop_counting,
    commands.EnterTeam: tournament_commands.enter_team,
    commands.DropTeam: tournament_commands.drop_team,
}
FOR_LEADERS: Final[Handlers] = {
    commands.NewNight: night_commands.new_night,
    commands.EndNight: night_commands.end_night,
    commands.Deal: night_commands.deal,
}
FOR_ORGANISERS: Final[Handlers] = {
    commands.AddMember: member_commands.add_member,
    commands.SetRole: member_commands.set_role,
    commands.Merge: member_commands.merge,
    commands.SetCharter: member_commands.set_charter,
    commands.SetRules: member_commands.set_rules,
    commands.CloseSeason: night_commands.close_season,
    commands.Correct: result_commands.correct,
    commands.OpenSignUp: tournament_commands.open_sign_up,
    commands.EnterEveryone: tournament_commands.enter_everyone,
    commands.StartTournament: tournament_commands.start,
    commands.AwardWalkover: tournament_commands.award_walkover,
    commands.Withdraw: tournament_commands.withdraw,
    commands.CancelTournament: tournament_commands.cancel,
}
HANDLERS: Final = FOR_ANYONE | FOR_NEWCOMERS | FOR_MEMBERS | FOR_LEADERS | FOR_ORGANISERS
# A group that is past every limit still lets its members back in, and lets them erase a name.
_ALWAYS: Final = (
    *(commands.Claim, commands.Vouch, commands.Welcome),
    *(commands.Erase, commands.Go, commands.HandIn),
)


def apply_command(room: GroupRoom, caller: Caller, command: Command) -> None:
    """Raises `RefusedError` or `UndoesError`."""
    kind, person = type(command), room.person(caller)
    require(person or kind in FOR_ANYONE, Reason.MEMBERS_ONLY)
    require(kind not in FOR_MEMBERS or person in room.group.members.trusted, Reason.NEWCOMER)
    require(kind not in FOR_LEADERS or person in room.leaders(), Reason.ORGANISERS_ONLY)
    organiser = person in room.group.members.organisers
    require(kind not in FOR_ORGANISERS or organiser, Reason.ORGANISERS_ONLY)
    require(kind in _ALWAYS or room.fullness() < OVERRUN, Reason.FULL)
    HANDLERS[kind](room, caller, command)


def arrive(room: GroupRoom, caller: Caller) -> None:
    room.callers.append(caller)


def leave(room: GroupRoom, caller: Caller) -> None:
    room.callers.remove(caller)
    if not caller.tv and (person := room.person(caller)):
        room.seen[person] = room.now


def settle(room: GroupRoom) -> None:
    """Does all that follows from the changes so far. Call it before showing the group."""
    door_commands.drop_dead_knocks(room)
    member_commands.follow_erasures(room)
    wanted = bookings.tables(room)
    for table in {*wanted, *(caller.table for caller in room.callers)}:
        if runner := room.tables.by_id(table):
            bookings.keep_up(room, runner)
    for caller in room.callers:
        runner = room.tables.by_id(caller.table) if caller.table in wanted else None
        if runner and not caller.tv and room.person(caller):
            _recognise(room, caller, runner)


def _recognise(room: GroupRoom, caller: Caller, runner: Runner) -> None:
    """A member may come by the table's own link, or in a browser that the table doesn't know."""
    if runner.room.roster.owner_of(key_of(caller.table, caller.token)) is None:
        with suppress(RefusedError):
            bookings.seat(room, caller, runner)
