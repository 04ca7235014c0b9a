"""Tonight: who is here, the tables, and where each person is wanted."""

from django.utils.translation import gettext as _

from engine.rules import Score
from truco.groups.handlers.night_commands import available, last_deal
from truco.groups.live import bookings
from truco.groups.live.room import Counting
from truco.groups.scoring.season import Team
from truco.groups.tournaments.fixtures import games_won
from truco.web.groups.presenters import words
from truco.web.groups.presenters.cast import Cast
from truco.web.groups.presenters.scene import Context, GroupScene, Reader, Section, choice, section


def _title(table: bookings.GroupTable) -> str:
    if table.fixture:
        return words.round_name(table.fixture.slot)
    return _("Table %(number)s") % {"number": table.number}


def _halves(
    cast: Cast, sides: tuple[Team, Team], score: Score | None, games: Score, *, real_cards: bool
) -> list[Context]:
    return [
        {
            "side": cast.side(team, real_cards=real_cards),
            "points": "–" if score is None else score[side],
            "stars": "★" * games[side],
        }
        for side, team in enumerate(sides)
    ]


def _counted(cast: Cast, counting: Counting) -> Context:
    card = counting.scorecard
    games = games_won(card.games[:-1])
    halves = _halves(cast, counting.sides, card.games[-1], games, real_cards=True)
    return {
        "title": _("Real cards"),
        "halves": halves,
        "counter": counting.id,
        "meeting": counting.meeting,
        "begun": True,
    }


def _table(scene: GroupScene, cast: Cast, table: bookings.GroupTable) -> Context:
    sides, score, games = table.sides, None, table.fixture.games_won if table.fixture else (0, 0)
    runner = scene.room.tables.by_id(table.id)
    if runner and (match := runner.room.table.match):
        people = [player.person or 0 for player in match.players]
        sides, score = (tuple(people[::2]), tuple(people[1::2])), match.hand.score_after
        games = match.games if runner.room.table.setup.best_of > 1 else (0, 0)
    size = len(sides[0]) if runner or table.fixture else scene.group.setup.rules.seats // 2
    us, them = ((*side, *[0] * (size - len(side))) for side in sides)
    return {
        "id": table.id,
        "title": _title(table),
        "meeting": table.meeting,
        "begun": score is not None,
        "halves": _halves(cast, (us, them), score, games, real_cards=False),
        "queue": cast.all(person for team in table.queue for person in team),
    }


def tiles(scene: GroupScene, cast: Cast) -> list[Context]:
    """Every table, and every match of real cards, with its score."""
    counted = bookings.counted(scene.room)
    by_meeting = {each.meeting for each in counted if each.meeting}
    tables = [each for each in scene.tables.values() if each.meeting not in by_meeting]
    return [_table(scene, cast, each) for each in tables] + [_counted(cast, c) for c in counted]


@section("tables", live=True)
def tables(scene: GroupScene, cast: Cast, tv: bool) -> Context | None:
    rows = tiles(scene, cast)
    return {"tables": rows, "tv": tv} if rows else None


@section("followed", live=True)
def followed(scene: GroupScene, cast: Cast, counter: str) -> Context | None:
    """One match of real cards, filling the screen."""
    counting = next((each for each in bookings.counted(scene.room) if each.id == counter), None)
    return {"table": _counted(cast, counting)} if counting else None


def summons_for(scene: GroupScene, reader: Reader) -> Section:
    table, cup = scene.table_of.get(reader.me), scene.group.running_tournament
    if table:
        side = next((n for n, team in enumerate(table.sides) if reader.me in team), None)
        against = () if side is None else table.sides[1 - side]
        real_cards = bool(table.fixture and cup and cup.drawn.real_cards)
        return summons(scene, reader.language, table.id, against, real_cards)
    if cup and (entrant := cup.entrant_of.get(reader.me)) is not None:
        return next_up(scene, reader.language, entrant)
    return Section("", "")


@section("summons")
def summons(
    scene: GroupScene, cast: Cast, table_id: str, against: Team, real_cards: bool
) -> Context:
    table = scene.tables[table_id]
    opponent = cast.side(against, real_cards=False) if against else None
    return {"table": table, "title": _title(table), "against": opponent, "real_cards": real_cards}


@section("next-up")
def next_up(scene: GroupScene, cast: Cast, entrant: int) -> Context | None:
    """For a side whose next opponent is still playing, or isn't known yet."""
    cup = scene.group.running_tournament
    if not cup or not (fixture := cup.upcoming.get(entrant)):
        return None
    against = [cast.side(cup.teams[each]) for each in fixture.entrants if each != entrant]
    return {"title": words.round_name(fixture.slot), "against": against[0] if against else None}


@section("between-nights")
def between_nights(scene: GroupScene, cast: Cast, leads: bool) -> Context:
    nights = scene.group.nights
    return {"leads": leads, "after": nights[-1].night if nights else 0}


@section("lineup", live=True)
def lineup(scene: GroupScene, cast: Cast, leads: bool) -> Context:
    room = scene.room
    playing = available(room)
    pairs = [pair for pair in room.lineup.pairs if set(pair) <= set(playing)]
    paired = {person for pair in pairs for person in pair}
    others = [person for person in scene.group.members.active if person not in playing]
    return {
        "leads": leads,
        "count": len(playing),
        "in_pairs": scene.group.setup.rules.seats > 2,
        "pairs": [cast.all(pair) for pair in pairs],
        "singles": cast.all(person for person in playing if person not in paired),
        "others": cast.all(others) if leads else (),
    }


@section("my-night")
def my_night(scene: GroupScene, cast: Cast, me: int, tonight: int) -> Context:
    return {"me": me, "resting": me in scene.room.lineup.resting}


@section("deal")
def deal(scene: GroupScene, cast: Cast, tonight: int) -> Context:
    partners = {"drawn": _("Drawn"), "balanced": _("Balanced by rating")}
    left_over = {"computers": _("Play with computers"), "queue": _("Wait their turn")}
    return {
        "after": last_deal(scene.room),
        "again": bool(scene.room.dealt),
        "in_pairs": scene.group.setup.rules.seats > 2,
        "partners": choice("partners", _("Partners"), partners),
        "left_over": choice("left_over", _("Those left over"), left_over),
    }


@section("close-night")
def close_night(scene: GroupScene, cast: Cast, tonight: int) -> Context:
    return {"night": tonight}
