from itertools import product
from random import Random
from string import ascii_letters

import pytest

from truco.groups.dealing import deal


def shape(people, seats=4, pairs=(), queue=False):
    tables = deal(ascii_letters[:people], pairs, seats, None, Random(1), queue=queue)
    return [tuple(map(len, (*table.sides, *table.queue))) for table in tables]


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_everyone_is_dealt_once_and_fixed_pairs_stay_together(seats):
    rng = Random(seats)
    for count, queue, balanced in product(range(1, 41), [False, True], [False, True]):
        people = [*ascii_letters[:count]]
        pairs = [(people[2 * n], people[2 * n + 1]) for n in range(rng.randint(0, count // 2))]
        skill = {each: rng.uniform(10, 40) for each in people} if balanced else None
        tables = deal(
            people,
            [*pairs, ("away", "a")][: len(pairs) + (not pairs)],
            seats,
            skill,
            rng,
            queue=queue,
        )
        teams = [set(team) for table in tables for team in (*table.sides, *table.queue)]
        assert sorted(each for team in teams for each in team) == sorted(people)
        assert all(len(team) <= seats // 2 for team in teams)
        assert all(any(table.sides) and (queue or not table.queue) for table in tables)
        assert seats == 2 or all(any(set(pair) <= team for team in teams) for pair in pairs)


def test_tables_are_as_full_as_can_be_and_nobody_sits_alone():
    assert shape(12) == [(2, 2)] * 3
    assert shape(10) == [(2, 2), (2, 2), (1, 1)]
    assert shape(5) == [(2, 1), (1, 1)]
    assert shape(2, pairs=[("a", "b")]) == [(2, 0)]
    assert shape(11, queue=True) == [(2, 2, 2), (2, 2, 1)]
    assert shape(3, queue=True) == [(2, 1)]


def test_balancing_gives_the_strongest_the_weakest_partner():
    skill = {name: 10.0 * n for n, name in enumerate("abcdefgh", 1)}
    tables = deal([*skill], [], 4, skill, Random(1), queue=False)
    teams = sorted("".join(sorted(side)) for table in tables for side in table.sides)
    assert teams == ["ah", "bg", "cf", "de"]


def test_drawn_partners_vary():
    draws = [deal("abcd", [], 4, None, Random(seed), queue=False)[0] for seed in range(30)]
    assert len({frozenset(map(frozenset, table.sides)) for table in draws}) == 3
