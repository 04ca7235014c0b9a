"""A profile's results, added up."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import attrgetter
from typing import Final

from msgspec import Struct

from engine.ai.habits.counts import Habits
from truco.profile.files import salvage_profile
from truco.profile.results import Calls, Result

RECENT: Final = 20
FORM_WINDOW: Final = 20
FORM_POINTS: Final = 120
GROUPINGS: Final = ("variant", "seats", "level")


class Outcomes(Struct, frozen=True):
    won: int = 0
    lost: int = 0
    abandoned: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None


class Streaks(Struct, frozen=True):
    """`current` is negative for defeats. An abandoned match neither ends nor extends a streak."""

    current: int
    most_wins: int
    most_losses: int


class Form(Struct, frozen=True):
    """The share won of the last `window` matches, at evenly spread matches between two times."""

    window: int
    rates: tuple[float, ...]
    since: int
    until: int


class Stats(Struct, frozen=True):
    """`groups` has the outcomes for each value of each of `GROUPINGS`. `recent` is newest first."""

    total: Outcomes
    groups: dict[str, dict[object, Outcomes]]
    hinted: Outcomes
    streaks: Streaks
    form: Form | None
    calls: Calls
    recent: tuple[Result, ...]
    reviewable: frozenset[str]
    habits: Habits | None
    damaged: int


def read_stats(data: bytes) -> Stats:
    profile, damaged = salvage_profile(data)
    results = sorted(profile.results, key=attrgetter("at", "id"))
    finished = [result for result in results if result.outcome != "abandoned"]
    reviewable = frozenset(review.id for review in profile.reviews)
    older = [result for result in results[:-RECENT] if result.id in reviewable][-RECENT:]
    calls = [result.calls for result in results]
    return Stats(
        total=_outcomes(results),
        groups={field: _grouped(results, field) for field in GROUPINGS},
        hinted=_outcomes([result for result in results if result.hints]),
        streaks=_streaks(finished),
        form=_form(finished),
        calls=Calls(*(sum(map(attrgetter(name), calls)) for name in Calls.__struct_fields__)),
        recent=tuple(reversed(older + results[-RECENT:])),
        reviewable=reviewable,
        habits=profile.habits.opened() if profile.habits else None,
        damaged=damaged,
    )


def _outcomes(results: Sequence[Result]) -> Outcomes:
    return Outcomes(**Counter(map(attrgetter("outcome"), results)))


def _grouped(results: Sequence[Result], field: str) -> dict[object, Outcomes]:
    groups: dict[object, list[Result]] = {}
    for result in results:
        groups.setdefault(getattr(result, field), []).append(result)
    return {value: _outcomes(group) for value, group in groups.items()}


def _streaks(finished: Sequence[Result]) -> Streaks:
    runs = [
        len(list(run)) * (1 if outcome == "won" else -1)
        for outcome, run in groupby(finished, attrgetter("outcome"))
    ]
    runs.insert(0, 0)
    return Streaks(runs[-1], max(runs), -min(runs))


def _form(finished: Sequence[Result]) -> Form | None:
    """A long history gets a wider window, so that every match counts in some point."""
    if len(finished) < 2:
        return None
    window = min(max(FORM_WINDOW, len(finished) // 20), len(finished))
    wins = [0, *accumulate(result.outcome == "won" for result in finished)]
    points = min(FORM_POINTS, len(finished))
    ends = [1 + point * (len(finished) - 1) // (points - 1) for point in range(points)]
    if len(finished) >= 2 * FORM_WINDOW:
        ends = [end for end in ends if end >= window]
    rates = [(wins[end] - wins[max(0, end - window)]) / min(end, window) for end in ends]
    return Form(window, tuple(rates), finished[ends[0] - 1].at, finished[-1].at)
