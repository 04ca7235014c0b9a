"""Dealing people into teams, and teams to tables."""

from collections.abc import Mapping, Sequence
from math import ceil
from random import Random

from msgspec import Struct

from truco.groups.scoring.season import Team


class Seating(Struct):
    """One table. Computers complete a side that is short."""

    sides: tuple[Team, Team]
    queue: list[Team] = []


def form_teams(
    people: Sequence[int],
    pairs: Sequence[Team],
    sizes: Sequence[int],
    skill: Mapping[int, float] | None,
    rng: Random,
) -> list[Team]:
    """A team for each of `sizes`, which go from large to small. Each of `pairs` stays together,
    even in a team meant for one. With `skill`, the others even the teams out, the strongest
    first; without, they are drawn."""
    teams = [[*pair] for pair in rng.sample(pairs, len(pairs))]
    teams += [[] for _ in sizes[len(teams) :]]
    paired = {person for pair in pairs for person in pair}
    singles = [person for person in people if person not in paired]
    rng.shuffle(singles)
    strength = skill or dict.fromkeys(people, 0.0)
    places = [n for n, size in enumerate(sizes) for _ in range(size - len(teams[n]))]
    del places[len(singles) :]
    for person in sorted(singles, key=lambda each: -strength[each]):
        weakest = min(places, key=lambda n: (len(teams[n]), sum(strength[p] for p in teams[n])))
        places.remove(weakest)
        teams[weakest].append(person)
    return [tuple(team) for team in teams]


def deal(
    people: Sequence[int],
    pairs: Sequence[Team],
    seats: int,
    skill: Mapping[int, float] | None,
    rng: Random,
    *,
    queue: bool,
) -> list[Seating]:
    """Everyone gets a seat, unless those left over from the full tables are to `queue`."""
    size = seats // 2
    pairs = [pair for pair in pairs if size > 1 and set(pair) <= set(people)]
    queue = queue and len(people) > seats
    if queue:
        sizes = [size] * ceil(len(people) / size)
    else:
        sizes = [side for n in _table_sizes(len(people), seats) for side in (n - n // 2, n // 2)]
    teams = form_teams(people, pairs, sorted(sizes, reverse=True), skill, rng)
    rng.shuffle(teams)
    teams = sorted(filter(None, teams), key=len, reverse=True)
    playing = len(people) // seats * 2 if queue else len(teams)
    seated, waiting = teams[:playing], teams[playing:]
    if skill:
        seated.sort(key=lambda team: (len(team), sum(skill[each] for each in team)), reverse=True)
    seated += [()] * (len(seated) % 2)
    tables = [Seating(sides) for sides in zip(seated[::2], seated[1::2], strict=True)]
    for number, team in enumerate(waiting):
        tables[number % len(tables)].queue.append(team)
    return tables


def _table_sizes(people: int, seats: int) -> list[int]:
    """As many full tables as can be, except that nobody is left alone with the computers."""
    full, left_over = divmod(people, seats)
    sizes = [seats] * full + [left_over] * bool(left_over)
    if left_over == 1 and full and seats > 2:
        sizes[-2:] = seats - 1, 2
    return sizes
