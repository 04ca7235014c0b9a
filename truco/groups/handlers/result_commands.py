"""Reporting matches of real cards, confirming and correcting results, and handing tables in."""

from typing import Final

from engine.rules import GOAL
from truco.groups import commands
from truco.groups.handlers.member_commands import are_members
from truco.groups.live import bookings, filing
from truco.groups.live.room import Caller, Counting, GroupRoom
from truco.groups.notices import Reason, require
from truco.groups.scoring.season import Team
from truco.groups.state.group import Entry
from truco.groups.state.tournament import tournament_of
from truco.groups.storage.facts import Game, Night, Ruling, is_final
from truco.groups.tournaments.fixtures import games_won
from truco.ledger.cipher import DamagedError
from truco.ledger.facts import Ledger

MOST_GAMES: Final = 3


def counted_games(room: GroupRoom, match: str) -> list[Game | None]:
    """What has been reported of each game of a match on a score counter."""
    return [room.ledger.get(Game, f"{match}.{number}") for number in range(MOST_GAMES)]


def count(room: GroupRoom, caller: Caller, command: commands.Count) -> None:
    """A counter sends the whole match each time, so a repeat changes nothing, and Undo takes a
    report back. An organiser's report needs no confirming."""
    me, members, card = room.person(caller), room.group.members, command.scorecard
    organiser = me in members.organisers
    sides = members.team(command.sides[0]), members.team(command.sides[1])
    people = tuple(filter(None, (*sides[0], *sides[1])))
    require(all(map(any, sides)) and len(sides[0]) == len(sides[1]), Reason.BAD_SIDES)
    require(are_members(room, people), Reason.BAD_SIDES)
    require(organiser or me in people, Reason.NOT_YOUR_MATCH)
    require((GOAL, GOAL) not in card.games, Reason.BAD_SCORE)
    scores = [score if is_final(score) else None for score in card.games]
    scores += [None] * (MOST_GAMES - len(scores))
    reported = counted_games(room, command.id)
    changes = [
        (number, old, score)
        for number, (old, score) in enumerate(zip(reported, scores, strict=True))
        if score != (old.score if old and old.status != "dropped" else None)
        and not (old and old.status == "dropped" and old.reporter == 0 and old.score == score)
    ]
    for _, old, _ in changes:
        if old and old.status != "dropped":
            require(members.same(old.reporter) == me, Reason.NOT_YOUR_MATCH)
            settled = old.status == "confirmed" or (
                old.status == "counted" and (not organiser or _decides_more(room, old))
            )
            require(not settled and not room.ledger.get(Ruling, old.game), Reason.ALREADY_CONFIRMED)
    if new := sum(not old or old.status == "dropped" for _, old, _ in changes):
        require(room.has_room(new), Reason.FULL)
        if command.meeting:
            _check_fixture(room, command, sides)
    for number, old, score in changes:
        at = max([int(room.now), *(each.at + 1 for each in _games_of(room, command.meeting))])
        night = old.night if old else room.night_id()
        place = old.number if old else room.group.games_in(night)
        status = "dropped" if not score else "counted" if organiser else "pending"
        details = sides, score or (0, 0), command.meeting, me, status
        room.ledger.add(Game, f"{command.id}.{number}", night, place, at, *details)
    room.counting.pop(caller.key, None)
    if max(games_won([*filter(None, scores)])) <= card.best_of // 2:
        room.counting[caller.key] = Counting(command.id, sides, card, command.meeting, room.now)


def stop_counting(room: GroupRoom, caller: Caller, command: commands.StopCounting) -> None:
    for key, each in [*room.counting.items()]:
        if each.id == command.id:
            allowed = {*each.sides[0], *each.sides[1], *room.leaders()}
            require(room.person(caller) in allowed, Reason.NOT_YOUR_MATCH)
            del room.counting[key]


def _games_of(room: GroupRoom, meeting: str) -> list[Game]:
    cup = room.group.tournament(tournament_of(meeting))
    return cup.games.get(meeting, []) if cup else []


def _decides_more(room: GroupRoom, game: Game) -> bool:
    """Whether either side has since begun another fixture, so that only a ruling may change it."""
    if not (cup := room.group.tournament(tournament_of(game.meeting))):
        return False
    tables = bookings.tables(room).values()
    begun = {each.meeting for each in tables if bookings.in_play(room, each.id)}
    begun |= {each.meeting for each in bookings.counted(room)}
    later = [cup.meeting(each) for each in cup.undone_without(game)]
    return any(each in begun or cup.games.get(each) for each in later)


def _check_fixture(room: GroupRoom, command: commands.Count, sides: tuple[Team, Team]) -> None:
    """Two people may type the same game in. The second is told that it is there already."""
    cup = room.group.tournament(tournament_of(command.meeting))
    fixture = cup and cup.fixtures.get(command.meeting)
    require(cup and fixture and cup.sides(fixture) == sides)
    require(fixture and fixture.playable, Reason.ALREADY_DECIDED)
    games = _games_of(room, command.meeting)
    others = [room.group.entry(each) for each in games if not each.game.startswith(command.id)]
    waiting = any(each.pending for each in others)
    require(len(others) == command.after and not waiting, Reason.ALREADY_REPORTED)


def may_confirm(room: GroupRoom, person: int, entry: Entry) -> bool:
    members = room.group.members
    others = [side for side in entry.sides if members.same(entry.game.reporter) not in side]
    return person in members.organisers or any(person in side for side in others)


def confirm(room: GroupRoom, caller: Caller, command: commands.Confirm) -> None:
    """Anyone who played may turn a report down. It then loses its reporter, which marks it as
    turned down rather than undone, so that the counter that sent it doesn't send it again."""
    me, game = room.person(caller), room.ledger.get(Game, command.game)
    require(game and game.counter == command.counter and room.group.entry(game).pending)
    assert game
    entry = room.group.entry(game)
    played = not command.agreed and any(me in side for side in entry.sides)
    require(played or may_confirm(room, me, entry), Reason.OTHER_SIDE_CONFIRMS)
    if command.agreed and (cup := room.group.tournament(tournament_of(game.meeting))):
        fixture = cup.fixtures.get(game.meeting)
        require(not fixture or fixture.playable, Reason.ALREADY_DECIDED)
    verdict = (game.reporter, "confirmed") if command.agreed else (0, "dropped")
    details = game.sides, game.score, game.meeting, *verdict
    room.ledger.add(Game, game.game, game.night, game.number, game.at, *details)


def correct(room: GroupRoom, caller: Caller, command: commands.Correct) -> None:
    game = room.ledger.get(Game, command.game)
    require(game and game.status != "dropped")
    assert game
    require(command.score is None or is_final(command.score), Reason.BAD_SCORE)
    ruling = game.game, room.person(caller), command.score
    if cup := room.group.tournament(tournament_of(game.meeting)):
        cup.check(Ruling(0, *ruling), command.sure)
    room.ledger.add(Ruling, *ruling)


def hand_in(room: GroupRoom, caller: Caller, command: commands.HandIn) -> None:
    """The group may have been out of reach when a match ended. Once it has them all, and the table
    has served, the browser drops its copy, and with it the names in that copy."""
    sealer = room.tables.sealer
    try:
        table = sealer.open(command.snapshot).table
        facts = [fact for page in command.pages for fact in sealer.binder.open(table.id, page)]
    except DamagedError:
        return
    if not table.booking or table.booking.by != room.group.id:
        return
    filing.file_matches(room, Ledger(table.id, facts), table.booking)
    night = room.ledger.get(Night, filing.read_note(table.booking)[0])
    may_go_on = (table.live_match or table.series) and night in (None, room.tonight)
    if not (may_go_on or table.id in bookings.tables(room) or bookings.in_play(room, table.id)):
        caller.spent.append(table.id)
