"""Signals, advice between partners, and shouts."""

from typing import Final

from engine.actions import parse_action
from engine.hand import refusal, send, send_true_signals
from engine.refusals import IllegalActionError
from engine.rules import Seat, partners_of
from engine.signals import REQUESTS, Signal
from truco.tables import commands
from truco.tables.handlers.member_commands import seated
from truco.tables.live import computers
from truco.tables.live.room import Room
from truco.tables.live.talk import Excuse, Shouted
from truco.tables.notices import DeniedError, Notice
from truco.tables.state.match import Match

SHOUT_GAP: Final = 1.0
# A computer whose move is due sooner than this plays it as it was, since thinking again might
# make it late, and opponents could tell a signal from that.
RETHINK_SECONDS: Final = 0.25


def send_signal(room: Room, person: int, command: commands.SendSignal) -> None:
    """It changes neither the decision nor the stamp, so those who don't see it get no push."""
    match, seat = _playing(room, person)
    hand, signal = match.hand, command.signal
    is_request = signal in REQUESTS
    if command.hand != match.hand_name or (is_request and command.trick != len(hand.tricks) - 1):
        raise DeniedError(Notice.STALE)
    match.hands.now = send(hand, seat, signal) if signal else send_true_signals(hand, seat)
    if match.hand.signals == hand.signals:
        return
    partners = [each for each in partners_of(match.rules, seat) if not match.players[each].human]
    _think_again(room, partners)
    for partner in partners:
        if signal and _is_too_late(match, partner, signal):
            room.talk.excuses[partner] = Excuse(signal, len(hand.history), too_late=True)


def _is_too_late(match: Match, seat: Seat, signal: Signal) -> bool:
    """Whether the signal asks for something that the seat has no turn left to do."""
    if signal is Signal.CALL:
        return not match.hand.held[seat]
    played = any(play.seat == seat for play in match.hand.tricks[-1].plays)
    return played and signal is Signal.TAKE_IT


def wait_for_signal(room: Room, person: int, command: commands.WaitForSignal) -> None:
    """Only in solo: with other people there, the wait would give the signal away."""
    match, seat = seated(room, person)
    if room.table.solo and room.talk.picking != command.waiting:
        room.talk.picking = command.waiting
        room.moment.rethinks.update(partners_of(match.rules, seat))


def advise(room: Room, person: int, command: commands.Advise) -> None:
    """Tells the partners what this seat would answer. It binds nobody, and can be changed."""
    match, seat = _playing(room, person)
    action = parse_action(command.advice)
    if why := refusal(match.hand, seat, action.kind):
        raise IllegalActionError(why)
    room.moment.advice[seat] = action


def shout(room: Room, person: int, command: commands.Shout) -> None:
    talk = room.talk
    if person not in talk.shouts or room.now >= talk.shouts[person].at + SHOUT_GAP:
        talk.forget_old_shouts(room.now)
        talk.shouted += 1
        talk.shouts[person] = Shouted(command.phrase, talk.shouted, room.now)


def pick_portrait(room: Room, key: str, command: commands.PickPortrait) -> None:
    room.talk.portraits[key] = command.portrait


def _playing(room: Room, person: int) -> tuple[Match, Seat]:
    match, seat = seated(room, person)
    if not match.players[seat].human:
        raise DeniedError(Notice.NOT_NOW)
    return match, seat


def _think_again(room: Room, seats: list[Seat]) -> None:
    due = {each.seat: at for each, at in computers.questions(room).items() if not each.advice}
    for seat in seats:
        if room.table.solo or seat not in due or room.now < due[seat] - RETHINK_SECONDS:
            room.moment.rethinks[seat] += 1
            room.moment.advice.pop(seat, None)
