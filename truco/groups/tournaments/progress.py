"""Where a tournament stands. It is worked out afresh from the results, and never stored."""

from functools import lru_cache
from string import ascii_uppercase

from msgspec import Struct

from truco.groups.tournaments.fixtures import Fixture, Gap, Line, Results, fixture
from truco.groups.tournaments.pairings import crossed_lines, round_robin, seeded_lines
from truco.groups.tournaments.plan import QUALIFIERS_PER_POOL, Entrant, Plan
from truco.groups.tournaments.standings import Row, standings

Round = list[Fixture]
# First, second and third. Only the first place is never left empty.
Podium = tuple[Entrant, Entrant | None, Entrant | None]


class Pool(Struct, frozen=True):
    letter: str
    rounds: list[Round]
    rows: list[Row]

    @property
    def finished(self) -> bool:
        return all(each.decided for round_ in self.rounds for each in round_)


class Progress(Struct):
    """`bracket` ends with the final. There is a `podium` once every fixture is decided."""

    pools: list[Pool]
    bracket: list[Round]
    third_place: Fixture | None
    podium: Podium | None = None

    @property
    def fixtures(self) -> list[Fixture]:
        """Each side's are in the order in which it plays them."""
        rounds = [*(round_ for pool in self.pools for round_ in pool.rounds), *self.bracket]
        last = [self.third_place] if self.third_place else []
        return [each for round_ in rounds for each in round_] + last

    def next_fixtures(self) -> dict[Entrant, Fixture]:
        """For each side that has more to play. Its opponent may be busy, or not known yet."""
        waiting = [each for each in reversed(self.fixtures) if not each.decided]
        return {entrant: each for each in waiting for entrant in each.entrants}

    def ready(self) -> list[Fixture]:
        """The fixtures that come next for both of their sides."""
        upcoming = self.next_fixtures()
        playable = [each for each in self.fixtures if each.playable]
        return [each for each in playable if all(upcoming[e] is each for e in each.entrants)]


def progress(plan: Plan, results: Results) -> Progress:
    pools = [
        _pool(plan, letter, drawn, results)
        for letter, drawn in zip(ascii_uppercase, plan.pools, strict=False)
    ]
    lines = _first_lines(plan, pools)
    bracket: list[Round] = []
    while len(lines) > 1:
        best_of = _best_of(plan, rounds_left=len(lines).bit_length() - 1)
        facing = enumerate(zip(lines[::2], lines[1::2], strict=True))
        bracket.append([fixture(f"k{len(lines)}.{n}", two, best_of, results) for n, two in facing])
        lines = [each.winner for each in bracket[-1]]
    third_place = None
    if plan.third_place and len(bracket) > 1:
        losers = bracket[-2][0].loser, bracket[-2][1].loser
        third_place = fixture("third", losers, _best_of(plan, rounds_left=1), results)
    found = Progress(pools, bracket, third_place)
    if all(each.decided for each in found.fixtures):
        found.podium = _podium(plan, found, results)
    return found


def undone(before: Progress, after: Progress) -> list[Fixture]:
    """The meetings of two sides in `before` that a change does away with."""
    kept = {each.meeting for each in after.fixtures}
    return [f for f in before.fixtures if len(f.entrants) == 2 and f.meeting not in kept]


@lru_cache(maxsize=256)
def lengths(plan: Plan) -> dict[str, int]:
    """Whether each slot is a best of one or of three."""
    return {each.slot: each.best_of for each in progress(plan, Results()).fixtures}


def _best_of(plan: Plan, rounds_left: int) -> int:
    return 3 if rounds_left <= plan.long_rounds else 1


def _pool(plan: Plan, letter: str, drawn: tuple[Entrant, ...], results: Results) -> Pool:
    schedule = round_robin(drawn)
    knockout_rounds = len(plan.pools).bit_length() if plan.format == "pools" else 0
    rounds = []
    for number, meetings in enumerate(schedule):
        best_of = _best_of(plan, len(schedule) - number + knockout_rounds)
        rounds.append([fixture(f"{letter}{number}", two, best_of, results) for two in meetings])
    played = [each for round_ in rounds for each in round_]
    return Pool(
        letter, rounds, standings(drawn, played, {*results.withdrawn} - results.after_pools)
    )


def _first_lines(plan: Plan, pools: list[Pool]) -> list[Line]:
    if plan.format == "league":
        return []
    if plan.format == "pools":
        return [_qualifiers(pools[pool])[place] for pool, place in crossed_lines(len(pools))]
    count = len(plan.draw)
    return [plan.draw[seed] if seed < count else Gap.BYE for seed in seeded_lines(count)]


def _qualifiers(pool: Pool) -> list[Line]:
    if not pool.finished:
        return [Gap.UNDECIDED] * QUALIFIERS_PER_POOL
    return [Gap.BYE if row.withdrawn else row.entrant for row in pool.rows[:QUALIFIERS_PER_POOL]]


def _podium(plan: Plan, found: Progress, results: Results) -> Podium:
    """A side that withdrew takes neither second nor third place."""
    places: list[Line]
    if found.bracket:
        final = found.bracket[-1][0]
        third = found.third_place.winner if found.third_place else Gap.BYE
        places = [final.winner, final.loser, third]
        if len(found.bracket) == 1:
            places[2] = found.pools[0].rows[QUALIFIERS_PER_POOL].entrant
    else:
        places = [row.entrant for row in found.pools[0].rows[:3]]
    champion = places[0] if isinstance(places[0], int) else _furthest(plan, found, results)
    second, third_ = (
        line if isinstance(line, int) and line not in (champion, *results.withdrawn) else None
        for line in places[1:]
    )
    return champion, second, third_


def _furthest(plan: Plan, found: Progress, results: Results) -> Entrant:
    """The champion when nobody turned up to win the final: whoever got furthest, by the draw."""
    reached = {e: n for n, round_ in enumerate(found.bracket) for f in round_ for e in f.entrants}
    return max(plan.draw, key=lambda each: (each not in results.withdrawn, reached.get(each, -1)))
