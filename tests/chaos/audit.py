"""All that the players of one table have seen and sent, read from what they store."""

from collections import Counter
from functools import lru_cache

from tests.support.bots import SEALER
from truco.ledger.facts import Ledger
from truco.ledger.standings import standings


@lru_cache(maxsize=256)
def table_in(snapshot):
    return SEALER.open(snapshot).table


class Audit:
    """`longest` has the most deals and moves seen of each match.

    `stood_in` has each match and seat at which a computer played for a person.
    """

    def __init__(self):
        self.longest = {}
        self.finished = set()
        self.results = {}
        self.meant = set()
        self.stood_in = set()
        self.dealt_again = 0
        self.table = None
        self._stamp = [-1, -1]

    def note_stand_ins(self, push):
        if "snapshot" in push and (match := table_in(push["snapshot"]).match):
            seats = [seat for seat, player in enumerate(match.players) if player.stand_in]
            self.stood_in.update((match.id, seat) for seat in seats)

    def saw(self, bot, push):
        self.note_stand_ins(push)
        ids = [result["id"] for result in push.get("results", ())]
        assert len(ids) == len(set(ids)), "a result is listed twice"
        for result in push.get("results", ()):
            assert self.results.setdefault((bot, result["id"]), result) == result, (
                "a result changed"
            )
        if "snapshot" not in push or not (match := table_in(push["snapshot"]).match):
            return
        # Only a new epoch may deal a hand again, and then only the one that was in play.
        epoch, known = push["stamp"][0], self.longest.get(match.id, [])
        if epoch < self._stamp[0] and known:
            return
        shorter, longer = sorted([_events(match), known], key=len)
        if longer[: len(shorter)] != shorter and epoch > self._stamp[0]:
            last_deal = max(index for index, (who, _) in enumerate(known) if who == "deal")
            shorter, longer = known[:last_deal], _events(match)
            self.dealt_again += 1
        assert longer[: len(shorter)] == shorter, "a move or a deal that was seen has been lost"
        self.longest[match.id] = longer
        if push["stamp"] > self._stamp:
            self._stamp, self.table = push["stamp"], table_in(push["snapshot"])
        if match.winner is not None:
            self.finished.add(match.id)

    def sent(self, bot, command):
        """A table that waits to revive offers no move, so the bot's snapshot is what it sees."""
        if command["do"] == "act":
            match = table_in(bot.snapshot).match
            self.meant.add((match.id, _place(_events(match)), command["action"]))

    def check(self, bots):
        """Call it once everyone has the last snapshot."""
        match = self.table.match
        assert _events(match) == self.longest[match.id], "the table is behind what was seen"
        assert self.longest.keys() - self.finished <= {match.id}, "a match was left unfinished"
        assert self.table.played == len(self.finished)
        for bot in bots:
            pages = [SEALER.binder.open(self.table.id, each) for _, each in bot.kept.pages.values()]
            rows = standings(Ledger(self.table.id, [fact for page in pages for fact in page]))
            counted = [tally.won + tally.lost for _, _, tally in rows]
            assert counted == [len(self.finished)] * len(bots), "a result was miscounted"
        received = Counter(bot for bot, _ in self.results)
        assert [received[bot] for bot in bots] == [len(self.finished)] * len(bots)
        humans = {seat for seat, player in enumerate(match.players) if player.human}
        for match_id, events in self.longest.items():
            for index, (seat, action) in enumerate(events):
                if seat in humans and (match_id, seat) not in self.stood_in:
                    move = match_id, _place(events[:index]), action
                    assert move in self.meant, "a command answered a decision that it didn't name"


def _events(match):
    return [
        event for each in match.hands.records() for event in [("deal", each.deal), *each.actions]
    ]


def _place(events):
    """A partner's fold leaves the others' decision open."""
    return sum(action != "fold" for _, action in events)
