"""The group's own page: its members, its house rules and its file."""

from truco.groups.scoring.season import Team
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.scene import Context, GroupScene, section
from truco.web.presenters.choices import LOBBY_FIELDS, setup_form, summary


@section("members", live=True)
def members(scene: GroupScene, cast: Cast, organiser: bool) -> Context:
    everyone = scene.group.members
    rows = [
        {"who": who, "online": who.id in scene.online, "organiser": who.id in everyone.organisers}
        for who in cast.all(everyone.active)
    ]
    removed = [
        person
        for person, persona in everyone.personas.items()
        if persona.name and person not in everyone.active and person not in everyone.duplicates
    ]
    return {"rows": rows, "organiser": organiser, "removed": cast.all(removed) if organiser else ()}


@section("house")
def house(scene: GroupScene, cast: Cast, organiser: bool) -> Context:
    setup = scene.group.setup
    return {"organiser": organiser, "summary": summary(setup), **setup_form(setup, *LOBBY_FIELDS)}


@section("charter")
def charter(scene: GroupScene, cast: Cast, organiser: bool) -> Context:
    return {"organiser": organiser, "charter": scene.group.charter}


@section("member")
def member(scene: GroupScene, cast: Cast, person: int, me: int) -> Context | None:
    """What can be changed about a person, by them or by an organiser."""
    everyone = scene.group.members
    organiser = me in everyone.organisers
    if not (organiser or me == person) or not everyone.personas[person].name:
        return None
    return {
        "who": cast.who(person),
        "mine": me == person,
        "organiser": organiser,
        "active": person in everyone.active,
        "organises": everyone.roles.get(person) == "organiser",
        "others": cast.all(each for each in everyone.active if each != person),
        "merged": [
            everyone.personas[p] for p, into in everyone.duplicates.items() if into == person
        ],
        "browsers": [
            {"at": each.at, "by": each.vouched_by and cast.who(each.vouched_by)}
            for each in everyone.browsers(person)[:-6:-1]
        ],
    }


@section("team-name")
def team_name(scene: GroupScene, cast: Cast, team: Team) -> Context:
    return {"team": [*team], "name": scene.group.members.team_names.get(team, "")}
