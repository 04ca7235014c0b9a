"""The measured results of each level against another."""

from importlib.resources import files
from typing import Final

import msgspec
from django.utils.translation import pgettext_lazy

from engine.rules import Variant
from truco.web.presenters import words

RESULTS: Final = files("engine") / "ai" / "ladder.json"
NAMES: Final = {"random": pgettext_lazy("learn", "random play")} | {
    level.value: name for level, name in words.LEVELS.items()
}


class Measured(msgspec.Struct, frozen=True):
    """`level` won `share` of its matches against `over`; `low` to `high` is the 95% interval."""

    level: str
    over: str
    variant: Variant
    seats: int
    matches: int
    share: float
    low: float
    high: float
    setting: str = ""


def measured() -> list[tuple[str, str, list[Measured]]]:
    """Each pairing of levels: its two names, and its results under the standard rules."""
    pairings: dict[tuple[str, str], list[Measured]] = {}
    for row in msgspec.json.decode(RESULTS.read_bytes(), type=list[Measured]):
        if row.level in NAMES and row.over in NAMES and not row.setting:
            pairings.setdefault((row.level, row.over), []).append(row)
    return [(str(NAMES[level]), str(NAMES[over]), rows) for (level, over), rows in pairings.items()]
