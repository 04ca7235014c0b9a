"""A tournament: signing up, its groups and bracket, one fixture, and the podium."""

from django.utils import translation
from django.utils.translation import gettext as _

from truco.groups.handlers.tournament_commands import sign_up as signed_up
from truco.groups.notices import UndoesError
from truco.groups.state.tournament import Tournament, tournament_of
from truco.groups.tournaments.fixtures import Fixture, Gap
from truco.groups.tournaments.plan import EVERY_ROUND, MIN_ENTRANTS, QUALIFIERS_PER_POOL
from truco.web.groups.presenters import words
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.results import LOSING_POINTS, match_row
from truco.web.groups.presenters.scene import Context, GroupScene, render, section


def _card(cast: Cast, cup: Tournament, fixture: Fixture) -> Context:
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
    return {"halves": halves, "meeting": meeting, "title": words.round_name(fixture.slot)}


def _round(cast: Cast, cup: Tournament, fixtures: list[Fixture]) -> Context:
    cards = [_card(cast, cup, each) for each in fixtures]
    return {"title": cards[0]["title"], "long": fixtures[0].best_of > 1, "cards": cards}


@section("cup")
def heading(scene: GroupScene, cast: Cast, cup: Tournament) -> Context:
    places = cup.progress.podium or ()
    podium = [each is not None and cast.side(cup.teams[each]) for each in places]
    return {"drawn": cup.drawn, "format": words.FORMATS[cup.drawn.plan.format], "podium": podium}


@section("pools")
def pools(scene: GroupScene, cast: Cast, cup: Tournament) -> Context | None:
    going_on = QUALIFIERS_PER_POOL if cup.progress.bracket else 0
    tables = [
        {
            "letter": pool.letter,
            "rows": [
                {
                    "row": row,
                    "side": cast.side(cup.teams[row.entrant]),
                    "through": place < going_on and not row.withdrawn,
                    "tie_break": row.won + row.lost
                    and row.tie_break
                    and words.TIE_BREAKS[row.tie_break],
                }
                for place, row in enumerate(pool.rows)
            ],
        }
        for pool in cup.progress.pools
    ]
    return {"id": cup.id, "pools": tables} if tables else None


@section("bracket")
def bracket(scene: GroupScene, cast: Cast, cup: Tournament) -> Context | None:
    third = cup.progress.third_place
    rounds = [_round(cast, cup, each) for each in cup.progress.bracket]
    return {"rounds": rounds, "third": third and _card(cast, cup, third)} if rounds else None


@section("schedule")
def schedule(scene: GroupScene, cast: Cast, cup: Tournament, letter: str) -> Context | None:
    pool = next((each for each in cup.progress.pools if each.letter == letter), None)
    if not pool:
        return None
    return {"id": cup.id, "rounds": [_round(cast, cup, each) for each in pool.rounds]}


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
        "card": _card(cast, cup, found),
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
        cards = [_card(scene.cast(language), cup, each) for each in undoes.fixtures]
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
    def field(name: str, label: str, options: dict[str, object]) -> Context:
        return {"name": name, "label": label, "options": options, "value": next(iter(options))}

    return {
        "fields": [
            field("format", _("Format"), {**words.FORMATS}),
            field("real_cards", _("Played on"), {"false": _("Phones"), "true": _("Real cards")}),
            field("third_place", _("Match for third place"), {"true": _("Yes"), "false": _("No")}),
        ],
        "long_rounds": {
            0: _("Never"),
            1: _("The final, or last round"),
            2: _("From the semi-finals (last 2 rounds)"),
            3: _("From the quarter-finals (last 3 rounds)"),
            4: _("From the round of 16 (last 4 rounds)"),
            EVERY_ROUND: _("Every match"),
        },
    }
