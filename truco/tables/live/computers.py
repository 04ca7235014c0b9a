"""What the computer seats have to think about, and what comes of it."""

from functools import partial
from random import Random

from msgspec import Struct

from engine.actions import RAISE, Action
from engine.ai.habits.counts import Habits
from engine.ai.levels.level import Level
from engine.hand import waiting_on
from engine.rules import Seat, Side, side_of
from engine.view import SeatView, view
from truco.tables.live import play
from truco.tables.live.pacing import pause
from truco.tables.live.room import Room
from truco.tables.notices import Notice


class Question(Struct, frozen=True):
    """A choice for a computer to make. `advice` is only said aloud."""

    decision: str
    seat: Seat
    advice: bool = False


class Brief(Struct, frozen=True):
    """All that a computer player is given."""

    level: Level
    view: SeatView
    seed: int
    habits: Habits | None
    partners: Habits | None
    may_call: bool


class Answer(Struct, frozen=True):
    """`would_call` is set when the seat wanted a call that it was not allowed to make."""

    action: Action
    would_call: bool = False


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
            found[Question(moment.decision, seat)] = moment.since + wait
        elif match.humans(side_of(seat)) and seat not in moment.advice:
            found[Question(moment.decision, seat, advice=True)] = moment.since + wait / 3
    return found


def brief(room: Room, question: Question) -> Brief:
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
    )


def think(brief: Brief) -> Answer:
    """Runs in the worker process, which alone loads NumPy and the network."""
    from engine.ai.levels.player import choose

    rng = Random(brief.seed)
    choice = partial(choose, brief.level, brief.view, rng, brief.habits, partners=brief.partners)
    action = choice()
    if action == RAISE and not brief.may_call:
        return Answer(choice(may_call=False), True)
    if action not in brief.view.legal:
        raise ValueError("an illegal choice")
    return Answer(action)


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
    room.assisted.add(seat)
    play.move(room, match, seat, given.action)
