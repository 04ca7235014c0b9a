"""Which input each row of a network's first layer reads. A file of weights carries its own."""

from collections.abc import Mapping
from typing import Final

import numpy as np
from msgspec import Struct

from engine.ai.habits.counts import Habits
from engine.ai.master import features, habit_features, signal_features
from engine.ai.master.features import RULE_INPUTS, rule_input
from engine.ai.sim import batch
from engine.ai.sim.arrays import Array
from engine.rules import LADDERS, Ladder

Ladders = tuple[Ladder, ...]
Inputs = dict[str, int]
"""In order, the name of each block of inputs and its width."""


class Layout(Struct, frozen=True):
    """The inputs of each network, and the ladders that the table of odds covers.

    It has only the rules that the weights met in training.
    """

    networks: dict[str, Inputs]
    ladders: Ladders


def _widths(parts: Mapping[str, Array]) -> Inputs:
    return {name: part.size for name, part in parts.items()}


_ZERO: Final = np.zeros(1, dtype=int)
_ROW: Final = batch.deal(_ZERO, np.zeros((1, 2), int), np.zeros((1, batch.NOISE_COLUMNS), int))
_READING: Final = habit_features.read(np.array([Habits().counts]))

VIEW: Final = _widths(features.parts(_ROW, _ZERO)) | dict.fromkeys(RULE_INPUTS, 1)
SIGNALS: Final = _widths(signal_features.parts(_ROW, _ZERO))
HABITS: Final = _widths({"habits": _READING.full(_ROW, _ZERO)})
PARTNERS: Final = _widths({"partners' habits": _READING.brief(_ROW, _ZERO)})
INPUTS: Final = {
    "policy": VIEW | PARTNERS,
    "counter": VIEW | HABITS | PARTNERS,
    "opponent_model": VIEW | HABITS,
    "value": VIEW | SIGNALS,
    "heads_up_policy": VIEW,
    "signals_policy": VIEW | SIGNALS,
}


def rows(inputs: Inputs) -> dict[str, range]:
    ends = np.cumsum(list(inputs.values())).tolist()
    return {name: range(end - inputs[name], end) for name, end in zip(inputs, ends, strict=True)}


def nearest(ladder: Ladder, among: Ladders) -> Ladder:
    return min(among, key=lambda other: np.abs(np.subtract(ladder, other)).sum())


def rearranged(weight: Array, had: Inputs, wanted: Inputs, ladders: Ladders) -> Array:
    """A first layer that reads `wanted`, from one that read `had` and knew these ladders.

    A new input starts at zero, so a new rule is played as that option's default. A new ladder
    takes the row of the nearest.
    """
    before, weight = rows(had), np.asarray(weight)
    stand_ins = {
        rule_input("ladder", each): rule_input("ladder", nearest(each, ladders)) for each in LADDERS
    }
    result = np.zeros((sum(wanted.values()), weight.shape[1]), dtype=weight.dtype)
    for name, places in rows(wanted).items():
        if source := before.get(stand_ins.get(name, name)):
            result[places] = weight[source]
    return result


def _version_2() -> Layout:
    """Files of version 2 name no inputs. These are theirs."""
    view = {
        **{"held": 42, "shown": 42, "plays": 162, "said": 72, "unseen": 14, "unseen beaten": 8},
        **{"beats top": 3, "ties top": 3, "top": 14, "taker": 2, "results": 6, "betting": 8},
        **{"folds": 2, "places": 24, "plays last": 1, "points": 22, "stakes that win": 6},
        **dict.fromkeys(["variant=mineiro", "seats=4", "seats=6"], 1),
        **dict.fromkeys(["ladder=(2, 4, 6, 8, 12)", "ladder=(2, 4, 6, 10, 12)"], 1),
        **dict.fromkeys(["covered=False", "all_tied=dealer", "tie_lead=last"], 1),
        **dict.fromkeys(["tie_lead=leader", "deck=clean", "iron=open"], 1),
    }
    habits, partners = {"habits": 227}, {"partners' habits": 120}
    networks = {
        "policy": view | partners,
        "counter": view | habits | partners,
        "opponent_model": view | habits,
        "value": view,
        "heads_up_policy": view,
    }
    return Layout(networks, ((1, 3, 6, 9, 12), (2, 4, 6, 8, 12), (2, 4, 6, 10, 12)))


VERSION_2: Final = _version_2()
NAMES_IN_VERSION_2: Final = {"opponent_model": "rival", "value": "judge", "heads_up_policy": "duel"}
