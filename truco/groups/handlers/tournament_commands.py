"""Signing up for a tournament, drawing it, and an organiser's decisions during it."""

from msgspec.structs import astuple, replace

from truco.groups import commands
from truco.groups.dealing import form_teams
from truco.groups.handlers.member_commands import are_members, title
from truco.groups.handlers.night_commands import available
from truco.groups.live.room import Caller, GroupRoom
from truco.groups.notices import Reason, require
from truco.groups.scoring.season import Team
from truco.groups.state.tournament import Tournament, tournament_of
from truco.groups.storage.facts import Dealt, Drawn, SignUp, TeamName, Walkover, Withdrawal
from truco.groups.tournaments.fixtures import Results
from truco.groups.tournaments.plan import MAX_ENTRANTS, MIN_ENTRANTS, Plan
from truco.groups.tournaments.progress import progress


def sign_up(room: GroupRoom) -> SignUp:
    """Less any side in which someone has since been removed or merged away."""
    found = room.ledger.get(SignUp, None) or SignUp(0, 0, 0)
    return replace(found, teams=tuple(team for team in found.teams if are_members(room, team)))


def open_sign_up(room: GroupRoom, caller: Caller, command: commands.OpenSignUp) -> None:
    require(not room.group.running_tournament, Reason.TOURNAMENT_ON)
    if command.size != sign_up(room).size:
        room.replace(SignUp, command.size)


def _may_speak_for(room: GroupRoom, caller: Caller, team: Team) -> None:
    require(room.person(caller) in {*team, *room.group.members.organisers}, Reason.ORGANISERS_ONLY)


def _enter(room: GroupRoom, *teams: Team) -> None:
    entered = sign_up(room)
    require(len(entered.teams) + len(teams) <= MAX_ENTRANTS, Reason.BAD_ENTRANTS)
    everyone = tuple(person for team in (*entered.teams, *teams) for person in team)
    whole = all(len(team) == entered.size > 0 for team in teams)
    require(teams and whole and are_members(room, everyone), Reason.BAD_TEAM)
    room.replace(SignUp, entered.size, (*entered.teams, *teams))


def enter_team(room: GroupRoom, caller: Caller, command: commands.EnterTeam) -> None:
    _may_speak_for(room, caller, command.team)
    name = title(command.name, optional=True)
    _enter(room, command.team)
    if name and len(command.team) > 1:
        room.ledger.add(TeamName, tuple(sorted(command.team)), name)


def drop_team(room: GroupRoom, caller: Caller, command: commands.DropTeam) -> None:
    _may_speak_for(room, caller, command.team)
    entered = sign_up(room)
    room.replace(SignUp, entered.size, tuple(t for t in entered.teams if t != command.team))


def enter_everyone(room: GroupRoom, caller: Caller, command: commands.EnterEveryone) -> None:
    """The night's fixed pairs stay together. Whoever is left over stays out."""
    entered = sign_up(room)
    size, taken = entered.size, {person for team in entered.teams for person in team}
    require(size)
    people = [person for person in available(room) if person not in taken]
    pairs = [pair for pair in room.lineup.pairs if size > 1 and set(pair) <= set(people)]
    sizes = [size] * (len(people) // size) + [len(people) % size]
    skill = room.skills() if command.partners == "balanced" else None
    teams = form_teams(people, pairs, sizes, skill, room.rng)
    _enter(
        room, *[team for team in teams if len(team) == size][: MAX_ENTRANTS - len(entered.teams)]
    )


def start(room: GroupRoom, caller: Caller, command: commands.StartTournament) -> None:
    """The draw is made here, once, and recorded. The night's other tables finish their matches."""
    require(not room.group.running_tournament, Reason.TOURNAMENT_ON)
    teams, name = sign_up(room).teams, title(command.name, optional=True)
    require(len(teams) >= MIN_ENTRANTS, Reason.BAD_ENTRANTS)
    draw = tuple(room.rng.sample(range(len(teams)), len(teams)))
    plan = Plan(command.format, draw, command.long_rounds, command.third_place)
    most_games = sum(each.best_of for each in progress(plan, Results()).fixtures)
    require(room.has_room(most_games), Reason.FULL)
    night, number = room.night_id(), room.ledger.count(Drawn) + 1
    room.ledger.add(Drawn, room.new_id(), night, number, name, teams, plan, command.real_cards)
    room.replace(SignUp, 0)
    entered = {person for team in teams for person in team}
    apart = [
        each
        for each in room.dealt
        if entered.isdisjoint(p for team in (*each.sides, *each.queue) for p in team)
    ]
    room.replace(Dealt, night, tuple(apart))


def _tournament(room: GroupRoom, number: int) -> Tournament:
    cup = room.group.tournament(number)
    require(cup)
    assert cup
    return cup


def award_walkover(room: GroupRoom, caller: Caller, command: commands.AwardWalkover) -> None:
    cup = _tournament(room, tournament_of(command.meeting))
    fixture = cup.fixtures.get(command.meeting)
    require(fixture)
    require(not command.absent or (fixture and fixture.playable), Reason.ALREADY_DECIDED)
    cup.check(Walkover(0, command.meeting, command.absent), command.sure)
    room.ledger.add(Walkover, command.meeting, command.absent)


def withdraw(room: GroupRoom, caller: Caller, command: commands.Withdraw) -> None:
    cup = _tournament(room, command.tournament)
    require(command.entrant in (cup.upcoming if command.withdrawn else cup.results.withdrawn))
    pools = cup.progress.pools
    after_pools = any(p.finished and command.entrant in [r.entrant for r in p.rows] for p in pools)
    details = cup.id, command.entrant, after_pools, command.withdrawn
    cup.check(Withdrawal(0, *details), command.sure)
    room.ledger.add(Withdrawal, *details)


def cancel(room: GroupRoom, caller: Caller, command: commands.CancelTournament) -> None:
    """Its matches were played, so they stay in the season."""
    drawn = replace(_tournament(room, command.tournament).drawn, cancelled=True)
    room.ledger.add(Drawn, *astuple(drawn)[1:])
