"""Master's networks, and the file that holds them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np
from numpy.lib.npyio import NpzFile

from engine.ai.arrays import Array, namespace
from engine.ai.features import VERSION

Layers = Sequence[tuple[Array, Array]]

SHIPPED: Final = Path(__file__).with_name("master.npz")
RARE: Final = 0.01


class Weights(NamedTuple):
    """`policy` is the self-play strategy, and `counter` the answer to opponents with given habits.

    `rival` guesses what such opponents do, and `judge` values a seat's view. `odds` is the
    table that `engine.ai.odds` reads.
    """

    policy: Layers
    counter: Layers
    rival: Layers
    judge: Layers
    odds: Array


def forward(layers: Layers, inputs: Array) -> Array:
    for weight, bias in layers[:-1]:
        inputs = namespace(inputs).maximum(inputs @ weight + bias, 0)
    weight, bias = layers[-1]
    return inputs @ weight + bias


def trimmed(shares: Array) -> Array:
    """Training keeps a small chance on every action. Play drops it."""
    kept = shares * (shares >= RARE)
    return kept / kept.sum(axis=-1, keepdims=True)


def save(weights: Weights, path: Path) -> None:
    arrays: dict[str, Array] = {"version": VERSION, "odds": weights.odds}
    for name in Weights._fields[:-1]:
        for depth, (weight, bias) in enumerate(getattr(weights, name)):
            arrays[f"{name}.{depth}"] = np.vstack([weight, bias]).astype(np.float16)
    with path.open("wb") as file:
        np.savez(file, **arrays)


def load(path: Path) -> Weights:
    with path.open("rb") as file, NpzFile(file) as arrays:
        if arrays.get("version") != VERSION:
            raise ValueError(f"{path} does not hold weights for version {VERSION} of the features")

        def layers(name: str) -> Layers:
            stacked = (arrays[key].astype(np.float32) for key in arrays if key.startswith(name))
            return [(both[:-1], both[-1]) for both in stacked]

        return Weights._make([*map(layers, Weights._fields[:-1]), arrays["odds"]])


@cache
def shipped() -> Weights:
    return load(SHIPPED)
