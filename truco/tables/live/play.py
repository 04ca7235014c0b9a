"""Moves, whoever makes them: people, computer seats and the turn timer."""

from engine.actions import CONCEDE, FOLD, Action, Kind
from engine.ai.habits.counts import observe
from engine.deal import shuffled
from engine.hand import refusal, send_true_signals, start, waiting_on
from engine.match import next_hand
from engine.refusals import IllegalActionError
from engine.rules import Seat, side_of
from engine.view import view
from truco.tables.live.room import Room
from truco.tables.state import seating
from truco.tables.state.match import Match


def move(room: Room, match: Match, seat: Seat, action: Action) -> None:
    """Raises `IllegalActionError`, with nothing changed."""
    match.hands.play(seat, action)
    if match.hand.outcome or action.kind is Kind.RAISE:
        room.suggesting.clear()
    if match.hand.outcome:
        _learn(room, match)
        room.assisted.clear()
    if (winners := match.winner) is not None:
        room.ledger.add(match.ended, room.stamp.epoch, room.now)
        room.table.played += 1
        seating.after_match(room.table, match, winners, room.rng)


def concede(room: Room, match: Match, seat: Seat) -> None:
    """The seat on turn proposes it, and it happens once every person of that side agrees."""
    conceding = room.moment.conceding
    seconding = conceding and side_of(seat) == side_of(match.hand.turn)
    if not seconding and (why := refusal(match.hand, seat, Kind.CONCEDE)):
        raise IllegalActionError(why)
    conceding.add(seat)


def follow_concession(room: Room, match: Match) -> None:
    """Also when the one partner who hadn't agreed leaves, or is stood in for."""
    people = match.humans(side_of(match.hand.turn))
    if people and room.moment.conceding.issuperset(people):
        move(room, match, match.hand.turn, CONCEDE)


def follow_folds(room: Room, match: Match) -> None:
    """When all of a side's people have folded, its computers fold with them."""
    if match.hand.betting.pending and not room.deciding():
        for seat in waiting_on(match.hand):
            move(room, match, seat, FOLD)


def open_hand(room: Room, match: Match) -> None:
    """Before a hand's first action, the computers send their true card signals."""
    if match.rules.has_signals and not match.hand.history:
        room.talk.excuses.clear()
        for seat, player in enumerate(match.players):
            if not player.human:
                match.hands.now = send_true_signals(match.hand, seat)


def deal(room: Room, match: Match) -> None:
    match.hands.add(next_hand(match.hand, room.rng))
    match.hand_out(room.roster)
    open_hand(room, match)


def deal_again(room: Room, match: Match) -> None:
    old = match.hand.deal
    match.hands.now = start(shuffled(old.rules, old.dealer, old.score, room.rng))
    match.hand_out(room.roster)
    open_hand(room, match)


def _learn(room: Room, match: Match) -> None:
    """Habits come from a watcher's view of what a person played, unaided, against a computer."""
    for seat, player in enumerate(match.players):
        watched = len(match.humans(1 - side_of(seat))) < match.rules.seats // 2
        if watched and (key := player.key) and key in room.habits and seat not in room.assisted:
            room.habits[key] = observe(room.habits[key], view(match.hand, None), [seat])
