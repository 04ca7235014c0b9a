"""A server restarts, and phones bring back copies of a group from different times."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from tests.groups.club import Club, in_a_loop
from tests.groups.table import Table
from truco.groups import commands
from truco.groups.handlers.night_commands import last_deal
from truco.groups.handlers.tournament_commands import sign_up
from truco.groups.live.filing import file_matches
from truco.groups.notices import UndoesError
from truco.groups.storage.facts import Game
from truco.groups.storage.files import exported
from truco.ledger.facts import Ledger
from truco.ledger.matches import MatchEnded

WEEK = 7 * 24 * 60 * 60


def scores(club):
    return [score for each in club.group.nights for _, score in club.group.scorelines(each.night)]


def missed_weeks(club):
    """Three nights, with a tournament and a season's end. Returns the copies before and after."""
    old = club.copy()
    for _ in range(3):
        club.room.now += WEEK
        club.new_night()
        club.do("Ana", commands.Deal(last_deal(club.room)))
        club.do("Ana", commands.Pair(club.team("Ana Beto")))
        club.start_cup()
        while club.group.running_tournament:
            club.play(club.cup.ready[0])
    club.do("Ana", commands.CloseSeason(1))
    return old, club.copy()


@in_a_loop
def test_a_night_begun_from_an_old_copy_is_still_tonight_when_the_rest_arrive():
    club = Club(8)
    old, full = missed_weeks(club)
    club.restart(old, after=WEEK)
    club.new_night()
    club.do("Ana", commands.Pair(club.team("Cida Davi")))
    club.do("Ana", commands.Deal(0))
    club.do("Ana", commands.OpenSignUp(2))
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    before = club.room.tonight, club.tables(), club.room.lineup, sign_up(club.room)
    club.bring(full)
    assert (club.room.tonight, club.tables(), club.room.lineup, sign_up(club.room)) == before
    assert [club.season(number).matches for number in (1, 2)] == [12, 1]


@in_a_loop
def test_so_is_a_tournament():
    club = Club(8)
    old, full = missed_weeks(club)
    club.restart(old, after=WEEK)
    club.start_cup()
    drawn = club.cup.drawn
    club.bring(full)
    assert club.group.running_tournament.drawn == drawn


@in_a_loop
def test_a_clock_that_was_set_back_reorders_nothing():
    club = Club(8)
    _, full = missed_weeks(club)
    club.restart(full, after=-9 * WEEK)
    club.do("Ana", commands.Deal(last_deal(club.room)))
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    assert len(club.tables()) == 2
    assert [club.season(number).matches for number in (1, 2)] == [12, 1]


@in_a_loop
def test_an_old_copy_cannot_take_back_a_confirmation_or_a_removal():
    club = Club(5)
    stranger = club.arrive()
    club.do(stranger, commands.Enrol("Zé"))
    ze = club.room.person(stranger)
    game = club.count("Beto", "Beto Cida", "Davi Edu", (12, 7), id="12345678")
    old = club.copy()
    club.confirm("Davi", game)
    club.do("Ana", commands.SetRole(ze, "removed"))
    full = club.copy()
    club.restart(old)
    for _ in range(3):
        club.new_night()
    club.do("Beto", commands.Welcome([ze]))
    club.count("Beto", "Beto Cida", "Davi Edu", (9, 7), id="12345678")
    club.bring(full)
    assert scores(club) == [(12, 7)]
    assert ze not in club.group.members.active


@in_a_loop
def test_a_fixture_played_again_from_an_old_copy_keeps_its_first_result():
    club = Club(8)
    club.start_cup()
    old, (first, second) = club.copy(), club.cup.ready
    club.play(first)
    club.play(second, (12, 1))
    full = club.copy()
    club.restart(old)
    club.play(second, (2, 12))
    club.bring(full)
    assert club.cup.progress.bracket[0][1].games == ((12, 1),)
    assert sorted(scores(club)) == [(12, 1), (12, 5)]


@in_a_loop
def test_of_two_endings_of_a_match_the_group_keeps_the_one_that_its_table_does():
    club = Club()
    club.do("Ana", commands.Deal(0))
    old, table = club.copy(), Table(club, club.tables()[0])
    table.win(0)
    [first] = table.room.ledger.all(MatchEnded)
    endings = first, replace(first, epoch=first.epoch + 7, score=(3, 12))
    for order in permutations(endings):
        copies = []
        for heard in (order, order[:1], order[1:]):
            club.restart(old)
            for ended in heard:
                file_matches(club.room, Ledger(table.id, [ended]), table.room.table.booking)
            copies.append(club.copy())
        club.bring(copies[1])
        assert scores(club) == [(12, 0)]
        club.restart(copies[0])
        assert scores(club) == [(12, 0)]


@in_a_loop
def test_a_result_that_the_group_never_heard_of_comes_with_a_phones_copy_of_the_table():
    club = Club()
    club.do("Ana", commands.Deal(0))
    table = Table(club, club.tables()[0])
    table.win(1, heard=False)
    table.start()
    kept = table.copy()
    club.restart(club.copy())
    club.do("Beto", kept)
    assert (scores(club), club.phones["Beto"].spent) == ([(0, 12)], [])
    club.restart(club.copy(), after=WEEK)
    club.do("Beto", kept)
    assert (scores(club), club.phones["Beto"].spent) == ([(0, 12)], [table.id])

    other = Club()
    other.do("Ana", kept)
    other.do("Ana", replace(kept, snapshot="damaged"))
    assert not other.ledger.count(Game)


@pytest.mark.parametrize("format", ["knockout", "league", "pools"])
@pytest.mark.parametrize("seed", range(4))
@in_a_loop
def test_whatever_copies_return_every_phone_ends_with_one_champion_and_all_results(format, seed):
    rng, club = Random(seed), Club(12, seed)
    club.start_cup(1 + seed % 2, format=format, long_rounds=seed)
    copies, friendlies, games = [club.copy()], 0, []
    for _ in range(60):
        club.room.now += 60
        ready, dice = club.cup.ready, rng.random()
        score = (*rng.sample([12, rng.randrange(12)], 2),)
        if dice < 0.15:
            copies.append(club.copy())
            club.restart(rng.choice(copies))
        elif dice < 0.3:
            club.bring(rng.choice(copies))
        elif dice < 0.4:
            club.count("Ana", "Ana Beto Cida", "Davi Edu Fabi", score)
            friendlies += 1
        elif dice < 0.5 and games and club.ledger.get(Game, game := rng.choice(games)):
            insist(club, commands.Correct(game, rng.choice([score, None])))
        elif dice < 0.55 and ready:
            absent = rng.choice([(0,), (1,), (0, 1)])
            insist(club, commands.AwardWalkover(club.cup.meeting(rng.choice(ready)), absent))
        elif ready:
            games.append(club.play(rng.choice(ready), score))
    for copy in copies:
        club.bring(copy)
    while club.group.running_tournament:
        club.play(club.cup.ready[0])

    cup, file = club.cup, exported(club.ledger)
    entries = [each for night in club.group.nights for each in club.group.entries(night.night)]
    counted = [each for each in entries if each.score and not each.spare]
    assert sum(not each.game.meeting for each in counted) == friendlies
    for meeting, fixture in cup.fixtures.items():
        filed = sorted(each.score for each in counted if each.game.meeting == meeting)
        assert fixture.walkover or filed == sorted(fixture.games)
    figures, copies = club.season().people.in_order(), [*copies, club.copy()]
    rng.shuffle(copies)
    club.restart(copies.pop())
    for copy in copies:
        club.bring(copy)
        club.season()
    assert (club.cup.progress, exported(club.ledger)) == (cup.progress, file)
    assert [(who, each.form) for who, each in club.season().people.in_order()] == [
        (who, each.form) for who, each in figures
    ]


def insist(club, command):
    try:
        club.do("Ana", command)
    except UndoesError as asked:
        club.do("Ana", replace(command, sure=asked.sure))
