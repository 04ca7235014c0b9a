"""What each browser of a party has seen and been told, noted apart from the table's own ledger."""

from collections import Counter, defaultdict

from tests.support.party import Party
from truco.ledger.matches import History
from truco.ledger.standings import standings


class WitnessedParty(Party):
    """`knows` has the finished matches that each browser could tell of, and `told` those that the
    table in memory has been told of. `lineups` has the people who started each of them."""

    def __init__(self, seed):
        self.knows, self.lineups = defaultdict(set), {}
        self.seen = defaultdict(list)
        self.awake_with = defaultdict(set)
        self._room = None
        super().__init__(seed)

    def change(self, step=None, *arguments):
        room = self.room
        if room is not self._room:
            self._room, self.told = room, set()
        for browser in self.browsers:
            if browser.screen and browser.screen not in room.visitors:
                self.told |= self.knows[browser]
        super().change(step, *arguments)
        match = room.table.match
        if match and match.winner is not None and not room.revival:
            self.told.add(match.id)
            self.lineups.setdefault(match.id, set()).add(tuple(room.table.seated))
        for browser in self.browsers:
            if browser.screen and not browser.asleep:
                self._note(browser)

    def _note(self, browser):
        room = self.room
        if browser.kept.stamp == [room.stamp.epoch, room.stamp.version] and not room.revival:
            self.knows[browser] |= self.told
        if self.match:
            self.seen[browser.key, self.hand.deal].append(self.hand.history)
        if browser.person is not None:
            self.awake_with[browser.person].update(room.roster.members)

    def check_that_every_match_counts_once(self):
        ledger = self.room.ledger
        counted = [each for each in ledger.view(History).matches if each.winner is not None]
        assert Counter(each.match for each in counted) == Counter(self.told)
        played = Counter()
        for match in counted:
            people = tuple(each for each in match.players if isinstance(each, int))
            assert people in self.lineups[match.match]
            played.update(people)
        assert {person: each.won + each.lost for _, person, each in standings(ledger)} == played
        assert not (self.table.live_match and self.match.id in self.told)

    def check_that_nobody_plays_a_deal_they_have_seen_more_of(self):
        if not self.room.running() or not self.table.live_match or self.hand.outcome:
            return
        for player in self.match.players:
            for history in self.seen[player.key, self.hand.deal] if player.human else ():
                assert self.hand.history[: len(history)] == history
