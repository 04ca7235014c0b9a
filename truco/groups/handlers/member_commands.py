"""Joining a group, vouching, and changing its members and its rules."""

from collections import Counter

from msgspec import ValidationError

from truco.groups import commands
from truco.groups.limits import MAX_MEMBERS
from truco.groups.live.room import Caller, GroupRoom, Knock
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


def _namesake(room: GroupRoom, name: str) -> int:
    active = room.group.members.active.values()
    return next((each.person for each in active if nicknames.look_alike(each.name, name)), 0)


def admit(room: GroupRoom, name: str, portrait: Portrait | None, role: str) -> int:
    """Someone who picks no portrait gets one that is least in use."""
    active = room.group.members.active
    require(len(active) < MAX_MEMBERS, Reason.TOO_MANY_MEMBERS)
    require(not _namesake(room, name), Reason.NAME_TAKEN)
    used = Counter(each.portrait for each in active.values())
    spare = min(room.rng.sample(PORTRAITS, len(PORTRAITS)), key=used.__getitem__)
    person = room.new_id()
    room.ledger.add(Role, person, role)
    room.ledger.add(Persona, person, name, portrait or spare)
    return person


def let_in(room: GroupRoom, key: str, person: int, vouched_by: int = 0) -> None:
    room.ledger.add(Browser, key, person, vouched_by, int(room.now))


def found(room: GroupRoom, key: str, name: str, portrait: Portrait | None) -> None:
    let_in(room, key, admit(room, name, portrait, "organiser"))


def enrol(room: GroupRoom, caller: Caller, command: commands.Enrol) -> None:
    _at_the_door(room, caller)
    name = nickname(command.nickname)
    if person := _namesake(room, name):
        claim(room, caller, commands.Claim(person))
    elif caller.founder:
        found(room, caller.key, name, command.portrait)
    elif room.group.charter.locked:
        _knock(room, Knock(caller.key, 0, name, command.portrait))
    else:
        let_in(room, caller.key, admit(room, name, command.portrait, "newcomer"))


def claim(room: GroupRoom, caller: Caller, command: commands.Claim) -> None:
    """Whoever has just imported the group needs no vouching, since nobody else is in it yet."""
    _at_the_door(room, caller)
    require(not command.person or command.person in room.group.members.active)
    if command.person and caller.founder:
        room.ledger.add(Role, command.person, "organiser")
        let_in(room, caller.key, command.person)
    elif command.person:
        _knock(room, Knock(caller.key, command.person))


def _at_the_door(room: GroupRoom, caller: Caller) -> None:
    require(not room.person(caller))
    members = room.group.members
    require(members.roles.get(members.owner_of(caller.key)) != "removed", Reason.REMOVED)
    caller.declined = False
    room.knocks = {n: knock for n, knock in room.knocks.items() if knock.key != caller.key}


def _knock(room: GroupRoom, knock: Knock) -> None:
    require(len(room.knocks) < MAX_MEMBERS, Reason.TOO_MANY_CLAIMS)
    room.knocks[room.new_id()] = knock


def may_vouch(room: GroupRoom, voucher: int, knock: Knock, online: set[int]) -> bool:
    """A stranger who has only just come in by the link can't hand out other people's names."""
    members = room.group.members
    if voucher == knock.person or voucher in members.organisers:
        return True
    for_organisers = knock.person in members.organisers and members.organisers & online
    return not (voucher in members.newcomers or knock.person in online or for_organisers)


def vouch(room: GroupRoom, caller: Caller, command: commands.Vouch) -> None:
    me, online = room.person(caller), room.online()
    knocks = {number: room.knocks[number] for number in command.claims if number in room.knocks}
    require(all(may_vouch(room, me, each, online) for each in knocks.values()), Reason.CANNOT_VOUCH)
    for number, knock in knocks.items():
        if command.agreed:
            let_in(
                room,
                knock.key,
                knock.person or admit(room, knock.name, knock.portrait, "member"),
                me,
            )
        del room.knocks[number]
        for each in room.callers:
            each.declined |= each.key == knock.key and not command.agreed


def settle(room: GroupRoom) -> None:
    """Drops the knocks that no longer apply, and lets newcomers count as members once an older
    member has been by to see them. A knock outlasts its socket, since phones go to sleep."""
    members = room.group.members
    room.knocks = {
        number: knock
        for number, knock in room.knocks.items()
        if not members.member_with(knock.key)
        and (not knock.person or knock.person in members.active)
    }
    if members.newcomers and room.online() - members.newcomers:
        for person in members.newcomers:
            room.ledger.add(Role, person, "member")


def add_member(room: GroupRoom, caller: Caller, command: commands.AddMember) -> None:
    room.seen[admit(room, nickname(command.nickname), None, "member")] = room.now


def _self_or_organiser(room: GroupRoom, caller: Caller, *people: int) -> None:
    me = room.person(caller)
    require(me in people or me in room.group.members.organisers, Reason.ORGANISERS_ONLY)


def rename(room: GroupRoom, caller: Caller, command: commands.Rename) -> None:
    _self_or_organiser(room, caller, command.person)
    active, name = room.group.members.active, nickname(command.nickname)
    require(command.person in active)
    require(_namesake(room, name) in (0, command.person), Reason.NAME_TAKEN)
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
        require(not _namesake(room, persona.name), Reason.NAME_TAKEN)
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
        matches = (sides for night in group.nights for sides, _ in group.scorelines(night.night))
        require(not any(both <= {*us, *them} for us, them in matches), Reason.NOT_DUPLICATES)
        cup = group.running_tournament
        require(not (cup and both <= cup.entrant_of.keys()), Reason.NOT_DUPLICATES)
        if command.person in members.organisers:
            room.ledger.add(Role, command.into, "organiser")
    room.ledger.add(Merged, command.person, command.into)


def erase(room: GroupRoom, caller: Caller, command: commands.Erase) -> None:
    """The person leaves. Their matches stay, under no name, since others played them too."""
    _self_or_organiser(room, caller, command.person)
    members = room.group.members
    require(command.person and members.same(command.person) == command.person)
    for named in room.ledger.all(TeamName):
        if command.person in members.team(named.team):
            room.ledger.add(TeamName, named.team, "")
    for person, same in members.same_as.items():
        if same == command.person:
            room.ledger.add(Persona, person, "", None)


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
