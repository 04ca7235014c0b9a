"""People at a table, with no sockets: time passes and computers answer only when told to."""

import re
from random import Random

import msgspec
from msgspec.structs import replace

from engine.actions import parse_action
from engine.deal import shuffled
from engine.hand import legal, start
from engine.rules import GOAL
from tests.support.kept import Kept
from truco.tables import commands
from truco.tables.entry import Hello, arrive, habits_of
from truco.tables.handlers import flow
from truco.tables.live import computers, play, presence
from truco.tables.registry import Registry
from truco.tables.runner import Clock
from truco.tables.state.match import Hands
from truco.tables.state.table import key_of
from truco.tables.storage.snapshot import Sealer
from truco.web.presenters.scene import Scene
from truco.web.screen import Screen

SECRET = "a key for tests"
SCOPE = {"headers": [(b"host", b"truco.test")], "scheme": "ws", "server": ("127.0.0.1", 80)}


def controls(html):
    """The game's actions that the markup offers."""
    buttons = re.findall(r'<button[^>]* name="action" value="([^"]+)"([^>]*)>', html)
    return [action for action, rest in buttons if "aria-disabled" not in rest]


class Browser:
    """`has` is the latest value of each key that was pushed to it, and `kept` what it stores.

    While it is `asleep`, its socket lingers, but it hears and says nothing.
    """

    def __init__(self, party, name, language="en"):
        self.party, self.name, self.language = party, name, language
        self.token = name.encode().hex().ljust(32, "0")[:32]
        self.screen, self.asleep = None, False
        self.kept = Kept()
        self.has, self.pushes, self.html, self.results = {}, [], "", {}

    def connect(self, mode="guest", **fields):
        party, kept = self.party, self.kept
        code = party.room.table.code if party.runner else ""
        known = {"code": code, "table": None if mode == "solo" else kept.table, **kept.hello()}
        hello = Hello(mode, self.token, **known | fields)
        self.arrival = arrival = arrive(party.registry, hello, kept.sealed(), "127.0.0.1")
        if arrival.wanted:
            pages = kept.sealed() | kept.sealed(arrival.wanted)
            self.arrival = arrival = arrive(party.registry, hello, pages, "127.0.0.1")
        if arrival.runner:
            party.runner, self.asleep = arrival.runner, False
            key = None if mode == "tv" else self.key
            self.screen = Screen(key, self.language, SCOPE, None, arrival.digests)
            party.change(
                presence.join, self.screen, arrival.brought, habits_of(hello), hello.portrait
            )
        return self

    def disconnect(self):
        screen, self.screen = self.screen, None
        self.party.change(presence.part, screen)

    def receive(self, message):
        push = msgspec.json.decode(msgspec.json.encode(message))
        self.pushes.append(push)
        self.has |= push
        self.kept.keep(push)
        self.results |= {result["id"]: result for result in push.get("results", ())}
        if '<div id="screen"' in push.get("content", ""):
            self.html = push["content"].partition('<div id="screen"')[2]

    def send(self, kind, *values, decision=None):
        if issubclass(kind, commands.Decision):
            values = (decision or self.has["decision"], *values)
        self.party.change(flow.apply_command, self.screen.key, kind(*values))

    def act(self, action, **options):
        self.send(commands.Act, action, **options)

    def signal(self, signal=None):
        """With no signal named, it sends the true ones."""
        match = self.party.match
        self.send(commands.SendSignal, match.hand_name, len(match.hand.tricks) - 1, signal)

    @property
    def key(self):
        return key_of(self.party.table.id, self.token)

    @property
    def person(self):
        return self.party.room.roster.member_with(self.key)

    @property
    def tally(self):
        """The name, wins and losses in each row of the tally on its screen or in its menu."""
        drawn = [push["content"] for push in self.pushes if "tally" in push.get("content", "")]
        rows = re.findall(r"<bdi>([^<]*)</bdi></th><td>(\d+)</td><td>(\d+)</td>", *drawn[-1:])
        return sorted({(name, int(won), int(lost)) for name, won, lost in rows})

    @property
    def seat(self):
        return self.party.match.seat_of(self.person)

    @property
    def notices(self):
        return " ".join(push.get("notice", "") for push in self.pushes)


class PartyClock(Clock):
    def __init__(self, party):
        self.party = party

    def now(self):
        return self.party.now


class Party:
    def __init__(self, seed=0):
        self.rng = Random(seed)
        self.now = 1_800_000_000.0
        self.browsers = []
        self.restart()

    def restart(self):
        """The server dies, and a new one knows nothing."""
        self.registry = Registry(Sealer(SECRET), PartyClock(self), None)
        self.registry.rng = self.rng
        self.runner = None
        for browser in self.browsers:
            browser.screen = None

    def drop(self):
        """Everyone goes, and in time the server lets the table go too."""
        for browser in self.browsers:
            if browser.screen:
                browser.disconnect()
        self.registry.drop(self.table.id)
        self.runner = None

    @property
    def room(self):
        return self.runner.room

    @property
    def table(self):
        return self.room.table

    @property
    def match(self):
        return self.table.match

    @property
    def hand(self):
        return self.match.hand

    def browser(self, name, **options):
        self.browsers.append(Browser(self, name, **options))
        return self.browsers[-1]

    def solo(self, **choices):
        return self.browser("solo").connect("solo", choices=choices)

    def gather(self, names, **choices):
        """The first of them hosts, and they sit in order."""
        host, *guests = people = [self.browser(name) for name in names.split()]
        host.connect("host")
        host.send(commands.Configure, {"seats": "4", **choices})
        for person in people:
            if person in guests:
                person.connect()
            person.send(commands.Sit, person.name)
        return people

    def started(self, names, **choices):
        people = self.gather(names, **choices)
        people[0].send(commands.Start)
        return people

    def change(self, step=None, *arguments):
        self.room.now = self.now
        if step:
            step(self.room, *arguments)
        flow.settle(self.room)
        scene = Scene(self.room)
        answering = []
        for browser in self.browsers:
            if browser.screen:
                message = browser.screen.update(self.runner, scene)
                if not browser.asleep:
                    browser.receive(message)
                    answering += [browser.key] if "roll_call" in message else []
        if answering:
            self.change(lambda room: [presence.note_awake(room, key) for key in answering])

    def wait(self, seconds):
        self.now += seconds
        self.change()

    def rig(self, hand=None, *, score=(0, 0)):
        """Puts a hand on the table: the one given, or a fresh one that seat 0 leads."""
        rules = self.match.rules
        hand = hand or start(shuffled(rules, rules.seats - 1, score, self.rng))
        hand = replace(hand, deal=replace(hand.deal, rules=rules))
        self.match.hands = Hands(hand)
        self.match.id = self.rng.randbytes(8).hex()
        self.change()

    def asked(self):
        return list(computers.questions(self.room))

    def computer(self, action=None, *, would_call=False):
        """Answers the computers' first open question, at random unless told how."""
        question = self.asked()[0]
        choice = (
            parse_action(action) if action else self.rng.choice(legal(self.hand, question.seat))
        )
        self.change(computers.answer, question, computers.Answer(choice, would_call))

    def step(self):
        """One move by whoever can make one; or time passes."""
        able = [each for each in self.browsers if each.screen and not each.asleep]
        able = [each for each in able if controls(each.html)]
        if self.asked():
            self.computer()
        elif able:
            browser = self.rng.choice(able)
            browser.act(self.rng.choice([a for a in controls(browser.html) if a != "concede"]))
        else:
            self.wait(5)

    def finish(self):
        for _ in range(3000):
            if self.match.winner is not None:
                return
            self.step()
        raise AssertionError("the match is stuck")

    def win(self, side, losers_points=5):
        """The side wins the match, in one more hand, which its opponents concede after a call."""
        rules = self.match.rules
        near = GOAL - rules.ladder[1]
        score = (near, losers_points) if side == 0 else (losers_points, near)
        self.match.hands.add(start(shuffled(rules, rules.seats - 1, score, self.rng)))
        self.match.hand_out(self.room.roster)
        for seat, action in [(0, "raise"), (1, "accept")]:
            self.match.hands.play(seat, parse_action(action))
        if side == 0:
            self.match.hands.play(0, legal(self.hand, 0)[0])
        self.change(lambda room: play.move(room, self.match, 1 - side, parse_action("concede")))
