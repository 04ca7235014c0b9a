"""A tournament's fixtures as cards, and its knockout as columns of them."""

from collections.abc import Mapping
from typing import Final

from django.utils.translation import gettext as _

from truco.groups.state.tournament import Tournament
from truco.groups.tournaments.fixtures import Fixture, Gap
from truco.web.groups.presenters import night, words
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.scene import Context, GroupScene, section

# A TV always shows this many of the last rounds. Any more are drawn in two wings.
TV_ROUNDS: Final = 3

# On a TV, the tile of each match in play, by its meeting.
Live = Mapping[object, Context]


def card(cast: Cast, cup: Tournament, fixture: Fixture, live: Live | None = None) -> Context:
    """One game shows its points, and a best of three its games."""
    figures = fixture.games[0] if fixture.best_of == 1 and fixture.games else fixture.games_won
    halves = []
    for side, line in enumerate(fixture.lines):
        won = fixture.won_by == side
        points: object = figures[side] if fixture.games else ""
        halves.append(
            {
                "side": isinstance(line, int) and cast.side(cup.teams[line]),
                "bye": line is Gap.BYE,
                "won": won,
                "points": _("W.O.") if fixture.walkover and not won else points,
            }
        )
    meeting = len(fixture.entrants) == 2 and cup.meeting(fixture)
    title, table = words.round_name(fixture.slot), live.get(meeting) if live else None
    return {"halves": halves, "meeting": live is None and meeting, "title": title, "table": table}


def round_of(
    cast: Cast, cup: Tournament, fixtures: list[Fixture], live: Live | None = None
) -> Context:
    cards = [card(cast, cup, each, live) for each in fixtures]
    return {
        "title": cards[0]["title"],
        "long": fixtures[0].best_of > 1,
        "cards": cards,
        "empty": not any(each.entrants for each in fixtures),
        "open": not all(each.decided for each in fixtures),
    }


def _columns(cast: Cast, cup: Tournament, first: int, live: Live | None, *, wings: bool) -> Context:
    """A column `feeds` the next one, and is `fed` by the one before. A right wing is a `mirror`."""
    *earlier, final = cup.progress.bracket[first:]
    left, right = [], []
    for number, fixtures in enumerate(earlier):
        half = len(fixtures) // 2 if wings else len(fixtures)
        joins = "feeds fed" if number else "feeds"
        left.append({**round_of(cast, cup, fixtures[:half], live), "joins": joins})
        if wings:
            right.append({**round_of(cast, cup, fixtures[half:], live), "joins": f"{joins} mirror"})
    third = cup.progress.third_place
    last = {
        **round_of(cast, cup, final, live),
        "joins": "final fed" if earlier else "final",
        "third": third and card(cast, cup, third, live),
    }
    return {
        "rounds": [*left, last, *right[::-1]],
        "depth": len(earlier) + 1,
        "tv": live is not None,
    }


@section("bracket")
def whole(scene: GroupScene, cast: Cast, cup: Tournament) -> Context | None:
    return _columns(cast, cup, 0, None, wings=False) if cup.progress.bracket else None


@section("bracket", live=True)
def on_tv(scene: GroupScene, cast: Cast, cup: Tournament) -> Context:
    """Early rounds that are over make room, and a match in play shows its score."""
    bracket = cup.progress.bracket
    first = 0
    while len(bracket) - first > TV_ROUNDS and all(each.decided for each in bracket[first]):
        first += 1
    live = {each["meeting"]: each for each in night.tiles(scene, cast) if each["begun"]}
    return _columns(cast, cup, first, live, wings=len(bracket) - first > TV_ROUNDS)
