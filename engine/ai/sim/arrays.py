"""What lets the same array code run under NumPy at play and under JAX in training."""

from typing import Any

import numpy as np

type Array = Any


def namespace(array: Array) -> Any:
    return np if type(array) is np.ndarray else array.__array_namespace__()


def look(table: Array, first: Array, *rest: Array) -> Array:
    """Index a NumPy table with arrays of either kind."""
    return (table if type(first) is np.ndarray else namespace(first).asarray(table))[first, *rest]


def pick(array: Array, columns: Array) -> Array:
    """From each row, the column, or the columns, that the same row of `columns` names."""
    rows = namespace(array).arange(len(array))
    return array[rows if columns.ndim == 1 else rows[:, None], columns]


def softmax(logits: Array, mask: Array) -> Array:
    xp = namespace(logits)
    logits = xp.where(mask, logits, -1e9)
    weights = xp.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def draw(weights: Array, uniform: Array) -> Array:
    """A column for each row, in proportion to its weight. `uniform` lies in [0, 1)."""
    totals = weights.cumsum(axis=-1)
    return ((totals >= uniform[:, None] * totals[:, -1:]) & (weights > 0)).argmax(axis=-1)
