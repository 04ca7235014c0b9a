"""What is being said at a table. None of it outlives the server."""

from dataclasses import dataclass, field
from typing import Final

from engine.rules import Seat
from engine.signals import Signal
from truco.portraits import PORTRAITS
from truco.tables.commands import Phrase

SHOUT_SECONDS: Final = 4.0


@dataclass(frozen=True)
class Shouted:
    """`number` counts the table's shouts."""

    phrase: Phrase
    number: int
    at: float


@dataclass(frozen=True)
class Excuse:
    """A computer's word to its own side that it can't do as asked, `after` that many actions.

    It was `too_late` if the computer had already played to the trick.
    """

    request: Signal
    after: int
    too_late: bool = False


@dataclass
class Talk:
    """`shouts` are by person, `portraits` by browser key, and `excuses` are this hand's.

    While a solo player is `picking` a signal, their computer partners wait.
    """

    shouts: dict[int, Shouted] = field(default_factory=dict)
    shouted: int = 0
    portraits: dict[str, str] = field(default_factory=dict)
    excuses: dict[Seat, Excuse] = field(default_factory=dict)
    picking: bool = False

    def greet(self, key: str, portrait: str, now: float) -> None:
        """A browser arrives, with whatever portrait it has stored, and with its picker shut."""
        self.portraits[key] = portrait if portrait in PORTRAITS else ""
        self.picking = False
        self.forget_old_shouts(now)

    def forget_old_shouts(self, now: float) -> None:
        """Only for moments that everyone sees. If shouts left the screen by time alone, a secret
        signal would set off a push to the opponents."""
        self.shouts = {p: each for p, each in self.shouts.items() if now < each.at + SHOUT_SECONDS}
