"""Coming into a group: as its founder, as a newcomer, or in a browser that needs vouching for."""

from truco.groups import commands
from truco.groups.handlers.member_commands import admit, let_in, namesake, nickname
from truco.groups.limits import MAX_MEMBERS
from truco.groups.live.room import Caller, GroupRoom, Knock
from truco.groups.notices import Reason, require
from truco.groups.storage.facts import Role, Welcomed
from truco.portraits import Portrait


def found(room: GroupRoom, key: str, name: str, portrait: Portrait | None) -> None:
    let_in(room, key, admit(room, name, portrait, "organiser"))


def enrol(room: GroupRoom, caller: Caller, command: commands.Enrol) -> None:
    _at_the_door(room, caller)
    name = nickname(command.nickname)
    if person := namesake(room, name):
        claim(room, caller, commands.Claim(person))
    elif _is_founding(room, caller):
        found(room, caller.key, name, command.portrait)
    elif room.group.charter.locked:
        _knock(room, Knock(caller.key, 0, name, command.portrait))
    else:
        let_in(room, caller.key, admit(room, name, command.portrait, "newcomer"))


def claim(room: GroupRoom, caller: Caller, command: commands.Claim) -> None:
    """Whoever has just imported the group needs no vouching, since nobody else is in it yet."""
    _at_the_door(room, caller)
    require(not command.person or command.person in room.group.members.active)
    if command.person and _is_founding(room, caller):
        room.ledger.add(Role, command.person, "organiser")
        let_in(room, caller.key, command.person)
    elif command.person:
        _knock(room, Knock(caller.key, command.person))


def _is_founding(room: GroupRoom, caller: Caller) -> bool:
    """Only once, or a founder's lost phone could undo being signed out."""
    return caller.founder and not room.group.members.has_known(caller.key)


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
    """Coming in by the link doesn't let anyone hand out other people's names. An organiser's
    name takes another organiser or, while none is online, someone who has played here."""
    group, members = room.group, room.group.members
    if voucher == knock.person or voucher in members.organisers:
        return True
    if voucher not in members.trusted or knock.person in online:
        return False
    if knock.person not in members.organisers:
        return True
    known = group.has_played(voucher) or not group.has_played(knock.person)
    return known and members.organisers.isdisjoint(online)


def vouch(room: GroupRoom, caller: Caller, command: commands.Vouch) -> None:
    me, online = room.person(caller), room.online()
    knocks = {number: room.knocks[number] for number in command.claims if number in room.knocks}
    require(all(may_vouch(room, me, each, online) for each in knocks.values()), Reason.CANNOT_VOUCH)
    for number, knock in knocks.items():
        if command.agreed:
            person = knock.person or admit(room, knock.name, knock.portrait, "member")
            let_in(room, knock.key, person, me)
        del room.knocks[number]
        for each in room.callers:
            each.declined |= each.key == knock.key and not command.agreed


def welcome(room: GroupRoom, caller: Caller, command: commands.Welcome) -> None:
    """An open socket proves nothing, since that of a sleeping phone lingers. An answer does."""
    members = room.group.members
    if room.person(caller) in members.trusted:
        for person in members.newcomers.intersection(command.people):
            room.ledger.add(Welcomed, person)


def drop_dead_knocks(room: GroupRoom) -> None:
    """A knock outlasts its socket, since phones go to sleep."""
    members = room.group.members
    room.knocks = {
        number: knock
        for number, knock in room.knocks.items()
        if not members.member_with(knock.key)
        and (not knock.person or knock.person in members.active)
    }
