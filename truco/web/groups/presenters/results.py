"""A night's standings and matches, and reporting, confirming or correcting one."""

import csv
import io
import unicodedata
from typing import Final

import regex
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.rules import GOAL
from truco.groups.handlers.result_commands import counted_games, may_confirm
from truco.groups.scoring.season import Figures, Team, night_standings
from truco.groups.state.group import Entry
from truco.groups.storage.facts import Game, Night
from truco.web.groups.presenters.cast import Cast, Who
from truco.web.groups.presenters.paging import paged
from truco.web.groups.presenters.scene import Context, GroupScene, Reader, Section, section

LOSING_POINTS: Final = range(GOAL)
# What starts with a sign or a digit, an amount, a truth value, or a month and a number.
_NOT_TEXT: Final = regex.compile(
    r"[\p{P}\p{Sm}\p{Sc}\p{N}]|R\$|(true|false|verdadeiro|falso)$"
    r"|(jan|fe[bv]|mar|a[bp]r|ma[iy]|ju[ln]|a[gu][go]|se[pt]|o[cu]t|nov|de[cz])\p{L}*\W*\d",
    regex.IGNORECASE,
)


def match_row(cast: Cast, entry: Entry) -> Context:
    game, score = entry.game, entry.score or entry.game.score
    halves = [
        {
            "side": cast.side(team, real_cards=bool(game.reporter)),
            "points": score[side],
            "won": entry.score and score[side] == GOAL,
        }
        for side, team in enumerate(entry.sides)
    ]
    return {
        "game": game,
        "halves": halves,
        "pending": entry.pending,
        "void": entry.score is None,
        "spare": entry.spare,
        "ruled_by": entry.ruling and cast.who(entry.ruling.by),
    }


@section("standings")
def standings(scene: GroupScene, cast: Cast, night_id: int, tonight: bool) -> Context | None:
    night = scene.group.ledger.get(Night, night_id)
    places = night_standings(scene.group.scorelines(night_id)) if night else []
    rows = [(place, cast.who(person), figures) for place, person, figures in places]
    return {"night": night, "tonight": tonight, "rows": rows, "csv": as_csv(rows)} if rows else None


def as_csv(rows: list[tuple[int, Who, Figures]]) -> str:
    """Spreadsheets in Portuguese split at semicolons. The browser adds the byte order mark."""
    text = io.StringIO()
    delimiter = ";" if translation.get_language() == "pt-br" else ","
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    names = (
        _("Place"),
        pgettext("group", "Name"),
        _("Matches won"),
        _("Matches lost"),
        _("Point difference"),
    )
    writer.writerow([*names, _("Won 12–0"), _("Lost 0–12")])
    for place, who, each in rows:
        figures = each.won, each.lost, each.difference, each.routs, each.routed
        writer.writerow([place, _as_text(who.name), *figures])
    return text.getvalue()


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a name as a formula, a number or a date."""
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)) else name


@section("matches")
def matches(scene: GroupScene, cast: Cast, night: int, page: int) -> Context | None:
    entries, links = paged(scene.group.entries(night)[::-1], page, f"night/{night}")
    return {"rows": [match_row(cast, each) for each in entries], **links} if entries else None


def confirmations_for(scene: GroupScene, reader: Reader, *, only_fixtures: bool) -> Section:
    """What the reader can confirm, and what they played in and can still take back."""
    mine = [
        (entry.game.game, allowed)
        for entry in scene.pending
        if entry.game.meeting or not only_fixtures
        if (allowed := may_confirm(scene.room, reader.me, entry))
        or reader.me in (*entry.sides[0], *entry.sides[1])
    ]
    return confirmations(scene, reader.language, tuple(mine[:10]))


@section("confirmations")
def confirmations(
    scene: GroupScene, cast: Cast, games: tuple[tuple[str, bool], ...]
) -> Context | None:
    entries = {entry.game.game: entry for entry in scene.pending}
    rows = [
        {**match_row(cast, entries[game]), "confirms": allowed, "pending": not allowed}
        for game, allowed in games
    ]
    return {"rows": rows} if rows else None


@section("match")
def match(scene: GroupScene, cast: Cast, game_id: str, organiser: bool) -> Context | None:
    game = scene.group.ledger.get(Game, game_id)
    if not game or game.status == "dropped":
        return None
    entry = scene.group.entry(game)
    return {
        "row": match_row(cast, entry),
        "organiser": organiser,
        "reporter": game.reporter and cast.who(game.reporter),
        "points": LOSING_POINTS,
        "conceded": min(entry.score or game.score),
    }


def real_cards_for(scene: GroupScene, reader: Reader) -> Section:
    """The benches start as the reader's table was dealt, or else with them and their partner."""
    me, table = reader.me, scene.table_of.get(reader.me)
    us = next((pair for pair in scene.room.lineup.pairs if me in pair), (me,))
    sides = table.sides if table and not table.fixture else (us, ())
    if me not in sides[0]:
        sides = sides[::-1] if me in sides[1] else (us, ())
    return real_cards(scene, reader.language, sides)


@section("real-cards")
def real_cards(scene: GroupScene, cast: Cast, sides: tuple[Team, Team]) -> Context:
    setup, here = scene.group.setup, set(scene.room.here())
    names = pgettext("table", "Us"), pgettext("table", "Them")
    return {
        "people": cast.all(sorted(scene.group.members.active, key=lambda each: each not in here)),
        "halves": [{"side": {"name": name}} for name in names],
        "sides": [[*filter(None, side)] for side in sides],
        "size": setup.rules.seats // 2,
        "points": LOSING_POINTS,
        "ladder": "-".join(map(str, setup.rules.ladder)),
        "best_of": setup.best_of,
    }


@section("counted")
def counted(scene: GroupScene, cast: Cast, match_id: str) -> Context:
    """What a score counter says of its last finished game."""
    games = [game for game in counted_games(scene.room, match_id) if game]
    reported = [game for game in games if game.status != "dropped" or not game.reporter]
    return {"status": reported[-1].status if reported else ""}
