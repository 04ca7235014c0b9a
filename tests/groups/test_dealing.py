from itertools import product
from random import Random

import pytest

from truco.groups.dealing import deal


def shape(people, seats=4, pairs=(), queue=False):
    tables = deal(range(1, people + 1), pairs, seats, None, Random(1), queue=queue)
    return [tuple(map(len, (*table.sides, *table.queue))) for table in tables]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_everyone_is_dealt_once_and_fixed_pairs_stay_together(seats):
    rng = Random(seats)
    for count, queue, balanced in product(range(1, 41), [False, True], [False, True]):
        people = [*range(1, count + 1)]
        pairs = [(people[2 * n], people[2 * n + 1]) for n in range(rng.randint(0, count // 2))]
        skill = {each: rng.uniform(10, 40) for each in people} if balanced else None
        tables = deal(people, pairs, seats, skill, rng, queue=queue)
        teams = [set(team) for table in tables for team in (*table.sides, *table.queue)]
        assert sorted(each for team in teams for each in team) == sorted(people)
        assert all(len(team) <= seats // 2 for team in teams)
        assert all(any(table.sides) and (queue or not table.queue) for table in tables)
        assert seats == 2 or all(any(set(pair) <= team for team in teams) for pair in pairs)


def test_tables_are_as_full_as_can_be_and_nobody_sits_alone():
    assert shape(12) == [(2, 2)] * 3
    assert shape(10) == [(2, 2), (2, 2), (1, 1)]
    assert shape(5) == [(2, 1), (1, 1)]
    assert shape(2, pairs=[(1, 2)]) == [(2, 0)]
    assert shape(2, pairs=[(1, 99)]) == [(1, 1)]
    assert shape(11, queue=True) == [(2, 2, 2), (2, 2, 1)]
    assert shape(3, queue=True) == [(2, 1)]


def test_balancing_gives_the_strongest_the_weakest_partner():
    skill = {person: 10.0 * person for person in range(1, 9)}
    tables = deal([*skill], [], 4, skill, Random(1), queue=False)
    teams = sorted(sorted(side) for table in tables for side in table.sides)
    assert teams == [[1, 8], [2, 7], [3, 6], [4, 5]]


def test_drawn_partners_vary():
    draws = [deal([1, 2, 3, 4], [], 4, None, Random(seed), queue=False)[0] for seed in range(30)]
    assert len({frozenset(map(frozenset, table.sides)) for table in draws}) == 3
