"""How often training plays by each set of rules."""

from collections.abc import Mapping
from typing import Any, Final

import numpy as np

from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array
from engine.rules import OPTIONS, Rules

_USUAL: Final = lookups.tabulate(
    lambda rules: rules == Rules(rules.variant, rules.seats, signals=rules.signals), lookups.RULES
)


def frequency(house_rules: float, **options: Mapping[Any, float]) -> Array:
    """A share for each of `lookups.RULES`. All but `house_rules` of it goes to the usual ones.

    For some of the options, `options` weighs the values that are played.
    """
    weights = np.ones(len(lookups.RULES))
    for name, shares in options.items():
        weights *= np.array([shares.get(value, 0) for value in OPTIONS[name]])[lookups.OPTION[name]]
    usual = weights * _USUAL
    return house_rules * weights / weights.sum() + (1 - house_rules) * usual / usual.sum()
