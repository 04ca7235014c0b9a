"""How a table plays: its rules, and everything else that is chosen before a match."""

from collections.abc import Mapping
from typing import Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from engine.ai.levels.level import Level
from engine.rules import Rules

Pace = Literal["slow", "normal", "fast"]


class Setup(Struct, frozen=True):
    """`level` plays the seats that nobody takes, and `partner` those beside a solo player.

    `timer` is in seconds, 0 for none. `reveal` shows everyone's cards in the review.
    """

    rules: Rules = Rules()
    level: Level = Level.MEDIUM
    partner: Level = Level.MASTER
    partner_calls: bool = True
    pace: Pace = "normal"
    best_of: Literal[1, 3] = 1
    timer: Literal[0, 15, 30, 60] = 0
    reveal: bool = False


FRIENDS_SETUP: Final = Setup(Rules(seats=4, signals="risky"), level=Level.HARD)


def from_choices(choices: Mapping[str, str]) -> Setup:
    """Reads a form's flat values, with a ladder as "1-3-6-9-12". Raises `ValidationError`."""
    rules: dict[str, object] = {
        key: choices[key] for key in Rules.__struct_fields__ if choices.get(key)
    }
    if "ladder" in rules:
        rules["ladder"] = choices["ladder"].split("-")
    return msgspec.convert({**choices, "rules": rules}, Setup, strict=False)


def to_choices(setup: Setup) -> dict[str, str]:
    """A form's values. A variant's own ladder is "", so that it follows the variant."""
    values = asdict(setup.rules) | asdict(setup)
    del values["rules"]
    usual = setup.rules.ladder == Rules(setup.rules.variant).ladder
    values["ladder"] = "" if usual else "-".join(map(str, setup.rules.ladder))
    return {key: str(value).lower() for key, value in values.items()}
