"""A group as a plain file, which needs no key. See docs/groups.md."""

import unicodedata
from enum import Enum, auto
from typing import Annotated, Final, Literal, Union

import msgspec
from msgspec import Meta, Raw, Struct

from truco.groups.storage.facts import (
    PORTABLE,
    Charter,
    Drawn,
    Game,
    Persona,
    Ruling,
    TeamName,
    is_final,
)
from truco.ledger import nicknames
from truco.ledger.facts import Fact, Ledger

VERSION: Final = 1
MAX_COUNTER: Final = 10**7


class Flaw(Enum):
    EMPTY = auto()
    NOT_A_GROUP = auto()
    NEWER = auto()
    NOT_UTF8 = auto()
    BROKEN = auto()
    NO_CHARTER = auto()
    BAD_FACT = auto()
    BAD_NAME = auto()
    BAD_SCORE = auto()
    BAD_SIDES = auto()
    TOO_LARGE = auto()
    ANOTHER_GROUP = auto()


class BadGroupFileError(Exception):
    """`fact` is the place in the file's list, from 1, of the fact that has the flaw."""

    def __init__(self, flaw: Flaw, fact: int = 0) -> None:
        super().__init__(flaw)
        self.flaw = flaw
        self.fact = fact


class _Heading(Struct):
    format: Literal["truco-group"]
    version: Annotated[int, Meta(ge=1)]


class _File(_Heading):
    facts: list[Raw]


_decode_fact: Final = msgspec.json.Decoder(Union[PORTABLE]).decode  # noqa: UP007


def exported(ledger: Ledger) -> bytes:
    """One fact to a line, oldest first."""
    facts = sorted(
        (each for kind in PORTABLE for each in ledger.all(kind)), key=lambda f: f.counter
    )
    heading = b'{"format": "truco-group", "version": %d, "facts": [\n' % VERSION
    lines = b",\n".join(map(msgspec.json.encode, facts))
    return heading + lines.replace("\ufffd".encode(), rb"\ufffd") + b"\n]}\n"


def read_facts(data: bytes) -> list[Fact]:
    """All of a file, or `BadGroupFileError`."""
    text = unicodedata.normalize("NFC", data.decode("utf-8-sig", errors="replace"))
    if not text.strip():
        raise BadGroupFileError(Flaw.EMPTY)
    if "truco-group" not in text:
        raise BadGroupFileError(Flaw.NOT_A_GROUP)
    # A name may itself hold the replacement character, so `exported` writes that as an escape.
    if "\ufffd" in text:
        raise BadGroupFileError(Flaw.NOT_UTF8)
    if _decode(text, _Heading).version > VERSION:
        raise BadGroupFileError(Flaw.NEWER)
    facts = [_checked(raw, place) for place, raw in enumerate(_decode(text, _File).facts, 1)]
    if sum(isinstance(each, Charter) for each in facts) != 1:
        raise BadGroupFileError(Flaw.NO_CHARTER)
    return facts


def _decode[T](text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except msgspec.ValidationError:
        raise BadGroupFileError(Flaw.NOT_A_GROUP) from None
    except msgspec.DecodeError, RecursionError:
        raise BadGroupFileError(Flaw.BROKEN) from None


def _checked(raw: Raw, place: int) -> Fact:
    try:
        fact: Fact = _decode_fact(raw)
    except msgspec.DecodeError, RecursionError:
        raise BadGroupFileError(Flaw.BAD_FACT, place) from None
    if flaw := _flaw_in(fact):
        raise BadGroupFileError(flaw, place)
    return fact


def _flaw_in(fact: Fact) -> Flaw | None:
    """What the fields' own bounds can't tell."""
    match fact:
        case Fact(counter=counter) if not 0 < counter <= MAX_COUNTER:
            return Flaw.BAD_FACT
        case Persona(person=0):
            return Flaw.BAD_FACT
        case Game() if fact.status != "dropped" and not is_final(fact.score):
            return Flaw.BAD_SCORE
        case Ruling() if fact.score and not is_final(fact.score):
            return Flaw.BAD_SCORE
        case Game(sides=(us, them)) if not 0 < len(us) == len(them):
            return Flaw.BAD_SIDES
        case Drawn() if len(fact.teams) != len(fact.plan.draw):
            return Flaw.BAD_SIDES
        case Drawn() if {*map(len, fact.teams)} not in ({1}, {2}, {3}):
            return Flaw.BAD_SIDES
        case Charter(name=name) | Persona(name=name) | TeamName(name=name) | Drawn(name=name):
            if name and (name != nicknames.tidy(name) or not nicknames.initial(name)):
                return Flaw.BAD_NAME
    return None
