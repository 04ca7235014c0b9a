"""A group as a plain file, which needs no key. See docs/formats.md."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Annotated, Final, Literal, TypeVar, Union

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

T = TypeVar("T")

VERSION: Final = 1
MAX_COUNTER: Final = 10**7


class Flaw(Enum):
    EMPTY = auto()
    NOT_A_GROUP = auto()
    NEWER = auto()
    DAMAGED = auto()
    TOO_LARGE = auto()
    ANOTHER_GROUP = auto()


class BadGroupFileError(Exception):
    """`detail` says where the flaw is."""

    def __init__(self, flaw: Flaw, detail: str = "") -> None:
        super().__init__(flaw)
        self.flaw = flaw
        self.detail = detail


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
    return heading + b",\n".join(map(msgspec.json.encode, facts)) + b"\n]}\n"


def read_facts(data: bytes) -> list[Fact]:
    """All of a file, or `BadGroupFileError`."""
    text = data.decode("utf-8-sig", errors="replace")
    if not text.strip():
        raise BadGroupFileError(Flaw.EMPTY)
    if _decode(text, _Heading, Flaw.NOT_A_GROUP).version > VERSION:
        raise BadGroupFileError(Flaw.NEWER)
    facts = [*_checked(_decode(text, _File, Flaw.DAMAGED).facts)]
    if sum(isinstance(each, Charter) for each in facts) != 1:
        raise BadGroupFileError(Flaw.DAMAGED, 'Expected one "charter" - in `$.facts`')
    return facts


def _decode(text: str, shape: type[T], flaw: Flaw) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadGroupFileError(flaw, str(error)[:200]) from None


def _checked(raws: list[Raw]) -> Iterator[Fact]:
    for index, raw in enumerate(raws):
        try:
            fact: Fact = _decode_fact(raw)
            if problem := _problem(fact):
                raise msgspec.ValidationError(problem)
        except (msgspec.DecodeError, RecursionError) as error:
            raise BadGroupFileError(Flaw.DAMAGED, f"`$.facts[{index}]`: {error}"[:200]) from None
        yield fact


def _problem(fact: Fact) -> str:
    """What the fields' own bounds can't tell."""
    if not 0 < fact.counter <= MAX_COUNTER:
        return f"Expected a counter from 1 to {MAX_COUNTER}"
    match fact:
        case Game(status="counted" | "pending", score=score) | Ruling(score=(_, _) as score) if (
            not is_final(score)
        ):
            return "Expected a score with one 12"
        case Game(sides=(us, them)) if not 0 < len(us) == len(them):
            return "Expected two sides of one size"
        case Drawn() if len(fact.teams) != len(fact.plan.draw):
            return "Expected a team for each entrant in the draw"
        case Drawn() if {*map(len, fact.teams)} not in ({1}, {2}, {3}):
            return "Expected teams of one size"
        case Persona(person=0):
            return "Expected a person above 0"
        case Charter(name=name) | Persona(name=name) | TeamName(name=name) | Drawn(name=name):
            if "\ufffd" in name:
                return "Expected a name in UTF-8; save the file in that encoding"
            if name and (name != nicknames.tidy(name) or not nicknames.initial(name)):
                return (
                    "Expected a name that can be seen, with no stray spaces or control characters"
                )
    return ""
