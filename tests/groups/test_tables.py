"""A group and its tables, with no sockets between them."""

from collections import Counter

import pytest

from tests.groups.club import Club, in_a_loop, refused
from tests.groups.table import Table
from truco.groups import commands
from truco.groups.handlers import flow
from truco.groups.handlers.night_commands import last_deal
from truco.groups.notices import Reason
from truco.tables import commands as at_table
from truco.tables.handlers import flow as table_flow
from truco.tables.notices import DeniedError


@in_a_loop
def test_a_dealt_table_starts_when_all_have_come_and_each_match_counts_once():
    club = Club(8)
    club.do("Ana", commands.Deal(0))
    dealt = club.tables()[0]
    table = Table(club, dealt, dealt.people[:3])
    assert not table.room.table.match
    table.come(dealt.people[3])
    table.win(0)
    flow.settle(club.room)
    assert club.group.scorelines(club.room.tonight.night) == [(dealt.sides, (12, 0))]
    assert not club.registry.tables.by_code(table.room.table.code)


@in_a_loop
def test_a_table_does_not_wait_for_someone_who_chose_to_watch():
    club = Club()
    club.do("Ana", commands.Deal(0))
    table = Table(club, club.tables()[0], club.team("Ana Beto Cida"))
    club.do("Davi", commands.Rest(club.ids["Davi"], True))
    table_flow.settle(table.room)
    assert {*table.room.table.seated} == {*club.tables()[0].people} == {*table.keys}
    assert table.room.table.live_match


@in_a_loop
def test_fixed_pairs_stay_together_in_the_queue():
    club = Club(7)
    pairs = [set(club.team(each)) for each in ("Ana Beto", "Cida Davi", "Edu Fabi")]
    for pair in pairs:
        club.do("Ana", commands.Pair((*pair,)))
    club.do("Ana", commands.Deal(0, left_over="queue"))
    [dealt] = club.tables()
    table, played = Table(club, dealt), Counter()
    for winners in (0, 0, 1, 0, 1, 1, 1, 0):
        assert all(side in (*pairs, {club.ids["Gil"]}) for side in table.sides())
        played.update(table.room.table.seated)
        table.win(winners)
        table.start()
    assert played.keys() == {*club.ids.values()}


@in_a_loop
def test_dealing_again_leaves_a_match_in_play_alone_and_it_counts_for_its_own_night():
    club = Club(8)
    club.do("Ana", commands.Deal(0))
    playing, idle = club.tables()
    table, night = Table(club, playing), club.room.tonight.night
    club.do("Ana", commands.Deal(last_deal(club.room)))
    kept, new = club.tables()
    assert (kept.id, sorted(new.people)) == (playing.id, sorted(idle.people))
    with refused(Reason.STILL_PLAYING):
        Table(club, new, playing.people[:1])
    table.come(idle.people[0])
    assert [len(each.people) for each in club.tables()] == [5, 3]

    club.do("Ana", commands.NewNight(night))
    table.win(1)
    assert [len(club.group.scorelines(each.night)) for each in club.group.nights] == [1, 0]


@in_a_loop
def test_rematches_after_a_season_was_closed_count_in_the_next():
    club = Club()
    club.do("Ana", commands.Deal(0))
    table = Table(club, club.tables()[0])
    table.win(0)
    table.start()
    club.do("Ana", commands.CloseSeason(1))
    for _ in range(3):
        table.win(0)
        table.start()
    assert [club.season(number).matches for number in (1, 2)] == [2, 2]


@in_a_loop
def test_a_fixture_that_is_typed_in_and_also_played_out_counts_once():
    club = Club(8)
    club.start_cup()
    typed, played = club.tables()
    tables = Table(club, typed), Table(club, played)
    club.play(typed.fixture, (12, 7))
    reporter, other = (
        club.name(next(each for each in side if each != club.ids["Ana"])) for side in played.sides
    )
    waiting = club.play(played.fixture, (12, 7), by=reporter)
    for table in tables:
        table.win(1)
    with refused(Reason.ALREADY_DECIDED):
        club.confirm(other, waiting)
    assert [each.games for each in club.cup.progress.bracket[0]] == [((12, 7),), ((0, 12),)]
    assert club.season().matches == 2


@in_a_loop
def test_a_fixtures_table_keeps_its_seats_and_starts_anew_from_a_corrected_series():
    club = Club(8)
    club.start_cup(long_rounds=2)
    fixture, other = club.tables()
    table = Table(club, fixture)
    with refused(Reason.NOT_YOUR_MATCH):
        table.come(other.people[0])
    table.win(0)
    for command in (at_table.Leave(), at_table.OpenLobby(table.room.moment.decision)):
        with pytest.raises(DeniedError):
            table.do(table.room.table.host, command)
    assert club.tables()[0].id == fixture.id

    club.do("Ana", commands.Correct(club.cup.games[fixture.meeting][0].game, (3, 12)))
    assert club.tables()[0].id != fixture.id
    table = Table(club, club.tables()[0])
    table.win(1)
    assert club.cup.fixtures[fixture.meeting].games_won == table.room.table.match.games == (0, 2)
    with pytest.raises(DeniedError):
        table.start()


@in_a_loop
def test_a_vouched_browser_takes_its_seat_blind_and_names_follow_the_group():
    club = Club()
    club.do("Ana", commands.Deal(0))
    table, beto = Table(club, club.tables()[0]), club.ids["Beto"]
    phone = club.arrive()
    club.do(phone, commands.Claim(beto))
    with refused(Reason.MEMBERS_ONLY):
        table.come(beto, phone)
    club.do("Ana", commands.Vouch([*club.room.knocks], True))
    table.come(beto, phone)
    match = table.room.table.match
    assert table.room.roster.member_with(table.keys[beto]) == beto
    assert match.players[match.seat_of(beto)].blindfolded
    club.do(phone, commands.Erase(beto))
    assert (table.room.roster.people[beto].name, beto in table.room.roster.members) == ("", False)
