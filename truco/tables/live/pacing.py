"""How long the table pauses, so that people can follow it."""

from typing import Final

from engine.actions import Kind
from engine.hand import Hand
from truco.tables.setup import Pace

PACES: Final = {"slow": 1.6, "normal": 1.0, "fast": 0.5}
# A computer gives its person this long to signal before it leads a hand, at any pace.
SIGNAL_SECONDS: Final = 2.0
# In solo it waits this long, at most, while the signal picker is open.
PICKING_SECONDS: Final = 10.0


def pause(hand: Hand, pace: Pace) -> float:
    """Seconds from the last move to a computer's next one, or to the next deal."""
    if hand.outcome:
        seconds = 3.0
    elif hand.betting.pending or not hand.history:
        seconds = 1.4
    elif not hand.tricks[-1].plays and hand.history[-1][1].kind is not Kind.ACCEPT:
        seconds = 1.7
    else:
        seconds = 0.9
    return seconds * PACES[pace]
