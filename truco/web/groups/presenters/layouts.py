"""Which sections make up each view of a group. A view's name is the page's address after "#"."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from truco.groups.handlers.tournament_commands import sign_up
from truco.web.groups.presenters import brackets, door, night, people, results, season, tournament
from truco.web.groups.presenters.scene import GroupScene, Reader, Section


class View:
    """`rest` is what follows the view's name and its slash."""

    def __init__(self, scene: GroupScene, reader: Reader, rest: str) -> None:
        self.scene = scene
        self.reader = reader
        self.rest = rest
        self.to = scene, reader.language
        self.organiser = reader.me in scene.group.members.organisers

    def number(self, index: int) -> int:
        """One of the parts of `rest`, or 0 if that is no number."""
        return _number([*self.rest.split("/"), "", ""][index])


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() else 0


def layout(scene: GroupScene, reader: Reader, at: str) -> list[Section]:
    """A view that shows nothing, such as that of a match that is gone, gives way to tonight's."""
    name, _, rest = at.partition("/")
    view = View(scene, reader, rest)
    if reader.caller.tv:
        return [*_tv(view, name)]
    if not reader.me:
        return door.welcome(scene, reader)
    if name == "counter":
        return [results.counted(*view.to, rest)]
    sections = [each for each in VIEWS.get(name, _tonight)(view) if each.html]
    urgent = [door.knocks_for(scene, reader), night.summons_for(scene, reader)]
    if name in ("", "cup", "fixture"):
        urgent.append(results.confirmations_for(scene, reader, only_fixtures=bool(name)))
    return [*urgent, *(sections or _tonight(view))]


def _tonight(view: View) -> Iterator[Section]:
    """What is wanted next comes first: inviting, starting the night, dealing, then the scores."""
    scene, me, tonight = view.scene, view.reader.me, view.scene.tonight
    leads, alone = me in scene.leaders, len(scene.group.members.active) < 2
    invitation = door.invitation_for(scene, view.reader)
    dealing = [night.deal(*view.to, tonight)] if leads and tonight else []
    playing = bool(scene.tables)
    if alone:
        yield invitation
    if not tonight:
        yield night.between_nights(*view.to, leads)
    yield night.tables(*view.to, False)
    if not playing:
        yield from dealing
        yield night.lineup(*view.to, leads)
    yield night.my_night(*view.to, me, tonight)
    if nights := scene.group.nights:
        yield results.standings(*view.to, nights[-1].night, bool(tonight))
    if playing:
        yield night.lineup(*view.to, leads)
        yield from dealing
    if not alone:
        yield invitation
    if leads and tonight:
        yield night.close_night(*view.to, tonight)


def _night(view: View) -> Iterator[Section]:
    yield results.standings(*view.to, view.number(0), view.number(0) == view.scene.tonight)
    yield results.matches(*view.to, view.number(0), view.number(1))


def _ranking(view: View, pairs: bool = False) -> Iterator[Section]:
    now = view.scene.group.season
    number = min(view.number(0) or now, now)
    figures = view.scene.room.rankings.ready(number)
    yield season.ranking(*view.to, number, figures, pairs, view.number(1))
    yield season.season_tools(*view.to, view.organiser and number == now)


def _history(view: View) -> Iterator[Section]:
    closed = map(view.scene.room.rankings.ready, range(1, view.scene.group.season))
    yield season.champions(*view.to, tuple(closed), view.number(0))
    yield season.nights(*view.to, view.number(0))


def _person_or_pair(view: View) -> Iterator[Section]:
    group = view.scene.group
    team = group.members.sorted_team(map(_number, view.rest.partition("/")[0].split("-")[:3]))
    if not all(team):
        return
    number = min(view.number(1) or group.season, group.season)
    yield season.form(*view.to, team, number, view.scene.room.rankings.ready(number))
    if len(team) == 1:
        yield people.member(*view.to, team[0], view.reader.me)
    elif view.organiser or view.reader.me in team:
        yield people.team_name(*view.to, team)


def _cup(view: View) -> Iterator[Section]:
    group = view.scene.group
    cup = group.tournament(view.number(0)) if view.rest else group.latest_tournament
    may_start = not view.rest and not group.running_tournament
    if may_start and sign_up(view.scene.room).size:
        yield tournament.sign_up(*view.to, view.organiser)
        if view.organiser:
            yield tournament.plan(*view.to)
        return
    if cup:
        yield tournament.heading(*view.to, cup)
        knockout_first = all(pool.finished for pool in cup.progress.pools)
        stages = [tournament.pools(*view.to, cup, False), brackets.whole(*view.to, cup)]
        current, other = reversed(stages) if knockout_first and stages[1].html else stages
        yield current
        if cup is group.running_tournament:
            yield night.tables(*view.to, False)
        yield other
        yield tournament.tools(*view.to, cup, view.organiser)
    if may_start:
        yield tournament.new_cup(*view.to, view.organiser)


def _pool(view: View) -> Iterator[Section]:
    if cup := view.scene.group.tournament(view.number(0)):
        yield tournament.schedule(*view.to, cup, view.rest.rpartition("/")[2])


def _group(view: View) -> Iterator[Section]:
    yield people.members(*view.to, view.organiser)
    yield door.invitation_for(view.scene, view.reader)
    yield people.house(*view.to, view.organiser)
    yield people.charter(*view.to, view.organiser)


def _tv(view: View, name: str) -> Iterator[Section]:
    """A tournament has the screen while it runs, and for the rest of its night."""
    scene, cup = view.scene, view.scene.group.latest_tournament
    if name == "follow" and (followed := night.followed(*view.to, view.rest)).html:
        yield followed
        return
    if cup and cup.progress.podium and (scene.tables or not scene.ended_tonight(cup)):
        cup = None
    if cup:
        yield tournament.heading(*view.to, cup)
        if cup.progress.bracket and all(each.finished for each in cup.progress.pools):
            yield brackets.on_tv(*view.to, cup)
            return
        yield tournament.pools(*view.to, cup, True)
    yield (tables := night.tables(*view.to, True))
    if not cup:
        if not tables.html:
            yield night.lineup(*view.to, False)
        yield results.standings(*view.to, scene.tonight, True)
        yield door.invitation_for(scene, view.reader)


VIEWS: Final[dict[str, Callable[[View], Iterable[Section]]]] = {
    "night": _night,
    "match": lambda view: [results.match(*view.to, view.rest, view.organiser)],
    "cards": lambda view: [results.real_cards_for(view.scene, view.reader)],
    "ranking": _ranking,
    "pairs": lambda view: _ranking(view, pairs=True),
    "history": _history,
    "member": _person_or_pair,
    "pair": _person_or_pair,
    "cup": _cup,
    "pool": _pool,
    "fixture": lambda view: [tournament.fixture(*view.to, view.rest, view.reader.me)],
    "group": _group,
}
