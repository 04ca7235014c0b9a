"""Who sits where, who waits, and who comes on after a match."""

from random import Random

from engine.match import first_hand
from engine.rules import Seat, Side, seats_of, side_of
from truco.ledger.people import Roster
from truco.tables.notices import DeniedError, Notice
from truco.tables.setup import Setup
from truco.tables.state.match import Hands, Match, Player, new_match_id
from truco.tables.state.table import Chair, Series, Table


def follow(table: Table, roster: Roster) -> None:
    """Gives each new member a place, and frees the places of those who have gone.

    A match keeps whoever started it. Where they have gone, a computer plays it out in their name.
    """
    placed = table.placed
    for person in placed:
        if person not in roster.members:
            stand_up(table, person)
    table.queue += [person for person in roster.members if person not in placed]
    fill_chairs(table)
    for player in table.match.players if table.match else ():
        if player.person is not None:
            if player.person not in roster.members and table.live_match:
                player.key = None
            player.blindfolded = not player.key or player.key != roster.people[player.person].key


def line_up(table: Table, person: int) -> None:
    """Into the first free chair, or else the queue."""
    if person not in table.chairs and person not in table.queue:
        stand_up(table, person)
        table.queue.append(person)
        fill_chairs(table)


def rest(table: Table, person: int) -> None:
    stand_up(table, person)
    table.resting.append(person)
    fill_chairs(table)


def stand_up(table: Table, person: int) -> None:
    table.chairs = [None if chair == person else chair for chair in table.chairs]
    table.queue = [each for each in table.queue if each != person]
    table.resting = [each for each in table.resting if each != person]


def assign(table: Table, seat: Seat, chair: Chair) -> None:
    """Two seated people swap. Anyone else who loses a chair waits, or rests if it was freed."""
    before = table.chairs[seat]
    if isinstance(chair, int) and chair in table.chairs:
        table.chairs[table.chairs.index(chair)] = before
        before = None
    elif isinstance(chair, int):
        stand_up(table, chair)
    table.chairs[seat] = chair
    if isinstance(before, int):
        (table.resting if chair is None else table.queue).append(before)
    fill_chairs(table)


def set_up(table: Table, setup: Setup) -> None:
    seats = setup.rules.seats
    table.queue[:0] = [chair for chair in table.chairs[seats:] if isinstance(chair, int)]
    table.chairs = (table.chairs + [None] * seats)[:seats]
    table.setup = setup
    fill_chairs(table)


def fill_chairs(table: Table) -> None:
    """Follows whatever frees a chair, so that nobody waits beside a free one.

    A fixed pair waits for two on one side.
    """
    for party in _parties(table, table.queue) if None in table.chairs else ():
        free = [seat for seat, chair in enumerate(table.chairs) if chair is None]
        if len(party) > 1:
            free = max(([seat for seat in free if side_of(seat) == n] for n in (0, 1)), key=len)
        for seat, person in zip(free, party, strict=False) if len(free) >= len(party) else ():
            table.chairs[seat] = person
            table.queue.remove(person)


def _parties(table: Table, people: list[int]) -> list[tuple[int, ...]]:
    """These people in order, with each fixed pair among them as one."""
    pairs = table.booking.pairs if table.booking and len(table.chairs) > 2 else ()
    pair_of = {person: pair for pair in pairs if set(pair) <= set(people) for person in pair}
    return list(dict.fromkeys(pair_of.get(person, (person,)) for person in people))


def after_match(table: Table, match: Match, winners: Side, rng: Random) -> None:
    """An undecided series waits for its next game. Otherwise the chairs turn over."""
    if max(match.games) <= table.setup.best_of // 2:
        players = [Player(each.person, each.level, each.stand_in) for each in match.players]
        table.series = Series(match.games, players, new_match_id(rng))
    else:
        table.streaks = {person: table.streaks.get(person, 0) + 1 for person in table.seated}
        _rotate(table, losers=1 - winners)


def _rotate(table: Table, losers: Side) -> None:
    """The winners stay on. Those waiting take the losers' chairs: first the computers', and then
    those of whoever has sat longest.

    Someone who was given a chair during the match hasn't had their turn, and keeps it.
    """
    computers, streaks = [], {}
    for seat in seats_of(table.setup.rules, losers):
        if not isinstance(chair := table.chairs[seat], int):
            computers.append(seat)
        elif chair in table.streaks:
            streaks[seat] = table.streaks[chair]
    seats = computers + sorted(streaks, key=lambda seat: -streaks[seat])
    beaten = [chair for seat in seats if isinstance(chair := table.chairs[seat], int)]
    playing: list[int] = []
    for party in _parties(table, table.queue) + _parties(table, beaten[::-1]):
        if len(playing) + len(party) <= len(seats):
            playing += party
    coming_on = [person for person in playing if person not in beaten]
    for seat in seats:
        chair = table.chairs[seat]
        if chair not in playing and (coming_on or chair in beaten):
            table.chairs[seat] = coming_on.pop(0) if coming_on else None
    table.queue = [person for person in (*table.queue, *beaten) if person not in playing]


def start(table: Table, roster: Roster, rng: Random) -> None:
    """The next game of a series keeps those of its players who are still members.

    Otherwise the chairs seat a new match.
    """
    series, setup = table.series, table.setup
    if series and any(person in roster.members for person in table.seated):
        players = [
            each if each.person in roster.members else Player(None, each.level)
            for each in series.players
        ]
        match_id, earlier = series.next_id, series.games
    elif any(isinstance(chair, int) for chair in table.chairs):
        players = [_player(setup, chair) for chair in table.chairs]
        match_id, earlier = new_match_id(rng), (0, 0)
    else:
        raise DeniedError(Notice.NOBODY_SEATED)
    shared = sum(each.person is not None for each in players) > 1
    hands = Hands(first_hand(setup.rules, rng))
    table.match = Match(match_id, players, hands, shared, earlier, setup.reveal)
    table.match.hand_out(roster)
    table.series, table.ended = None, False


def _player(setup: Setup, chair: Chair) -> Player:
    if isinstance(chair, int):
        return Player(chair, setup.level)
    return Player(None, chair or setup.level)
