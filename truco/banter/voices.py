"""The characters, one for each seat, and their lines."""

import tomllib
from enum import StrEnum
from pathlib import Path
from typing import Final, NamedTuple

import msgspec

from engine.rules import Seat

# These also name their portraits.
CHARACTERS: Final = ("sabia", "onca", "tatu", "arara", "jacare", "capi")


class Occasion(StrEnum):
    CALL = "call"
    RAISE = "raise"
    ACCEPT = "accept"
    FOLD = "fold"
    STOLEN = "stolen"
    COMEBACK = "comeback"
    ROUT = "rout"
    ROUTED = "routed"


class Line(NamedTuple):
    portuguese: str
    english: str

    def in_language(self, language: str) -> str:
        return self.portuguese if language.startswith("pt") else self.english


_LINES: Final = msgspec.convert(
    tomllib.loads(Path(__file__).with_name("lines.toml").read_text("utf-8")),
    dict[str, dict[Occasion, tuple[Line, ...]]],
)


def lines_of(seat: Seat, occasion: Occasion) -> tuple[Line, ...]:
    return _LINES[CHARACTERS[seat]][occasion]
