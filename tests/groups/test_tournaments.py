from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from truco.groups.tournaments.fixtures import Gap, Results
from truco.groups.tournaments.plan import EVERY_ROUND, MAX_ENTRANTS, MIN_ENTRANTS, Plan
from truco.groups.tournaments.progress import progress, undone
from truco.groups.tournaments.standings import TieBreak

SIZES = range(MIN_ENTRANTS, MAX_ENTRANTS + 1)


class Cup:
    """A tournament whose sides were drawn in the order of their numbers, unless `draw` says."""

    def __init__(self, format, size, draw=None, **options):
        self.plan = Plan(format, tuple(draw or range(size)), **options)
        self.results = Results({}, {}, [])

    @property
    def now(self):
        return progress(self.plan, self.results)

    def between(self, a, b):
        return [each for each in self.now.fixtures if set(each.lines) == {a, b}][-1]

    def beat(self, winner, loser, conceding=5):
        found = self.between(winner, loser)
        game = (12, conceding) if found.lines[0] == winner else (conceding, 12)
        self.results.games[found.meeting] = [game] * (found.best_of // 2 + 1)

    def miss(self, a, b, absent):
        found = self.between(a, b)
        self.results.absent[found.meeting] = [found.lines.index(each) for each in absent]

    def withdraw(self, entrant):
        if all(pool.finished for pool in self.now.pools) and self.now.bracket:
            self.results = replace(self.results, after_pools=self.results.after_pools | {entrant})
        self.results.withdrawn.append(entrant)

    def play_out(self):
        """The lower number always wins."""
        while ready := self.now.ready():
            for each in ready:
                self.beat(*sorted(each.entrants))

    def table(self):
        return [(row.entrant, row.tie_break) for row in self.now.pools[0].rows]


def random_score(rng):
    return tuple(rng.sample([12, rng.randrange(12)], 2))


def check_consistent(cup, now):
    busy = [entrant for each in now.ready() for entrant in each.entrants]
    assert len(busy) == len(set(busy))
    assert not set(busy) & set(cup.results.withdrawn)
    assert bool(busy) == (now.podium is None)
    for pool in now.pools:
        decided = [each for round_ in pool.rounds for each in round_ if each.decided]
        assert sum(row.won + row.lost for row in pool.rows) == 2 * len(decided)
        assert sum(row.difference for row in pool.rows) == 0
        marks = [(row.withdrawn, -row.won) for row in pool.rows]
        assert marks == sorted(marks)
        assert all(
            bool(row.tie_break) == (marks.count(mark) > 1)
            for row, mark in zip(pool.rows, marks, strict=True)
        )
    for round_ in now.bracket:
        sides = [entrant for each in round_ for entrant in each.entrants]
        assert len(sides) == len(set(sides))


@pytest.mark.parametrize("format", ["knockout", "league", "pools"])
@pytest.mark.parametrize("trouble", [0.05, 0.6])
def test_every_size_ends_with_one_champion_whatever_happens(format, trouble):
    for size in SIZES:
        rng = Random(f"{format} {size} {trouble}")
        options = {"long_rounds": rng.choice([0, 1, 2, EVERY_ROUND]), "third_place": size % 3 > 0}
        cup = Cup(format, size, rng.sample(range(size), size), **options)
        corrections = 8
        while not (now := cup.now).podium or corrections:
            check_consistent(cup, now)
            for each in now.ready():
                if rng.random() < trouble:
                    cup.results.absent[each.meeting] = rng.choice([[0], [1], [0, 1]])
                else:
                    cup.results.games.setdefault(each.meeting, []).append(random_score(rng))
            if rng.random() < trouble and (left := set(range(size)) - {*cup.results.withdrawn}):
                cup.withdraw(rng.choice(sorted(left)))
            if corrections and (now.podium or rng.random() < 0.3):
                corrections -= 1
                meeting = rng.choice(now.fixtures).meeting
                cup.results.absent.pop(meeting, None)
                cup.results.games[meeting] = [random_score(rng) for _ in range(rng.randrange(3))]
        check_consistent(cup, now)
        placed = [each for each in now.podium if each is not None]
        assert now.podium[0] in range(size)
        assert len(placed) == len(set(placed))
        if now.bracket and (final := now.bracket[-1][0]).won_by is not None:
            assert now.podium[0] == final.winner
            assert now.podium[1] in (final.loser, None)


@pytest.mark.parametrize("size", SIZES)
def test_the_shape_of_each_format(size):
    league = Cup("league", size).now
    assert sorted(sorted(f.lines) for f in league.fixtures) == [
        *map(list, combinations(range(size), 2))
    ]
    assert len(league.ready()) == size // 2

    knockout = Cup("knockout", size, third_place=False)
    assert all(each.entrants for each in knockout.now.bracket[0])
    knockout.play_out()
    assert sum(bool(each.games) for each in knockout.now.fixtures) == size - 1
    assert knockout.now.podium == (0, 1, None)

    pools = Cup("pools", size)
    assert all(3 <= len(pool) <= 6 for pool in pools.plan.pools)
    pools.play_out()
    lines = [line for each in pools.now.bracket[0] for line in each.lines]
    halves = set(lines[: len(lines) // 2]), set(lines[len(lines) // 2 :])
    for pool in pools.plan.pools:
        assert [len(half & set(pool[:2])) for half in halves] == [1, 1]
    assert pools.now.podium[0] == 0
    assert None not in pools.now.podium


def test_best_of_three_starts_at_the_chosen_round():
    def lengths(cup):
        now = cup.now
        return [r[0].best_of for r in [*(now.pools[0].rounds if now.pools else []), *now.bracket]]

    assert lengths(Cup("knockout", 16, long_rounds=2)) == [1, 1, 3, 3]
    assert lengths(Cup("league", 4, long_rounds=1)) == [1, 1, 3]
    assert lengths(Cup("pools", 8, long_rounds=2)) == [1, 1, 1, 3, 3]
    assert lengths(Cup("pools", 8, long_rounds=EVERY_ROUND)) == [3] * 5


def test_a_best_of_three_ends_at_the_second_win():
    cup = Cup("knockout", 4, long_rounds=EVERY_ROUND)
    games = cup.results.games[cup.between(0, 3).meeting] = [(12, 3), (9, 12)]
    assert cup.between(0, 3).playable
    games += [(0, 12), (12, 0)]
    assert (cup.between(0, 3).winner, cup.between(0, 3).games_won) == (3, (1, 2))


def test_when_neither_side_shows_up_the_next_opponent_has_a_bye_in_any_round():
    cup = Cup("knockout", 8)
    cup.miss(0, 7, absent=[0, 7])
    cup.beat(3, 4)
    semifinal = cup.now.bracket[1][0]
    assert (semifinal.lines, semifinal.winner) == ((Gap.BYE, 3), 3)
    cup.miss(1, 6, absent=[1])
    cup.play_out()
    assert cup.now.podium == (2, 3, 6)


def test_a_final_that_nobody_turns_up_for_goes_by_the_draw():
    cup = Cup("knockout", 4, draw=[3, 2, 1, 0])
    cup.play_out()
    cup.miss(0, 1, absent=[0, 1])
    assert cup.now.podium == (1, None, 2)


def test_two_sides_level_on_wins_are_parted_by_their_match():
    cup = Cup("league", 4)
    for result in [(1, 0, 11), (0, 2, 0), (0, 3, 0), (1, 2, 11), (3, 1, 0), (2, 3, 5)]:
        cup.beat(*result)
    assert cup.table() == [(each, TieBreak.HEAD_TO_HEAD) for each in (1, 0, 2, 3)]


def test_three_sides_that_beat_each_other_go_by_points_and_then_by_the_draw():
    cup = Cup("pools", 3, draw=[2, 0, 1])
    for result in [(0, 1, 0), (1, 2, 6), (2, 0, 9)]:
        cup.beat(*result)
    assert cup.table() == [(each, TieBreak.DIFFERENCE) for each in (0, 2, 1)]
    cup.results.games.clear()
    for result in [(0, 1), (1, 2), (2, 0)]:
        cup.beat(*result)
    assert cup.table() == [(each, TieBreak.DRAW) for each in (2, 0, 1)]
    assert [each.lines for each in cup.now.ready()] == [(2, 0)]


def test_a_withdrawn_side_ranks_last_and_its_open_matches_are_walkovers():
    cup = Cup("league", 4)
    cup.beat(0, 1)
    cup.beat(0, 2)
    cup.withdraw(0)
    assert [entrant for entrant, _ in cup.table()] == [3, 1, 2, 0]
    assert (cup.between(0, 3).walkover, cup.between(0, 3).winner) == (True, 3)
    assert cup.between(0, 1).winner == 0


def test_a_later_withdrawal_takes_back_no_walkover_and_redraws_no_knockout():
    cup = Cup("knockout", 8)
    cup.withdraw(0)
    cup.beat(3, 4)
    cup.beat(7, 3)
    before = cup.now
    cup.withdraw(7)
    assert not undone(before, cup.now)

    cup = Cup("pools", 8)
    cup.play_out()
    before = cup.now
    cup.withdraw(2)
    assert not undone(before, cup.now)


def test_the_podium_comes_from_the_bracket_not_from_wins():
    cup = Cup("pools", 8)
    cup.play_out()
    cup.beat(3, 0)
    cup.beat(2, 1)
    cup.beat(3, 2)
    cup.beat(1, 0)
    assert cup.now.podium == (3, 2, 1)


def test_standings_in_mid_round_count_only_what_is_decided():
    cup = Cup("league", 4, long_rounds=EVERY_ROUND)
    cup.beat(3, 0, conceding=10)
    cup.results.games[cup.between(1, 2).meeting] = [(12, 0)]
    rows = [(row.entrant, row.won, row.lost, row.difference) for row in cup.now.pools[0].rows]
    assert rows == [(3, 1, 0, 4), (1, 0, 0, 0), (2, 0, 0, 0), (0, 0, 1, -4)]


def test_a_correction_names_what_it_undoes_and_touches_nothing_else():
    cup = Cup("knockout", 8)
    cup.play_out()
    before = cup.now
    cup.beat(0, 7, conceding=11)
    assert not undone(before, cup.now)
    cup.beat(7, 0)
    assert [each.lines for each in undone(before, cup.now)] == [(0, 3), (0, 1), (3, 2)]
    assert cup.between(1, 2).winner == 1
    assert [each.lines for each in cup.now.ready()] == [(7, 3)]
