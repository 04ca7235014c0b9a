"""Which line a character says, and when.

Nothing is stored. A character takes its lines for an occasion in an order drawn from the match's
id, and has no more to say once they run out. So none repeats, even after a restart.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

from engine.actions import Kind
from engine.hand import Hand
from engine.outcome import Reason
from engine.rules import GOAL, Seat, Side, side_of
from truco.banter.voices import Line, Occasion, lines_of

# A side has come back when it takes the lead after trailing by this many points.
COMEBACK_GAP: Final = 5
# A line stays on the felt for this many moves, at most.
MOVES_SHOWN: Final = 3


class Remark(NamedTuple):
    """Said once the hand has had `after` actions."""

    seat: Seat
    after: int
    line: Line


def remarks(match_id: str, hands: Sequence[Hand], computers: Collection[Seat]) -> list[Remark]:
    """What each computer has said lately in the last of the match's hands.

    Of a hand, this reads only who did what kind of action, and the score.
    """
    now = len(hands[-1].history)
    recent = [each for each in _occasions(hands, computers) if each[1] > now - MOVES_SHOWN]
    if not recent:
        return []
    times = Counter(
        (seat, occasion)
        for count in range(1, len(hands) + 1)
        for seat, _, occasion in _occasions(hands[:count], computers)
    )
    said = []
    for seat, (after, occasion) in {each[0]: each[1:] for each in recent}.items():
        lines = lines_of(seat, occasion)
        if (time := times[seat, occasion]) <= len(lines):
            order = Random(f"{match_id} {seat} {occasion}").sample(lines, len(lines))
            said.append(Remark(seat, after, order[time - 1]))
    return said


def _occasions(
    hands: Sequence[Hand], computers: Collection[Seat]
) -> Iterator[tuple[Seat, int, Occasion]]:
    """Who has something to remark on in the last hand, after how many actions, and what."""
    hand, callers = hands[-1], []
    seats = range(hand.deal.rules.seats)
    for after, (seat, action) in enumerate(hand.history, 1):
        if action.kind is Kind.RAISE:
            callers.append(seat)
        if seat not in computers:
            continue
        if action.kind is Kind.RAISE:
            yield seat, after, Occasion.CALL if len(callers) == 1 else Occasion.RAISE
        elif action.kind is Kind.ACCEPT:
            yield seat, after, Occasion.ACCEPT
        elif action.kind is Kind.FOLD and hand.outcome and after == len(hand.history):
            # A computer that folds only because its person did has nothing to add.
            followed = any(each not in computers for each in seats[side_of(seat) :: 2])
            if not followed:
                yield seat, after, Occasion.FOLD
    for side in (0, 1) if hand.outcome else ():
        occasion = _ending(hands, side)
        speakers = callers[-1:] if occasion is Occasion.STOLEN else seats[side::2]
        speaker = next((seat for seat in speakers if seat in computers), None)
        if occasion and speaker is not None:
            yield speaker, len(hand.history), occasion


def _ending(hands: Sequence[Hand], side: Side) -> Occasion | None:
    hand = hands[-1]
    ours, theirs = hand.score_after[side], hand.score_after[1 - side]
    if {ours, theirs} == {0, GOAL}:
        return Occasion.ROUT if ours else Occasion.ROUTED
    if not hand.outcome or hand.outcome.side != side:
        return None
    leads = [each.deal.score[side] - each.deal.score[1 - side] for each in hands]
    if leads[-1] <= 0 < ours - theirs and min(leads) <= -COMEBACK_GAP:
        return Occasion.COMEBACK
    return Occasion.STOLEN if hand.outcome.reason is Reason.FOLDED else None
