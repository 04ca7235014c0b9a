"""Starting a night, pairing up, and dealing people to tables."""

from msgspec.structs import replace

from truco.groups import commands
from truco.groups.dealing import deal as deal_people
from truco.groups.handlers.member_commands import are_members
from truco.groups.live import bookings
from truco.groups.live.room import Caller, GroupRoom
from truco.groups.notices import Reason, require
from truco.groups.storage.facts import Dealt, DealtTable, Lineup, Night, SeasonClosed
from truco.tables import booked
from truco.tables.runner import Runner


def new_night(room: GroupRoom, caller: Caller, command: commands.NewNight) -> None:
    nights = room.group.nights
    require(command.after == (nights[-1].night if nights else 0))
    room.begin_night()
    room.counting.clear()


def end_night(room: GroupRoom, caller: Caller, command: commands.EndNight) -> None:
    require(room.tonight and room.tonight.night == command.night)
    _end(room)


def _end(room: GroupRoom) -> None:
    if night := room.tonight:
        room.ledger.add(Night, night.night, night.at, ended=True)


def close_season(room: GroupRoom, caller: Caller, command: commands.CloseSeason) -> None:
    group = room.group
    require(command.season == group.season)
    nights = [night.night for night in group.nights if group.season_of(night) == command.season]
    require(any(map(group.scorelines, nights)), Reason.EMPTY_SEASON)
    _end(room)
    room.ledger.add(SeasonClosed, command.season, room.next_turning_point())


def _self_or_leader(room: GroupRoom, caller: Caller, people: tuple[int, ...]) -> None:
    require(room.person(caller) in {*people, *room.leaders()}, Reason.ORGANISERS_ONLY)
    require(are_members(room, people))


def pair(room: GroupRoom, caller: Caller, command: commands.Pair) -> None:
    _self_or_leader(room, caller, command.people)
    lineup = room.lineup
    pairs = [each for each in lineup.pairs if set(each).isdisjoint(command.people)]
    parted = [each for each in lineup.pairs if each not in pairs]
    me = room.person(caller)
    require(me in room.leaders() or all(me in each for each in parted), Reason.ALREADY_PAIRED)
    pairs += [command.people] * (len(command.people) == 2)
    room.replace(Lineup, room.night_id(), tuple(pairs), lineup.resting)


def rest(room: GroupRoom, caller: Caller, command: commands.Rest) -> None:
    """Dealing someone in also says that they are here, with or without a phone. Resting frees
    their place at the night's tables, so that nobody waits for them."""
    _self_or_leader(room, caller, (command.person,))
    lineup = room.lineup
    resting = {*lineup.resting} - {command.person} | (
        {command.person} if command.resting else set()
    )
    room.replace(Lineup, room.night_id(), lineup.pairs, tuple(sorted(resting)))
    room.seen[command.person] = room.now
    placed = any(command.person in bookings.night_table(room, each).people for each in room.dealt)
    if command.resting and placed and not _in_a_match(room, command.person):
        _move(room, command.person, "")


def available(room: GroupRoom) -> list[int]:
    """Who is here and wants to play."""
    resting = room.lineup.resting
    return [person for person in room.here() if person not in resting]


def deal(room: GroupRoom, caller: Caller, command: commands.Deal) -> None:
    """Tables in mid-match play on, as does tonight's tournament. Everyone else is dealt anew."""
    require(command.after == last_deal(room))
    kept = [each for each in room.dealt if bookings.in_play(room, each.table)]
    busy = {person for each in kept for person in bookings.night_table(room, each).people}
    busy |= bookings.at_real_cards(room)
    cup, tonight = room.group.running_tournament, room.tonight
    if cup and tonight and cup.drawn.night == tonight.night:
        busy |= {person for entrant in cup.upcoming for person in cup.teams[entrant]}
    people = [person for person in available(room) if person not in busy]
    require(people, Reason.NOBODY_TO_DEAL)
    require(room.has_room(), Reason.FULL)
    skill = room.skills() if command.partners == "balanced" else None
    seats, queue = room.group.setup.rules.seats, command.left_over == "queue"
    seatings = deal_people(people, room.lineup.pairs, seats, skill, room.rng, queue=queue)
    numbers = sorted({*range(1, len(kept) + len(seatings) + 1)} - {each.number for each in kept})
    dealt = [
        DealtTable(bookings.table_id(room, str(room.new_id())), number, each.sides, (*each.queue,))
        for number, each in zip(numbers, seatings, strict=False)
    ]
    room.replace(Dealt, room.night_id(), (*kept, *dealt))


def last_deal(room: GroupRoom) -> int:
    dealt = room.ledger.get(Dealt, None)
    return dealt.counter if dealt else 0


def go(room: GroupRoom, caller: Caller, command: commands.Go) -> None:
    """Anyone may watch. Whoever joins one of the night's tables leaves any other."""
    tables, person = bookings.tables(room), room.person(caller)
    require(command.table in tables)
    table = tables[command.table]
    if not command.watch:
        require(person, Reason.MEMBERS_ONLY)
        require(person in table.people or not table.fixture, Reason.NOT_YOUR_MATCH)
        require(person in table.people or not _in_a_match(room, person), Reason.STILL_PLAYING)
    runner = bookings.runner_for(room, table, caller.address)
    if not command.watch:
        bookings.seat(room, caller, runner)
        if person not in table.people:
            _move(room, person, table.id)
    caller.going_to = table.id


def _open_tables(room: GroupRoom) -> list[Runner]:
    return [runner for each in room.dealt if (runner := room.tables.by_id(each.table))]


def _in_a_match(room: GroupRoom, person: int) -> bool:
    tables = [each.room.table for each in _open_tables(room)]
    return any(each.live_match and person in each.seated for each in tables)


def _move(room: GroupRoom, person: int, table: str) -> None:
    """To that table's queue, and away from all the night's others."""
    for runner in _open_tables(room):
        if runner.room.table.id != table:
            booked.excuse(runner.room, person)
            room.stirred.add(runner)

    def without(each: DealtTable) -> DealtTable:
        us, them, *queue = (
            tuple(p for p in team if p != person) for team in (*each.sides, *each.queue)
        )
        joining = [(person,)] * (each.table == table)
        return replace(each, sides=(us, them), queue=(*filter(None, queue), *joining))

    room.replace(Dealt, room.night_id(), tuple(map(without, room.dealt)))
