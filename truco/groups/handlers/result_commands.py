"""Reporting matches of real cards, confirming them, and correcting any result."""

from typing import Final

from engine.rules import GOAL
from truco.groups import commands
from truco.groups.handlers.member_commands import are_members
from truco.groups.live.room import Caller, Counting, GroupRoom
from truco.groups.notices import Reason, require
from truco.groups.scoring.season import Team
from truco.groups.state.group import Entry
from truco.groups.state.tournament import tournament_of
from truco.groups.storage.facts import Game, Ruling, is_final
from truco.groups.tournaments.fixtures import games_won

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
            settled = old.status == "counted" and (not organiser or _decides_more(room, old))
            require(not settled and not room.ledger.get(Ruling, old.game), Reason.ALREADY_CONFIRMED)
    if new := sum(not old or old.status == "dropped" for _, old, _ in changes):
        require(room.has_room(new), Reason.FULL)
        if command.meeting:
            _check_fixture(room, command, sides)
    for number, old, score in changes:
        night = old.night if old else room.night_id()
        place = old.number if old else room.group.games_in(night)
        status = "dropped" if not score else "counted" if organiser else "pending"
        details = sides, score or (0, 0), command.meeting, me, status
        room.ledger.add(Game, f"{command.id}.{number}", night, place, int(room.now), *details)
    room.counting.pop(me, None)
    if max(games_won([*filter(None, scores)])) <= card.best_of // 2:
        room.counting[me] = Counting(command.id, sides, card, command.meeting, room.now)


def _decides_more(room: GroupRoom, game: Game) -> bool:
    """Whether either side has since played another fixture, so that only a ruling may change it."""
    cup = room.group.tournament(tournament_of(game.meeting))
    return bool(cup and cup.begun_without(game))


def _check_fixture(room: GroupRoom, command: commands.Count, sides: tuple[Team, Team]) -> None:
    """Both sides may type the same game in. The second is told to confirm the first instead."""
    cup = room.group.tournament(tournament_of(command.meeting))
    fixture = cup and cup.fixtures.get(command.meeting)
    require(cup and fixture and fixture.playable and cup.sides(fixture) == sides)
    waiting = [each.game for each in room.group.pending() if each.game.meeting == command.meeting]
    require(all(game.game.startswith(command.id) for game in waiting), Reason.ALREADY_REPORTED)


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
    verdict = (game.reporter, "counted") if command.agreed else (0, "dropped")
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
