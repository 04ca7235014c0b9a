"""A group's table, driven without sockets."""

from engine.actions import ACCEPT, CONCEDE, FOLD
from engine.ai.habits.counts import Habits
from engine.hand import legal
from truco.groups import commands
from truco.groups.handlers import flow
from truco.groups.live import bookings
from truco.tables import commands as at_table
from truco.tables.handlers import flow as table_flow
from truco.tables.live import play, presence
from truco.tables.live.revival import Brought
from truco.tables.live.room import Visitor
from truco.tables.state.table import key_of


class Table:
    """One of a club's tables, to which `people` go: by default, all who are dealt to it."""

    def __init__(self, club, dealt, people=None):
        self.club, self.id, self.keys = club, dealt.id, {}
        for person in dealt.people if people is None else people:
            self.come(person)

    def come(self, person, phone=None):
        phone = phone or self.club.phones[self.club.group.members.active[person].name]
        self.club.do(phone, commands.Go(self.id))
        self.room = self.club.registry.tables.by_id(self.id).room
        self.room.now = self.club.room.now
        self.keys[person] = key_of(self.id, phone.token)
        presence.join(self.room, Visitor(self.keys[person]), Brought(), Habits())
        table_flow.settle(self.room)

    def do(self, person, command):
        table_flow.apply_command(self.room, self.keys[person], command)
        table_flow.settle(self.room)

    def start(self):
        self.do(self.room.table.host, at_table.Start(self.room.moment.decision))

    def win(self, side, heard=True):
        """The other side gives every hand up. The group hears of it, unless it is out of reach."""
        match = self.room.table.match
        while match.winner is None:
            if match.hand.outcome:
                self.room.now += 60
            else:
                seat = self.room.deciding()[0]
                actions = legal(match.hand, seat)
                giving_up = seat % 2 != side and (FOLD if FOLD in actions else CONCEDE)
                play.move(
                    self.room,
                    match,
                    seat,
                    giving_up or (ACCEPT if ACCEPT in actions else actions[0]),
                )
            table_flow.settle(self.room)
        self.club.room.now = max(self.club.room.now, self.room.now)
        if heard:
            bookings.keep_up(self.club.room, self.club.registry.tables.by_id(self.id))
            flow.settle(self.club.room)

    def copy(self):
        """What a phone at this table would hand in."""
        sealer, room = self.club.registry.tables.sealer, self.room
        pages = [page.sealed for page in sealer.binder.lacking(room.ledger, {}).values()]
        return commands.HandIn(sealer.seal(room.stamp, room.encoded, []), pages)

    def sides(self):
        chairs = self.room.table.chairs
        return [{each for each in chairs[side::2] if each} for side in (0, 1)]
