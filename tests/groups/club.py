"""A group driven without sockets, for tests that read like an evening."""

import asyncio
import secrets
from functools import wraps
from random import Random

import pytest

from tests.support.bots import KEY
from truco.groups import commands
from truco.groups.handlers import flow
from truco.groups.live import bookings
from truco.groups.live.filing import short_id
from truco.groups.live.room import Caller
from truco.groups.notices import RefusedError
from truco.groups.registry import GroupRegistry
from truco.groups.scoring.scorecard import Scorecard
from truco.groups.storage.facts import Game, Night, Persona, Role
from truco.portraits import PORTRAITS
from truco.tables.registry import Registry
from truco.tables.runner import Clock
from truco.tables.state.table import key_of
from truco.tables.storage.snapshot import Sealer

NAMES = ("Ana", "Beto", "Cida", "Davi", "Edu", "Fabi", "Gil", "Hugo", "Iara", "Juca", "Kika", "Léo")


def in_a_loop(test):
    """A registry sets timers, which need a running event loop."""

    @wraps(test)
    def run(*arguments, **fixtures):
        async def main():
            test(*arguments, **fixtures)

        asyncio.run(main())

    return run


async def show_nothing(runner):
    pass


def new_registry(key=KEY, rng=None):
    tables = Registry(Sealer(key), Clock(), show_nothing)
    tables.rng = rng or tables.rng
    return GroupRegistry(tables, show_nothing)


def refused(reason):
    return pytest.raises(RefusedError, check=lambda error: error.reason is reason)


class Club:
    """Ana founded it, and all `size` members are online. `ids` and `phones` are by name."""

    def __init__(self, size=4, seed=0):
        self.rng = Random(seed)
        self.registry, self.token = new_registry(rng=self.rng), secrets.token_hex(16)
        self.id = self.registry.found(self.token, "seed", "Quinta", "Ana", None, "here")
        self.room = self.registry.by_id(self.id).room
        self.group, self.ledger = self.room.group, self.room.ledger
        self.phones = {"Ana": self.arrive(self.token)}
        for name in NAMES[1:size]:
            self.phones[name] = self.arrive()
            self.do(name, commands.Enrol(name))
        self.ids = {name: self.room.person(phone) for name, phone in self.phones.items()}
        self.do("Ana", commands.Welcome([*self.ids.values()]))

    def copy(self):
        """What a phone that went to sleep now would keep."""
        return [fact for page in self.ledger.page_versions for fact in self.ledger.on_page(page)]

    def restart(self, copy, after=60):
        """A new server, so many seconds later, gets the group from that copy."""
        now, self.registry = self.room.now + after, new_registry(rng=self.rng)
        self.room = self.registry.bring(self.id, copy, "here").room
        self.room.now, self.group, self.ledger = now, self.room.group, self.room.ledger
        self.phones = {name: self.arrive(phone.token) for name, phone in self.phones.items()}

    def bring(self, copy):
        self.registry.bring(self.id, copy, "here")
        flow.settle(self.room)

    def new_night(self):
        self.do("Ana", commands.NewNight(self.group.nights[-1].night if self.group.nights else 0))

    def arrive(self, token=None):
        token = token or secrets.token_hex(16)
        phone = Caller(token, key_of(self.id, token), "here")
        flow.arrive(self.room, phone)
        flow.settle(self.room)
        return phone

    def leave(self, *names):
        for name in names:
            flow.leave(self.room, self.phones[name])

    def do(self, who, command):
        flow.apply_command(self.room, self.phones[who] if isinstance(who, str) else who, command)
        flow.settle(self.room)

    def team(self, names):
        return tuple(self.ids[name] for name in names.split())

    def count(self, who, us, them, *games, id=None, meeting="", best_of=1, after=0):
        """Reports a match of real cards, and returns the id of its first game."""
        sides = tuple(self.team(each) if isinstance(each, str) else each for each in (us, them))
        id = id or self.rng.randbytes(4).hex()
        self.do(who, commands.Count(id, sides, Scorecard([*games], best_of), meeting, after))
        return f"{id}.0"

    def confirm(self, who, game, agreed=True):
        self.do(who, commands.Confirm(game, self.ledger.get(Game, game).counter, agreed))

    def season(self, number=None):
        while self.room.rankings.work():
            pass
        return self.room.rankings.ready(number or self.group.season)

    def record(self, name, number=None):
        figures = self.season(number).people.figures.get(self.ids[name])
        return (figures.won, figures.lost) if figures else (0, 0)

    def start_cup(self, size=2, **plan):
        self.do("Ana", commands.OpenSignUp(size))
        self.do("Ana", commands.EnterEveryone())
        self.do("Ana", commands.StartTournament(**plan))

    @property
    def cup(self):
        return self.group.latest_tournament

    def play(self, fixture, score=(12, 5), by="Ana"):
        meeting = self.cup.meeting(fixture)
        after = len(self.cup.games.get(meeting, ()))
        return self.count(by, *self.cup.sides(fixture), score, meeting=meeting, after=after)

    def name(self, person):
        return self.group.members.personas[person].name

    def tables(self):
        return list(bookings.tables(self.room).values())


def grow(ledger, rng, members, matches, a_night=50):
    """Fills a group with `members` in all, and with matches between any four of them."""
    people = [each.person for each in ledger.all(Persona)]
    while len(people) < members:
        people.append(rng.randrange(1, 2**28))
        ledger.add(Role, people[-1], "member")
        ledger.add(Persona, people[-1], f"Amigo {rng.randbytes(6).hex()}", rng.choice(PORTRAITS))
    for number in range(matches):
        nights, place = divmod(number, a_night)
        at = 1_600_000_000 + nights * 86_400 + place * 200 + rng.randrange(200)
        if not place:
            night = ledger.add(Night, rng.randrange(1, 2**28), at).night
        four, score = rng.sample(people, 4), rng.sample([12, rng.randrange(12)], 2)
        game = short_id(rng.randbytes(8).hex())
        ledger.add(
            Game,
            game,
            night,
            place,
            at,
            ((*four[:2],), (*four[2:],)),
            (*score,),
            ending=(0, 15 + place),
        )
