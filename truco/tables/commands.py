"""What can be asked of a table. On the wire, `do` names the command."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.signals import Signal
from truco.portraits import Portrait
from truco.tables.setup import Pace

Text = Annotated[str, Meta(max_length=200)]
Choices = Annotated[dict[Text, Text], Meta(max_length=32)]
Phrase = Literal[
    "nice",
    "bring_it",
    "bluff",
    "ouch",
    "ours",
    "scared",
    "partner",
    "sorry",
    "lucky",
    "duck",
    "hurry",
    "good_game",
    "laugh",
    "think",
    "cool",
    "clap",
]


def _snake_case(name: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", name).lower()


class Command(Struct, frozen=True, tag_field="do", tag=_snake_case):
    pass


class Decision(Command, frozen=True):
    """A command that answers the decision that it names, and is stale after it."""

    decision: Text


class Act(Decision, frozen=True):
    action: Text


class PlayOn(Decision, frozen=True):
    """Turns down a partner's wish to concede."""


class Hint(Decision, frozen=True):
    pass


class Pause(Command, frozen=True):
    """Holds a solo match while its player is in a menu."""

    paused: bool


class Sit(Command, frozen=True):
    """Joins the table, or renames someone who has."""

    nickname: Text


class Rest(Command, frozen=True):
    resting: bool


class Leave(Command, frozen=True):
    pass


class Shout(Command, frozen=True):
    phrase: Phrase


class SendSignal(Command, frozen=True):
    """With no `signal`, it sends the seat's true card signals.

    It is stale after the `hand` that it names, and a request is stale after its `trick`.
    """

    hand: Text
    trick: int
    signal: Signal | None = None


class WaitForSignal(Command, frozen=True):
    """Says whether the signal picker is open."""

    waiting: bool


class Advise(Decision, frozen=True):
    advice: Literal["accept", "fold"]


class PickPortrait(Command, frozen=True):
    portrait: Portrait


class StandIn(Command, frozen=True):
    person: int


class TakeBack(Command, frozen=True):
    pass


class Claim(Command, frozen=True):
    """Asks for a person's place, from another browser than the one that holds it."""

    person: int


class CancelClaim(Command, frozen=True):
    pass


class AnswerClaim(Command, frozen=True):
    claim: int
    agreed: bool


class GoOn(Command, frozen=True):
    """Stops a revived table waiting for those who aren't back."""


class Start(Decision, frozen=True):
    pass


class OpenLobby(Decision, frozen=True):
    pass


class DropSeries(Decision, frozen=True):
    """Gives up a best of three between its games."""


class EndEvening(Decision, frozen=True):
    pass


class Configure(Command, frozen=True):
    choices: Choices


class SetPace(Command, frozen=True):
    pace: Pace


class Assign(Command, frozen=True):
    """Gives a chair to a person, by number, or to a computer, by level. "" frees it."""

    seat: int
    chair: Text


class Remove(Command, frozen=True):
    person: int


class Lock(Command, frozen=True):
    locked: bool
