"""Master's networks, and the file that holds them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile

from engine.ai.master import layout
from engine.ai.master.features import RULE_INPUTS, rule_input
from engine.ai.master.layout import INPUTS, Inputs, Ladders, Layout
from engine.ai.sim.arrays import Array, namespace
from engine.rules import LADDERS

Layers = Sequence[tuple[Array, Array]]

SHIPPED: Final = Path(__file__).parents[1] / "master.npz"
RARE: Final = 0.01
_STEPS: Final = 126
# These are the policy after more training, and a file may be without them.
_TUNED: Final = ("heads_up_policy", "signals_policy")


class Weights(NamedTuple):
    """`policy` is the self-play strategy, and `counter` the answer to opponents with given habits.

    Both also read their partners' habits. `opponent_model` guesses what a player with given
    habits does, and `value` values a seat's view. `heads_up_policy` is the policy hardened for
    play one on one, and `signals_policy` the policy taught to read signals: each is empty until
    then. `layout.INPUTS` has what each network reads.

    `odds` is the table that `engine.ai.master.odds` reads. `met` tells, for each of
    `features.RULE_INPUTS`, whether the networks were trained on that rule.
    """

    policy: Layers
    counter: Layers
    opponent_model: Layers
    value: Layers
    heads_up_policy: Layers
    signals_policy: Layers
    odds: Array
    met: Array

    def policy_for(self, seats: int) -> Layers:
        return self.heads_up_policy if self.heads_up_policy and seats == 2 else self.policy

    @property
    def unmet(self) -> list[str]:
        return [name for name, met in zip(RULE_INPUTS, self.met, strict=True) if not met]


def reading(layers: Layers, had: Inputs, wanted: Inputs, ladders: Ladders = LADDERS) -> Layers:
    """The network with other inputs: see `layout.rearranged`."""
    (weight, bias), *rest = layers
    return [(layout.rearranged(weight, had, wanted, ladders), bias), *rest]


def forward(layers: Layers, inputs: Array) -> Array:
    """Inputs left off the end count as zeros."""
    for weight, bias in layers[:-1]:
        inputs = namespace(inputs).maximum(inputs @ weight[: inputs.shape[-1]] + bias, 0)
    weight, bias = layers[-1]
    return inputs @ weight + bias


def trimmed(shares: Array) -> Array:
    """Training keeps a small chance on every action. Play drops it."""
    kept = shares * (shares >= RARE)
    return kept / kept.sum(axis=-1, keepdims=True)


def _in_one_byte(weight: Array) -> tuple[Array, Array]:
    """Whole steps, on a scale that each unit has for itself."""
    scale = (np.abs(weight).max(axis=0) / _STEPS).clip(min=1e-4).astype(np.float16)
    return np.rint(np.divide(weight, scale)).astype(np.int8), scale


def _in_two_bytes(weight: Array) -> tuple[Array, Array]:
    return weight.astype(np.float16), np.ones_like(weight[0])


def save(weights: Weights, path: Path) -> None:
    """Hardening moves most weights by less than a byte's step, so that policy takes two."""
    unmet, networks, arrays = weights.unmet, {}, {}
    for name, inputs in INPUTS.items():
        if layers := getattr(weights, name):
            networks[name] = {block: inputs[block] for block in inputs if block not in unmet}
            packed = _in_two_bytes if name == "heads_up_policy" else _in_one_byte
            for depth, (weight, bias) in enumerate(reading(layers, inputs, networks[name])):
                arrays[f"{name}.{depth}"], scale = packed(weight)
                arrays[f"units.{name}.{depth}"] = np.vstack([scale, bias])
    ladders = tuple(each for each in LADDERS if rule_input("ladder", each) not in unmet)
    arrays["odds"] = weights.odds[:, [LADDERS.index(each) for each in ladders]]
    arrays["layout"] = np.array(msgspec.json.encode(Layout(networks, ladders)))
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)


def load(path: Path) -> Weights:
    """Raises `ValueError` unless every input that the weights read is one of today's."""
    with path.open("rb") as file, NpzFile(file) as arrays:
        try:
            if arrays.get("version") == 2:
                return _unpacked(arrays, layout.VERSION_2, layout.NAMES_IN_VERSION_2)
            return _unpacked(
                arrays, msgspec.json.decode(arrays["layout"].tobytes(), type=Layout), {}
            )
        except KeyError:
            raise ValueError(f"{path} does not hold Master's weights") from None
        except (ValueError, msgspec.DecodeError) as error:
            raise ValueError(f"{path} holds weights for other inputs: {error}") from None


def _unpacked(arrays: NpzFile, held: Layout, names_in_file: dict[str, str]) -> Weights:
    def network(name: str) -> Layers:
        prefix = names_in_file.get(name, name)
        found = [(arrays[k], arrays[f"units.{k}"]) for k in arrays if k.startswith(f"{prefix}.")]
        if not found and name in _TUNED:
            return []
        layers, had = [(steps * scale, bias) for steps, (scale, bias) in found], held.networks[name]
        for block, width in had.items():
            if INPUTS[name].get(block) != width:
                raise ValueError(f"this version has no block of {width} named {block!r}")
        if not layers or len(layers[0][0]) != sum(had.values()):
            raise ValueError(f"the {name} network does not fit its layout")
        return reading(layers, had, INPUTS[name], held.ladders)

    nearest = [held.ladders.index(layout.nearest(each, held.ladders)) for each in LADDERS]
    met = np.array([name in held.networks["policy"] for name in RULE_INPUTS])
    return Weights._make([*map(network, INPUTS), arrays["odds"][:, nearest], met])


@cache
def shipped() -> Weights:
    return load(SHIPPED)
