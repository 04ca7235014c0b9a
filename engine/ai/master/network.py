"""Master's networks, and the file that holds them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.lib.npyio import NpzFile

from engine.ai.master.features import VERSION
from engine.ai.sim.arrays import Array, namespace

Layers = Sequence[tuple[Array, Array]]

SHIPPED: Final = Path(__file__).parents[1] / "master.npz"
RARE: Final = 0.01
_STEPS: Final = 126
_NAMES_IN_FILE: Final = ("policy", "counter", "rival", "judge", "duel")


class Weights(NamedTuple):
    """`policy` is the self-play strategy, and `counter` the answer to opponents with given habits.

    Both also read their partners' habits. `opponent_model` guesses what a player with given
    habits does, and `value` values a seat's view. `heads_up_policy` is the policy hardened for
    play one on one, and empty until then. `odds` is the table that `engine.ai.master.odds` reads.
    """

    policy: Layers
    counter: Layers
    opponent_model: Layers
    value: Layers
    heads_up_policy: Layers
    odds: Array

    def policy_for(self, seats: int) -> Layers:
        return self.heads_up_policy if self.heads_up_policy and seats == 2 else self.policy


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
    """Hardening moves most weights by less than one step, so `duel` is kept more finely."""
    arrays: dict[str, Array] = {"version": VERSION, "odds": weights.odds}
    for name, layers in zip(_NAMES_IN_FILE, weights[:-1], strict=True):
        for depth, (weight, bias) in enumerate(layers):
            steps, scale = (_in_two_bytes if name == "duel" else _in_one_byte)(weight)
            arrays[f"{name}.{depth}"] = steps
            arrays[f"units.{name}.{depth}"] = np.vstack([scale, bias])
    with path.open("wb") as file:
        np.savez(file, **arrays)


def load(path: Path) -> Weights:
    with path.open("rb") as file, NpzFile(file) as arrays:
        if arrays.get("version") != VERSION:
            raise ValueError(f"{path} does not hold weights for version {VERSION} of the features")

        def layers(name: str) -> Layers:
            found = [(arrays[k], arrays[f"units.{k}"]) for k in arrays if k.startswith(name)]
            return [(steps * scale, bias) for steps, (scale, bias) in found]

        return Weights._make([*map(layers, _NAMES_IN_FILE), arrays["odds"]])


@cache
def shipped() -> Weights:
    return load(SHIPPED)
