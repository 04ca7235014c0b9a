"""The set-up form, for the home page and for the lobby."""

import json
from collections.abc import Mapping, Sequence
from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from engine.rules import LADDERS, Rules
from truco.tables.setup import Setup, to_choices
from truco.web.presenters.words import LEVELS

_YES_NO: Final = {"true": _("Yes"), "false": _("No")}
_LADDERS: Final = {"-".join(map(str, each)): "·".join(map(str, each)) for each in LADDERS}
_LEVELS: Final = {level.value: name for level, name in LEVELS.items()}

FIELDS: Final[Mapping[str, tuple[object, Mapping[str, object]]]] = {
    "variant": (_("Game"), {"paulista": "Paulista", "mineiro": "Mineiro"}),
    "seats": (
        pgettext_lazy("table", "Table"),
        {
            "2": pgettext_lazy("table", "One on one"),
            "4": pgettext_lazy("table", "Pairs"),
            "6": pgettext_lazy("table", "Trios"),
        },
    ),
    "level": (pgettext_lazy("table", "Computer's level"), _LEVELS),
    "partner": (_("Your partner's level"), _LEVELS),
    "ladder": (_("A hand's value, then the calls"), {"": _("Usual"), **_LADDERS}),
    "deck": (_("Deck"), {"full": _("Full (40 cards)"), "clean": _("Clean (no 4 to 7)")}),
    "covered": (pgettext_lazy("table", "Covered cards"), _YES_NO),
    "tie_lead": (
        _("Who leads after a tie"),
        {"first": _("First to tie"), "last": _("Last to tie"), "leader": _("Same leader")},
    ),
    "all_tied": (
        _("Three tied tricks"),
        {
            "nobody": _("Nobody scores"),
            "dealer": _("The dealer's side wins"),
            "mao": _("The mão's side wins"),
        },
    ),
    "iron": (pgettext_lazy("table", "Iron hand"), {"blind": _("Blind"), "open": _("Cards seen")}),
    "after_tie": (
        _("After a tied first trick"),
        {"free": _("Any card"), "highest": _("The highest card")},
    ),
    "calls": (_("Calling truco"), {"turn": _("On your turn"), "anytime": _("At any time")}),
    "signals": (
        _("Signals"),
        {"off": pgettext_lazy("signals", "Off"), "secret": _("Secret"), "risky": _("Risky")},
    ),
    "partner_calls": (
        _("A computer partner"),
        {"true": _("Calls truco"), "false": _("Only suggests it")},
    ),
    "best_of": (_("Length"), {"1": _("One game"), "3": _("Best of three")}),
    "timer": (_("Turn timer"), {"0": _("Off"), "15": "15 s", "30": "30 s", "60": "60 s"}),
    "reveal": (_("Show everyone's cards in the review"), _YES_NO),
    "pace": (_("Pace"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}),
}
_NOTES: Final = {"signals": _("When they are risky, each opponent catches one in ten.")}
_HOUSE: Final = ("ladder", "deck", "covered", "calls", "after_tie", "tie_lead", "all_tied", "iron")


def _game(rules: Rules) -> dict[str, str]:
    choices = to_choices(Setup(rules))
    return {name: choices[name] for name in ("variant", *_HOUSE)}


# A preset that names a game sets all its rules. One that names a single rule changes only that.
PRESETS: Final = (
    ("Paulista", _game(Rules())),
    ("Mineiro", _game(Rules("mineiro"))),
    (_("Old manilhas"), _game(Rules("mineiro", ladder=LADDERS[0]))),
    (_("Clean deck"), {"deck": "clean"}),
)
SOLO_FIELDS: Final = (
    ("variant", "seats", "signals", "level", "partner"),
    (*_HOUSE, "partner_calls", "best_of", "pace"),
)
LOBBY_FIELDS: Final = (
    ("variant", "seats", "signals", "best_of", "level"),
    (*_HOUSE, "partner_calls", "timer", "reveal", "pace"),
)


def fields(setup: Setup, names: Sequence[str]) -> list[dict[str, object]]:
    chosen, usual = to_choices(setup), to_choices(Setup())
    return [
        {
            "name": name,
            "label": FIELDS[name][0],
            "options": FIELDS[name][1],
            "value": chosen[name],
            "usual": usual[name],
            "note": _NOTES.get(name),
        }
        for name in names
    ]


def setup_form(setup: Setup, main: Sequence[str], more: Sequence[str]) -> dict[str, object]:
    return {
        "main_fields": fields(setup, main),
        "more_fields": fields(setup, more),
        "presets": [(label, json.dumps(choices)) for label, choices in PRESETS],
    }


def summary(setup: Setup) -> list[tuple[object, object]]:
    """The labels and values that guests should know: the game, and whatever is unusual."""
    chosen, usual = to_choices(setup), to_choices(Setup())
    return [
        (FIELDS[name][0], FIELDS[name][1][chosen[name]])
        for name in (*LOBBY_FIELDS[0], *LOBBY_FIELDS[1])
        if name in ("variant", "seats") or chosen[name] != usual[name]
        if name != "signals" or setup.rules.has_signals
    ]
