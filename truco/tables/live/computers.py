"""What the computer seats have to think about, and what comes of it."""

from functools import partial
from random import Random

from msgspec import Struct

from engine.actions import RAISE, Action
from engine.ai.habits.counts import Habits
from engine.ai.levels.level import Level
from engine.hand import waiting_on
from engine.rules import Seat, Side, side_of
from engine.signals import Signal
from engine.view import SeatView, view
from truco.tables.live import play
from truco.tables.live.pacing import PICKING_SECONDS, SIGNAL_SECONDS, pause
from truco.tables.live.room import Room
from truco.tables.live.talk import Excuse
from truco.tables.notices import Notice
from truco.tables.state.match import Match

# Only a worker process uses these, so the server never loads NumPy.
lazy from engine.ai.levels.player import choose
lazy from engine.ai.levels.requests import unmet
lazy from engine.ai.master.seat_models import solver


class Question(Struct, frozen=True):
    """A choice for a computer to make. `advice` is only told to its side.

    A signal makes it a new question, with a higher `attempt`.
    """

    decision: str
    seat: Seat
    advice: bool = False
    attempt: int = 0


class Brief(Struct, frozen=True):
    """All that a computer player is given. `plans` is from the table's last `Answer`."""

    level: Level
    view: SeatView
    seed: int
    habits: Habits | None
    partners: Habits | None
    may_call: bool
    plans: bytes


class Answer(Struct, frozen=True):
    """`would_call` is set when the seat wanted a call that it was not allowed to make.

    `unmet` is a partner's request that the action doesn't meet.

    `plans` has what Master has solved of this hand, so that no other worker solves it again.
    """

    action: Action
    would_call: bool = False
    unmet: Signal | None = None
    plans: bytes = b""


def questions(room: Room) -> dict[Question, float]:
    """What is open now, and when each answer is due."""
    match, moment, setup = room.table.live_match, room.moment, room.table.setup
    if not match or not room.running():
        return {}
    wait = pause(match.hand, setup.pace)
    deciding = room.deciding()
    found = {}
    for seat in waiting_on(match.hand):
        if match.players[seat].human:
            if setup.timer and room.now >= moment.since + setup.timer and seat == deciding[0]:
                found[Question(moment.decision, seat)] = room.now
        elif seat in deciding:
            question = Question(moment.decision, seat, attempt=moment.rethinks[seat])
            found[question] = moment.since + wait + _time_to_signal(room, match, seat)
        elif match.humans(side_of(seat)) and seat not in moment.advice:
            question = Question(moment.decision, seat, True, moment.rethinks[seat])
            found[question] = moment.since + wait / 3
    return found


def _time_to_signal(room: Room, match: Match, seat: Seat) -> float:
    """How much longer a computer waits before a card, in case its person wants to signal.

    Where other people play, this depends only on what they can all see.
    """
    hand, people = match.hand, match.humans(side_of(seat))
    if not people or not hand.deal.rules.has_signals or hand.deal.blind:
        return 0
    if room.table.solo and room.talk.picking:
        return PICKING_SECONDS
    if len(hand.tricks) > 1 or (room.table.solo and any(s.seat in people for s in hand.signals)):
        return 0
    return SIGNAL_SECONDS / 2 if hand.tricks[0].plays else SIGNAL_SECONDS


def brief(room: Room, question: Question, plans: bytes = b"") -> Brief:
    match, seat = room.table.match, question.seat
    assert match

    def best_known(side: Side) -> Habits | None:
        keys = [match.players[each].key or "" for each in match.humans(side) if each != seat]
        known = [room.habits[key] for key in keys if key in room.habits]
        return max(known, key=lambda habits: habits.evidence, default=None)

    may_call = room.table.setup.partner_calls or not match.humans(side_of(seat))
    return Brief(
        level=match.players[seat].level,
        view=view(match.hand, seat),
        seed=room.rng.getrandbits(64),
        habits=best_known(1 - side_of(seat)),
        partners=best_known(side_of(seat)),
        may_call=question.advice or (may_call and not match.players[seat].human),
        plans=plans if len(match.hand.tricks) > 1 else b"",
    )


def think(brief: Brief) -> Answer:
    """Runs in the worker process, which alone loads NumPy and the network."""
    solver().restore(brief.plans)
    rng = Random(brief.seed)
    choice = partial(choose, brief.level, brief.view, rng, brief.habits, partners=brief.partners)
    action = choice()
    would_call = action == RAISE and not brief.may_call and brief.view.request is not Signal.CALL
    if would_call:
        action = choice(may_call=False)
    if action not in brief.view.legal:
        raise ValueError("an illegal choice")
    return Answer(action, would_call, unmet(brief.view, action), solver().saved())


def fallback(brief: Brief) -> Answer:
    """For when thinking fails: the first card, or accepting."""
    return Answer(brief.view.legal[0])


def answer(room: Room, question: Question, given: Answer) -> None:
    """An answer to a question that is no longer open is dropped."""
    match, seat = room.table.match, question.seat
    if not match or question not in questions(room):
        return
    if question.advice:
        room.moment.advice[seat] = given.action
        return
    player = match.players[seat]
    if player.person is not None:
        room.played_for = room.stamp
    if player.human:
        room.tell(player.key, Notice.TIMED_OUT)
    elif given.would_call:
        room.suggesting.add(seat)
    if given.unmet and not player.human:
        room.talk.excuses[seat] = Excuse(given.unmet, len(match.hand.history) + 1)
    room.assisted.add(seat)
    play.move(room, match, seat, given.action)
