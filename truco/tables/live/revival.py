"""What a returning browser's copy of the table does to the room.

Its facts always merge. Of the two snapshots, the one that has got further is kept. A hand goes on
only if nobody can have seen further into it, and is otherwise dealt again.
"""

from msgspec import Struct

from truco.ledger.facts import Fact
from truco.ledger.matches import History
from truco.tables.live import play
from truco.tables.live.room import Revival, Room
from truco.tables.notices import Notice
from truco.tables.state.match import Match
from truco.tables.state.stamp import Stamp
from truco.tables.state.table import Table
from truco.tables.storage.snapshot import Snapshot


class Brought(Struct, frozen=True):
    """What a browser kept of a table. `facts` need only be those that the room may lack."""

    snapshot: Snapshot | None = None
    facts: list[Fact] = []


def take_in(room: Room, key: str, brought: Brought) -> None:
    room.ledger.merge(brought.facts)
    if snapshot := brought.snapshot:
        _compare(room, snapshot)
    if room.roster.owner_of(key) is None:
        return
    if room.revival:
        room.revival.epochs[key] = snapshot.stamp.epoch if snapshot else None
    elif room.revived and not snapshot:
        # It may have lost a copy that went further. What it gets now must not pass for that one.
        room.commit(new_epoch=True)


def _compare(room: Room, snapshot: Snapshot) -> None:
    ours, theirs = _in_play(room, room.table), _in_play(room, snapshot.table)
    room.latest = max(room.latest, snapshot.stamp)
    if _progress(theirs, snapshot.table, snapshot.stamp) > _progress(ours, room.table, room.stamp):
        _adopt(room, snapshot)
        kept, dropped = theirs, ours
    else:
        kept, dropped = ours, theirs
    if not kept or not dropped:
        return
    if dropped.id != kept.id:
        room.ledger.add(dropped.ended, room.stamp.epoch, room.now)
    elif (dropped.hand.deal, dropped.hand.history) == (kept.hand.deal, kept.hand.history):
        # Each browser has only those of the latest signals that its seat knows of.
        kept.hands.restore_signals(dropped.latest_signals())
    elif _goes_further(dropped, kept):
        if room.revival:
            room.revival.exposed = True
        else:
            _deal_again(room, kept)


def _in_play(room: Room, table: Table) -> Match | None:
    """A match that the ledger has as ended never comes back to life."""
    match = table.live_match
    return match if match and match.id not in room.ledger.view(History).ended else None


def _progress(in_play: Match | None, table: Table, stamp: Stamp) -> tuple[int, int, Stamp]:
    """The ledger has every match that ended, so the most is kept by keeping the most hands."""
    return len(in_play.hands.all()) if in_play else 0, table.played, stamp


def _goes_further(one: Match, other: Match) -> bool:
    """Whether `one` has moves in the hand that `other` is playing, which `other` doesn't have."""
    seen, known = one.hand.history, other.hand.history
    return one.hand.deal == other.hand.deal and seen != known[: len(seen)]


def _adopt(room: Room, snapshot: Snapshot) -> None:
    snapshot.table.code = room.table.code
    room.adopt(snapshot)
    here = [visitor.key for visitor in room.visitors if visitor.key]
    room.returning.update(here)
    if not room.revival and snapshot.table.live_match:
        room.revival = Revival(room.now, dict.fromkeys(here))
        room.tell_all(Notice.CAUGHT_UP)


def conclude(room: Room) -> None:
    """Ends the wait. A computer stands in for each player who isn't back."""
    revival, missing = room.revival, room.awaited()
    assert revival
    # Someone's snapshot shows how far they saw only if it comes from this same line of play.
    proved = {key for key, epoch in revival.epochs.items() if epoch == room.stamp.epoch}
    seated = [person for person in room.table.seated if person in room.roster.members]
    doubtful = (
        revival.exposed
        or any(room.roster.people[person].key not in proved for person in seated)
        or (room.played_for is not None and room.stamp <= room.played_for)
    )
    room.revival, room.moment.since = None, room.now
    if match := room.table.live_match:
        for player in match.players:
            player.stand_in |= player.person in missing
        if doubtful:
            _deal_again(room, match)
    if doubtful or None in revival.epochs.values():
        room.commit(new_epoch=True)


def _deal_again(room: Room, match: Match) -> None:
    if not match.hand.outcome:
        play.deal_again(room, match)
        room.commit(new_epoch=True)
        room.tell_all(Notice.DEALT_AGAIN)


def missed_a_new_deal(room: Room, snapshot: Snapshot) -> bool:
    """Whether the hand in this snapshot has since been dealt again."""
    old, match = snapshot.table.live_match, room.table.match
    if not old or not match or old.id != match.id:
        return False
    return all(hand.deal != old.hand.deal for hand in match.hands.all())


def follow_history(room: Room) -> None:
    """Clears away a match or a series that another copy of the table has already ended."""
    table, history = room.table, room.ledger.view(History)
    if table.live_match and not _in_play(room, table):
        table.match = None
    if table.series and table.series.next_id in history.ended:
        table.series = None
    if not room.awaited():
        table.played = history.played
