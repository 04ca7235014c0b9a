"""The ranking, each person's and each pair's form, and the roll of past nights and champions."""

from collections.abc import Sequence
from typing import Final

from truco.groups.scoring.season import Figures, Season, Team, night_standings, places
from truco.groups.storage.facts import SeasonClosed
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.paging import paged
from truco.web.groups.presenters.scene import Context, GroupScene, section

SPARK_MATCHES: Final = 20
CHART_POINTS: Final = 200


def curve(ratings: Sequence[int]) -> str:
    """The points of a line across a square of 100, with the lowest rating at the bottom."""
    low, span, last = min(ratings), max(max(ratings) - min(ratings), 1), max(len(ratings) - 1, 1)
    steps = [*range(0, last, last // CHART_POINTS + 1), last][: len(ratings)]
    return " ".join(f"{100 * n / last:.1f},{100 - 100 * (ratings[n] - low) // span}" for n in steps)


def _in_order(season: Season, pairs: bool) -> Sequence[tuple[Team, Figures]]:
    return (
        season.pairs.in_order() if pairs else [((p,), each) for p, each in season.people.in_order()]
    )


def _placed(ranked: Sequence[tuple[Team, Figures]]) -> list[tuple[int, Team, Figures]]:
    numbers = places([figures.mark for _, figures in ranked])
    return [(place, *row) for place, row in zip(numbers, ranked, strict=True)]


@section("ranking")
def ranking(
    scene: GroupScene, cast: Cast, number: int, season: Season | None, pairs: bool, page: int
) -> Context:
    """`season` is None while it is being worked out. An open one leaves out who has gone."""
    group, kind = scene.group, "pairs" if pairs else "ranking"
    closed = group.ledger.get(SeasonClosed, number)
    ranked = _in_order(season, pairs) if season else []
    if not closed:
        ranked = [row for row in ranked if all(each in group.members.active for each in row[0])]
    shown, links = paged(_placed(ranked), page, f"{kind}/{number}")
    rows = [
        {
            "place": place,
            "side": cast.side(team),
            "link": f"{'pair' if pairs else 'member'}/{'-'.join(map(str, team))}/{number}",
            "figures": figures,
            "spark": curve(figures.form[-SPARK_MATCHES - 1 :]),
        }
        for place, team, figures in shown
    ]
    podium = rows[:3] if not page and len(rows) >= 3 else []
    return {
        "number": number,
        "season": season,
        "closed": closed,
        "pairs": pairs,
        "rows": rows,
        "podium": podium,
        **links,
    }


@section("season-tools")
def season_tools(scene: GroupScene, cast: Cast, may_close: bool) -> Context:
    return {"number": scene.group.season, "may_close": may_close}


@section("form")
def form(scene: GroupScene, cast: Cast, team: Team, number: int, season: Season | None) -> Context:
    context: dict[str, object] = {"side": cast.side(team), "number": number, "season": season}
    if not season:
        return context
    figures = (
        season.pairs.figures.get(team) if len(team) > 1 else season.people.figures.get(team[0])
    )
    if figures:
        ratings = figures.form
        context |= {
            "figures": figures,
            "curve": curve(ratings),
            "low": min(ratings),
            "high": max(ratings),
        }
        context["streak"] = abs(figures.streak)
    if figures and len(team) == 1:
        for name, found in (
            ("partner", season.best_partner(*team)),
            ("rival", season.worst_rival(*team)),
        ):
            context[name] = found and {"who": cast.who(found[0]), "won": found[1], "lost": found[2]}
    return context


@section("champions")
def champions(
    scene: GroupScene, cast: Cast, closed: tuple[Season | None, ...], page: int
) -> Context:
    """`closed` has each closed season, from the first."""
    group = scene.group
    seasons = [
        {"number": number, "side": cast.side(best)}
        for number, season in enumerate(closed, 1)
        if season and (best := season.champions())
    ]
    draws, links = paged(group.draws[::-1], page, "history")
    cups = [
        {"drawn": cup.drawn, "side": cast.side(cup.teams[cup.progress.podium[0]])}
        for cup in (group.tournament(each.tournament) for each in draws)
        if cup and cup.progress.podium
    ]
    return {"seasons": seasons[::-1], "cups": cups, **links}


@section("nights")
def nights(scene: GroupScene, cast: Cast, page: int) -> Context | None:
    group = scene.group
    played = [night for night in reversed(group.nights) if group.games_in(night.night)]
    shown, links = paged(played, page, "history")
    rows = []
    for night in shown:
        scorelines = group.scorelines(night.night)
        best = tuple(who for place, who, _ in night_standings(scorelines) if place == 1)[:3]
        rows.append({"night": night, "matches": len(scorelines), "side": cast.side(best)})
    return {"rows": rows, **links} if rows else None
