"""What a browser stores of a table, and the part of each push that keeps it up to date."""

from django.utils import translation

from engine.actions import Kind
from engine.ai.habits.counts import Habits
from engine.ai.habits.stored import StoredHabits
from engine.records import record, redacted
from engine.rules import Seat
from engine.view import view
from truco.ledger.matches import MatchEnded
from truco.ledger.pages import Digests
from truco.profile.results import result_of, results_among
from truco.review.labels import labelled
from truco.tables.runner import Runner
from truco.tables.state.match import Match
from truco.web.presenters import words
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer

Message = dict[str, object]


class Sent:
    """The last value of each thing that one tab was sent."""

    def __init__(self, **values: object) -> None:
        self.values = values

    def is_new(self, part: str, value: object) -> bool:
        is_new = self.values.get(part) != value
        self.values[part] = value
        return is_new


class StoredState:
    """`digests` are those of the ledger's pages that the browser came with."""

    def __init__(self, digests: Digests) -> None:
        self._sent = Sent()
        self._habits: Habits | None = None
        # The last page is always sent, so that a result that didn't fit gets another chance.
        self._digests = {number: digests[number] for number in sorted(digests)[:-1]}

    def add_to(self, message: Message, runner: Runner, scene: Scene, viewer: Viewer) -> None:
        """Whoever has had a place is sent the table and their results, even after leaving.

        A table that is waiting to revive may be out of date, so nobody is sent it.
        """
        room = scene.room
        person = room.roster.owner_of(viewer.key)
        if person is None or room.revival:
            return
        match, seat = scene.table.match, viewer.seat
        sighted = match and seat is not None and not match.players[seat].blindfolded
        signals = match.latest_signals(seat) if match and sighted else []
        if self._sent.is_new("stamp", (room.stamp, len(signals))):
            postscript = runner.sealer.postscript(room.table, room.stamp, signals)
            message["stamp"], message["snapshot"] = room.stamp, runner.sealed() + postscript
        if self._sent.is_new("ledger", room.ledger.version):
            self._add_ledger(message, runner, person)
        self._add_unfinished(message, scene, viewer.person)
        if scene.over and match and seat is not None and self._sent.is_new("review", match.id):
            with translation.override(viewer.language):
                records = records_for(match, seat, words.names_of(room.roster, match.players))
            if records:
                message["review"] = {"id": match.id, "seat": seat, "records": records}
        habits = room.habits.get(viewer.key or "")
        if habits and self._habits and habits is not self._habits:
            message["habits"] = StoredHabits.of(habits)
        self._habits = habits

    def _add_ledger(self, message: Message, runner: Runner, person: int) -> None:
        ledger = runner.room.ledger
        if pages := runner.sealer.binder.lacking(ledger, self._digests):
            message["ledger"] = pages
            self._digests |= {number: page.digest for number, page in pages.items()}
            facts = [fact for number in pages for fact in ledger.on_page(number)]
            sent = self._sent.is_new
            if results := [r for r in results_among(facts, person) if sent(r.id, r)]:
                message["results"] = results

    def _add_unfinished(self, message: Message, scene: Scene, person: int | None) -> None:
        """The result that the browser records if it gives the table up, and a series' games."""
        if not self._sent.is_new("unfinished", (person, scene.once(_bets_and_score))):
            return
        match, series = scene.once(_if_abandoned), scene.table.series
        if match and person is not None and person in match.players:
            message["unfinished"] = result_of(match, person)
        else:
            message["unfinished"] = None
        message["games"] = series and series.games


def _if_abandoned(scene: Scene) -> MatchEnded | None:
    return scene.table.if_abandoned(scene.room.stamp.epoch, scene.room.now)


def _bets_and_score(scene: Scene) -> object:
    """Changes whenever the result of abandoning would, and not with each card."""
    if not (match := scene.table.live_match):
        return scene.table.series and scene.table.series.next_id
    cards = Kind.PLAY, Kind.COVER, Kind.BLIND
    bets = sum([action.kind not in cards for _, action in match.hand.history])
    return match.id, match.hand.score_after, bets, match.hints


def records_for(match: Match, seat: Seat, names: list[str]) -> str:
    """A finished match as JSON Lines, redacted where others' cards are not this seat's to see."""
    hands = match.hands_seen_by(seat)
    if match.shared and not match.reveal:
        records = [redacted(view(hand, seat)) for hand in hands]
    else:
        records = [record(hand) for hand in hands]
    return "".join(f"{labelled(each, seat, names)}\n" for each in records)
