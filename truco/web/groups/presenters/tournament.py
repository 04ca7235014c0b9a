"""A tournament: signing up, its groups, one fixture, and the podium."""

from math import ceil
from typing import Final

from django.utils import translation
from django.utils.translation import gettext as _

from truco.groups.handlers.tournament_commands import sign_up as signed_up
from truco.groups.notices import UndoesError
from truco.groups.state.tournament import Tournament, tournament_of
from truco.groups.tournaments.plan import EVERY_ROUND, MIN_ENTRANTS, QUALIFIERS_PER_POOL
from truco.web.groups.presenters import words
from truco.web.groups.presenters.brackets import card, round_of
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.results import LOSING_POINTS, match_row
from truco.web.groups.presenters.scene import Context, GroupScene, choice, render, section

TV_ROWS: Final = 11


@section("cup")
def heading(scene: GroupScene, cast: Cast, cup: Tournament) -> Context:
    podium = [
        {"place": place, "side": entrant is not None and cast.side(cup.teams[entrant])}
        for place, entrant in enumerate(cup.progress.podium or (), 1)
    ]
    return {"drawn": cup.drawn, "format": words.FORMATS[cup.drawn.plan.format], "podium": podium}


@section("pools")
def pools(scene: GroupScene, cast: Cast, cup: Tournament, tv: bool) -> Context | None:
    """On a TV, a long table goes in columns."""
    going_on = QUALIFIERS_PER_POOL if cup.progress.bracket else 0
    tables = []
    for pool in cup.progress.pools:
        rows = [
            {
                "place": place,
                "row": row,
                "side": cast.side(cup.teams[row.entrant]),
                "through": place <= going_on and not row.withdrawn,
                "tie_break": row.won + row.lost
                and row.tie_break
                and words.TIE_BREAKS[row.tie_break],
            }
            for place, row in enumerate(pool.rows, 1)
        ]
        height = ceil(len(rows) / ceil(len(rows) / TV_ROWS)) if tv else len(rows)
        starts = range(0, len(rows), height)
        tables += [{"letter": pool.letter, "rows": rows[n : n + height]} for n in starts]
    lettered = len(cup.progress.pools) > 1
    return {"id": cup.id, "pools": tables, "lettered": lettered} if tables else None


@section("schedule")
def schedule(scene: GroupScene, cast: Cast, cup: Tournament, letter: str) -> Context | None:
    pool = next((each for each in cup.progress.pools if each.letter == letter), None)
    if not pool:
        return None
    return {"id": cup.id, "rounds": [round_of(cast, cup, each) for each in pool.rounds]}


@section("cup-tools")
def tools(scene: GroupScene, cast: Cast, cup: Tournament, organiser: bool) -> Context:
    entrants = [
        {
            "entrant": entrant,
            "side": cast.side(cup.teams[entrant]),
            "link": "-".join(map(str, cup.teams[entrant])),
            "playing": entrant in cup.upcoming,
            "withdrawn": entrant in cup.results.withdrawn,
        }
        for entrant in cup.drawn.plan.draw
    ]
    return {"id": cup.id, "organiser": organiser, "entrants": entrants, "over": cup.progress.podium}


@section("fixture")
def fixture(scene: GroupScene, cast: Cast, meeting: str, me: int) -> Context | None:
    cup = scene.group.tournament(tournament_of(meeting))
    found = cup.fixtures.get(meeting) if cup else None
    if not cup or not found:
        return None
    sides, organiser = cup.sides(found), me in scene.group.members.organisers
    return {
        "id": cup.id,
        "card": card(cast, cup, found),
        "fixture": found,
        "sides": [[*side] for side in sides],
        "games": [match_row(cast, scene.group.entry(each)) for each in cup.games.get(meeting, ())],
        "reports": found.playable and (organiser or me in (*sides[0], *sides[1])),
        "organiser": organiser,
        "awarded": cup.results.absent.get(found.meeting),
        "points": LOSING_POINTS,
        "ladder": "-".join(map(str, scene.group.setup.rules.ladder)),
        "best_of": 1 if found.games else found.best_of,
    }


def undoing(scene: GroupScene, language: str, undoes: UndoesError) -> str:
    cup = scene.group.tournament(undoes.tournament)
    assert cup
    with translation.override(language):
        cards = [card(scene.cast(language), cup, each) for each in undoes.fixtures]
        return render("undoing", {"cards": cards})


@section("new-cup")
def new_cup(scene: GroupScene, cast: Cast, organiser: bool) -> Context:
    return {"organiser": organiser, "first": not scene.group.draws}


@section("sign-up")
def sign_up(scene: GroupScene, cast: Cast, organiser: bool) -> Context:
    entered = signed_up(scene.room)
    taken = {person for team in entered.teams for person in team}
    return {
        "size": entered.size,
        "organiser": organiser,
        "teams": [
            {"team": [*t], "link": "-".join(map(str, t)), "side": cast.side(t)}
            for t in entered.teams
        ],
        "free": cast.all(person for person in scene.group.members.active if person not in taken),
        "missing": max(MIN_ENTRANTS - len(entered.teams), 0),
    }


@section("cup-plan")
def plan(scene: GroupScene, cast: Cast) -> Context:
    played_on = {"false": _("Phones"), "true": _("Real cards")}
    third_place = {"true": _("Yes"), "false": _("No")}
    return {
        "formats": words.FORMATS,
        "played_on": choice("real_cards", _("Played on"), played_on),
        "third_place": choice("third_place", _("Match for third place"), third_place),
        "long_rounds": {
            0: _("Never"),
            1: _("The final, or last round"),
            2: _("From the semi-finals (last 2 rounds)"),
            3: _("From the quarter-finals (last 3 rounds)"),
            4: _("From the round of 16 (last 4 rounds)"),
            EVERY_ROUND: _("Every match"),
        },
    }
