import pytest

from tests.groups.club import Club, in_a_loop, refused
from truco.groups import commands
from truco.groups.handlers.night_commands import last_deal
from truco.groups.live import bookings
from truco.groups.notices import Reason, UndoesError
from truco.groups.state.group import NIGHT_SECONDS


@in_a_loop
def test_real_cards_count_once_the_other_side_or_an_organiser_confirms():
    club = Club(6)
    game = club.count("Beto", "Beto Cida", "Davi Edu", (12, 7))
    assert club.record("Beto") == (0, 0)
    for name in ("Beto", "Cida", "Fabi"):
        with refused(Reason.OTHER_SIDE_CONFIRMS):
            club.confirm(name, game)
    club.confirm("Davi", game)
    club.confirm("Ana", club.count("Beto", "Beto Cida", "Davi Edu", (12, 0)))
    club.count("Ana", "Beto Cida", "Davi Edu", (1, 12))
    assert club.record("Beto") == (2, 1)


@in_a_loop
def test_a_counter_can_repeat_itself_and_undo_until_its_result_is_confirmed():
    club = Club(5)

    def count(*games):
        return club.count("Beto", "Beto Cida", "Davi Edu", *games, id="12345678", best_of=3)

    count((9, 3))
    assert [each.scorecard.games for each in bookings.counted(club.room)] == [[(9, 3)]]
    count((12, 3))
    seen = club.group.pending()[0].game
    count((9, 3))
    assert not club.group.pending()
    game = count((9, 12))
    with refused(Reason.STALE):
        club.do("Davi", commands.Confirm(game, seen.counter, True))
    club.confirm("Davi", game)
    with refused(Reason.ALREADY_CONFIRMED):
        count((9, 11))
    count((9, 12), (12, 0))
    club.confirm("Edu", "12345678.1", agreed=False)
    count((9, 12), (12, 0), (3, 3))
    assert not club.group.pending()
    assert club.record("Beto") == (0, 1)


@in_a_loop
def test_impossible_reports_are_refused():
    club = Club(5)
    with refused(Reason.BAD_SIDES):
        club.count("Ana", "Ana Beto", "Beto Cida", (12, 0))
    with refused(Reason.BAD_SIDES):
        club.count("Ana", "Ana Beto", (0, 0), (12, 0))
    with refused(Reason.BAD_SCORE):
        club.count("Ana", "Ana", "Beto", (12, 12))
    with refused(Reason.NOT_YOUR_MATCH):
        club.count("Edu", "Ana", "Beto", (12, 0))


@in_a_loop
def test_an_organiser_corrects_or_voids_a_result_and_it_shows_who_did():
    club = Club()
    game = club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    assert club.record("Cida") == (0, 1)
    club.do("Ana", commands.Correct(game, (3, 12)))
    assert club.record("Cida") == (1, 0)
    club.do("Ana", commands.Correct(game))
    [entry] = club.group.entries(club.room.tonight.night)
    assert (entry.game.score, entry.score, entry.ruling.by) == ((12, 3), None, club.ids["Ana"])
    assert club.record("Cida") == (0, 0)


@in_a_loop
def test_closing_a_season_starts_the_next_level_and_a_late_result_goes_to_its_own():
    club = Club()
    with refused(Reason.EMPTY_SEASON):
        club.do("Ana", commands.CloseSeason(1))
    club.count("Ana", "Ana Beto", "Cida Davi", (12, 3))
    late = club.count("Beto", "Ana Beto", "Cida Davi", (12, 4))
    club.do("Ana", commands.CloseSeason(1))
    with refused(Reason.STALE):
        club.do("Ana", commands.CloseSeason(1))
    club.count("Ana", "Ana Beto", "Cida Davi", (5, 12))
    club.confirm("Cida", late)
    assert (club.record("Ana", 1), club.record("Ana", 2)) == ((2, 0), (0, 1))


@in_a_loop
def test_a_night_starts_clean_with_whoever_is_here():
    club = Club(10)
    club.do("Cida", commands.Pair(club.team("Cida Juca")))
    with refused(Reason.ALREADY_PAIRED):
        club.do("Beto", commands.Pair(club.team("Beto Juca")))
    club.do("Iara", commands.Rest(club.ids["Iara"], True))
    club.do("Ana", commands.Deal(0))
    with refused(Reason.STALE):
        club.do("Ana", commands.Deal(0))
    assert [len(each.people) for each in club.tables()] == [4, 3, 2]
    assert any(club.team("Cida Juca") in each.sides for each in club.tables())

    club.leave("Edu", "Fabi", "Gil", "Hugo", "Ana")
    club.room.now += NIGHT_SECONDS
    assert (club.room.tonight, club.tables(), club.room.lineup.pairs) == (None, [], ())
    club.do("Beto", commands.NewNight(club.group.nights[-1].night))
    club.do("Beto", commands.Deal(last_deal(club.room), left_over="queue"))
    [table] = club.tables()
    assert sorted(table.people) == sorted(club.team("Beto Cida Davi Iara Juca"))


@in_a_loop
def test_a_correction_after_the_next_match_shows_what_it_undoes_and_waits():
    club = Club(8)
    club.start_cup(real_cards=True)
    first, _ = [club.play(each) for each in club.cup.ready]
    final = club.cup.progress.bracket[-1][0]
    club.play(final)
    club.do("Ana", commands.Correct(first, (12, 11)))
    with pytest.raises(UndoesError) as asked:
        club.do("Ana", commands.Correct(first, (0, 12)))
    assert [(each.slot, each.games) for each in asked.value.fixtures] == [
        ("k2.0", ((12, 5),)),
        ("third", ()),
    ]
    assert club.cup.progress.bracket[-1][0].decided

    club.play(club.cup.progress.third_place)
    with pytest.raises(UndoesError) as again:
        club.do("Ana", commands.Correct(first, (0, 12), asked.value.sure))
    club.do("Ana", commands.Correct(first, (0, 12), again.value.sure))
    assert [each.slot for each in club.cup.ready] == ["k2.0", "third"]


@in_a_loop
def test_both_sides_typing_one_fixture_in_makes_one_result():
    club = Club(8)
    club.start_cup()
    fixture = next(f for f in club.cup.ready if club.ids["Ana"] not in sum(club.cup.sides(f), ()))
    sides, meeting = club.cup.sides(fixture), club.cup.meeting(fixture)
    one, other = (club.group.members.active[side[0]].name for side in sides)
    game = club.count(one, *sides, (12, 9), meeting=meeting)
    with refused(Reason.ALREADY_REPORTED):
        club.count(other, *sides, (12, 9), meeting=meeting)
    assert club.cup.fixtures[meeting].playable
    club.confirm(other, game)
    assert club.cup.fixtures[meeting].games == ((12, 9),)
    with refused(Reason.ALREADY_DECIDED):
        club.count(other, *sides, (12, 9), meeting=meeting)


@in_a_loop
def test_two_organisers_who_act_at_once_make_one_result():
    club = Club(8)
    club.do("Ana", commands.SetRole(club.ids["Beto"], "organiser"))
    club.start_cup(long_rounds=2)
    fixture = club.cup.ready[0]
    sides, meeting = club.cup.sides(fixture), club.cup.meeting(fixture)
    club.count("Ana", *sides, (12, 9), meeting=meeting)
    with refused(Reason.ALREADY_REPORTED):
        club.count("Beto", *sides, (12, 9), meeting=meeting)
    club.play(fixture, by="Beto")
    with refused(Reason.ALREADY_DECIDED):
        club.do("Ana", commands.AwardWalkover(meeting, (0,)))
    assert club.cup.fixtures[meeting].games == ((12, 9), (12, 5))


@in_a_loop
def test_undo_on_a_counter_cannot_take_apart_a_match_that_has_begun():
    club = Club(8)
    club.start_cup()
    first, second = club.cup.ready
    sides, meeting = club.cup.sides(first), club.cup.meeting(first)
    club.count("Ana", *sides, (12, 9), meeting=meeting, id="12345678")
    club.play(second)
    final = club.cup.ready[0]
    scorer = next(each for each in club.cup.sides(final)[0] if each != club.ids["Ana"])
    club.play(final, (3, 0), by=club.name(scorer))
    with refused(Reason.ALREADY_CONFIRMED):
        club.count("Ana", *sides, (9, 9), meeting=meeting, id="12345678")


@in_a_loop
def test_a_counter_that_was_left_half_way_does_not_keep_its_players_from_being_dealt():
    club = Club()
    club.count("Beto", "Ana Beto", "Cida Davi", (3, 1), id="12345678")
    with refused(Reason.NOBODY_TO_DEAL):
        club.do("Ana", commands.Deal(0))
    club.do("Cida", commands.StopCounting("12345678"))
    club.count("Beto", "Ana Beto", "Cida Davi", (0, 0))
    club.do("Ana", commands.Deal(0))
    assert len(club.tables()[0].people) == 4


@pytest.mark.parametrize(("size", "format"), [(1, "pools"), (2, "league"), (3, "knockout")])
@in_a_loop
def test_singles_pairs_and_trios_reach_a_podium_past_a_walkover_and_a_withdrawal(size, format):
    club = Club(12)
    club.start_cup(size, format=format)
    assert len(club.cup.teams) == 12 // size
    with refused(Reason.TOURNAMENT_ON):
        club.do("Ana", commands.OpenSignUp(2))
    first, second, *_ = club.cup.ready
    club.do("Ana", commands.AwardWalkover(club.cup.meeting(first), (0,)))
    club.do("Ana", commands.Withdraw(club.cup.id, second.entrants[0]))
    while club.group.running_tournament:
        club.play(club.cup.ready[0])
    assert second.entrants[0] not in club.cup.progress.podium
    assert not club.tables()
