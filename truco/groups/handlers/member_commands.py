"""Changing a group's members and its rules."""

from collections import Counter

from msgspec import ValidationError

from truco.groups import commands
from truco.groups.limits import MAX_MEMBERS
from truco.groups.live.room import Caller, GroupRoom
from truco.groups.notices import Reason, RefusedError, require
from truco.groups.scoring.season import Team
from truco.groups.storage.facts import (
    MAX_TITLE,
    Browser,
    Charter,
    HouseRules,
    Merged,
    Persona,
    Role,
    TeamName,
)
from truco.ledger import nicknames
from truco.portraits import PORTRAITS, Portrait
from truco.tables.setup import from_choices, to_choices


def title(typed: str, *, optional: bool = False) -> str:
    """The name of a group, a tournament or a team."""
    name = nicknames.tidy(typed)
    if not nicknames.initial(name) and optional:
        return ""
    require(nicknames.initial(name) and len(name) <= MAX_TITLE, Reason.BAD_TITLE)
    return name


def nickname(typed: str) -> str:
    name = nicknames.tidy(typed)
    require(nicknames.is_usable(name), Reason.BAD_NAME)
    require(not nicknames.is_reserved(name), Reason.NAME_TAKEN)
    return name


def namesake(room: GroupRoom, name: str) -> int:
    active = room.group.members.active.values()
    return next((each.person for each in active if nicknames.look_alike(each.name, name)), 0)


def admit(room: GroupRoom, name: str, portrait: Portrait | None, role: str) -> int:
    """Someone who picks no portrait gets one that is least in use."""
    active = room.group.members.active
    require(len(active) < MAX_MEMBERS, Reason.TOO_MANY_MEMBERS)
    require(not namesake(room, name), Reason.NAME_TAKEN)
    used = Counter(each.portrait for each in active.values())
    spare = min(room.rng.sample(PORTRAITS, len(PORTRAITS)), key=used.__getitem__)
    person = room.new_id()
    room.ledger.add(Role, person, role)
    room.ledger.add(Persona, person, name, portrait or spare)
    return person


def let_in(room: GroupRoom, key: str, person: int, vouched_by: int = 0) -> None:
    room.ledger.add(Browser, key, person, vouched_by, int(room.now))


def add_member(room: GroupRoom, caller: Caller, command: commands.AddMember) -> None:
    room.seen[admit(room, nickname(command.nickname), None, "member")] = room.now


def _self_or_organiser(room: GroupRoom, caller: Caller, *people: int) -> None:
    me = room.person(caller)
    require(me in people or me in room.group.members.organisers, Reason.ORGANISERS_ONLY)


def rename(room: GroupRoom, caller: Caller, command: commands.Rename) -> None:
    _self_or_organiser(room, caller, command.person)
    active, name = room.group.members.active, nickname(command.nickname)
    require(command.person in active)
    require(namesake(room, name) in (0, command.person), Reason.NAME_TAKEN)
    room.ledger.add(
        Persona, command.person, name, command.portrait or active[command.person].portrait
    )


def set_role(room: GroupRoom, caller: Caller, command: commands.SetRole) -> None:
    members = room.group.members
    persona = members.personas.get(members.same(command.person))
    require(persona and persona.name and persona.person == command.person)
    last = members.organisers == {command.person}
    require(command.role == "organiser" or not last, Reason.LAST_ORGANISER)
    if persona and command.person not in members.active and command.role != "removed":
        require(len(members.active) < MAX_MEMBERS, Reason.TOO_MANY_MEMBERS)
        require(not namesake(room, persona.name), Reason.NAME_TAKEN)
    room.ledger.add(Role, command.person, command.role)


def merge(room: GroupRoom, caller: Caller, command: commands.Merge) -> None:
    """Two people who have sat at one match can't be the same. Merging someone into themselves
    parts them again."""
    group, both = room.group, {command.person, command.into}
    members = group.members
    if len(both) == 1:
        require(command.person in members.duplicates)
        require(len(members.active) < MAX_MEMBERS, Reason.TOO_MANY_MEMBERS)
    else:
        require(members.same(command.person) == command.person and command.into in members.active)
        matches = [sides for night in group.nights for sides, _ in group.scorelines(night.night)]
        matches += [each.sides for each in group.pending()]
        require(not any(both <= {*us, *them} for us, them in matches), Reason.NOT_DUPLICATES)
        cup = group.running_tournament
        require(not (cup and both <= cup.entrant_of.keys()), Reason.NOT_DUPLICATES)
        if members.roles.get(command.person) == "organiser":
            room.ledger.add(Role, command.into, "organiser")
    room.ledger.add(Merged, command.person, command.into)


def erase(room: GroupRoom, caller: Caller, command: commands.Erase) -> None:
    """The person leaves. Their matches stay, under no name, since others played them too."""
    _self_or_organiser(room, caller, command.person)
    require(command.person and room.group.members.same(command.person) == command.person)
    room.ledger.add(Persona, command.person, "", None)


def follow_erasures(room: GroupRoom) -> None:
    """With a name go those of its duplicates and of its teams, whichever copy they come from."""
    members = room.group.members
    for person, into in members.duplicates.items():
        if into in members.erased and person not in members.erased:
            room.ledger.add(Persona, person, "", None)
    for named in room.ledger.all(TeamName) if members.erased else ():
        if named.name and not set(members.erased).isdisjoint(members.team(named.team)):
            room.ledger.add(TeamName, named.team, "")


def sign_out_others(room: GroupRoom, caller: Caller, command: commands.SignOutOthers) -> None:
    _self_or_organiser(room, caller, command.person)
    require(command.person in room.group.members.active)
    for browser in room.group.members.browsers(command.person):
        if browser.key != caller.key:
            let_in(room, browser.key, 0)


def name_team(room: GroupRoom, caller: Caller, command: commands.NameTeam) -> None:
    _self_or_organiser(room, caller, *command.team)
    require(len(command.team) > 1 and are_members(room, command.team), Reason.BAD_TEAM)
    room.ledger.add(TeamName, tuple(sorted(command.team)), title(command.name, optional=True))


def are_members(room: GroupRoom, people: Team) -> bool:
    """Whether these are all members, and no two the same."""
    return len(set(people)) == len(people) and set(people) <= room.group.members.active.keys()


def set_charter(room: GroupRoom, caller: Caller, command: commands.SetCharter) -> None:
    room.ledger.add(Charter, room.group.charter.seed, title(command.name), command.locked)


def set_rules(room: GroupRoom, caller: Caller, command: commands.SetRules) -> None:
    try:
        setup = from_choices(command.choices)
    except ValidationError:
        raise RefusedError(Reason.STALE) from None
    room.ledger.add(HouseRules, tuple(to_choices(setup).items()))
