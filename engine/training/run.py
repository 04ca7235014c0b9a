"""A training run in a folder: progress, checkpoints and resuming."""

import time
import zlib
from collections import deque
from functools import partial
from pathlib import Path
from typing import Final, cast

import jax
import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile
from tqdm import tqdm

from engine.ai import network
from engine.ai.network import Weights
from engine.training.learner import Learner, untrained, update
from engine.training.recipe import STRETCH, Recipe
from engine.training.tables import Tables

State = tuple[Learner, Tables]

WEIGHTS: Final = "master.npz"
EARLY: Final = "early.npz"
CHECKPOINT: Final = "checkpoint.npz"
_SECONDS_BETWEEN_CHECKPOINTS: Final = 60
_UPDATES_A_REPORT: Final = 10


def train(recipe: Recipe, folder: Path, target: Weights | None = None) -> tuple[int, int]:
    """Train Master, or a best response to `target`, going on from the folder's checkpoint.

    Returns the matches won and played against the sparring partners, or the target, in the
    last fiftieth of the run. `EARLY` keeps the weights from after the first hundredth.
    """
    folder.mkdir(parents=True, exist_ok=True)
    stamp = msgspec.json.encode([recipe, target and zlib.crc32(target.policy[0][0])])
    learner, at = _starting(recipe, target, folder / CHECKPOINT, stamp)
    target = jax.device_put(target)
    recent = deque([np.zeros(2, int)], maxlen=max(_UPDATES_A_REPORT, recipe.updates // 50))
    first, saved, each = int(learner.updates), time.monotonic(), recipe.tables * STRETCH
    bar = tqdm(
        total=recipe.updates * each, initial=first * each, unit=" decisions", unit_scale=True
    )
    try:
        for number in range(first + 1, recipe.updates + 1):
            learner, at, score = update(recipe, target, learner, at)
            recent.append(np.asarray(score))
            if number % _UPDATES_A_REPORT == 0:
                won, played = np.sum(recent, axis=0)
                bar.set_postfix_str(f"wins {won / max(played, 1):.1%}", refresh=False)
            bar.update(each)
            if number == 1 + recipe.updates // 100:
                network.save(learner.weights, folder / EARLY)
            if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                _save(folder, stamp, learner, at)
                saved = time.monotonic()
    finally:
        bar.close()
        _save(folder, stamp, learner, at)
    won, played = np.sum(recent, axis=0)
    return int(won), int(played)


def _save(folder: Path, stamp: bytes, learner: Learner, at: Tables) -> None:
    network.save(learner.weights, folder / WEIGHTS)
    unfinished = folder / f"new-{CHECKPOINT}"
    np.savez(unfinished, *jax.tree.leaves((learner, at)), stamp=stamp)
    unfinished.replace(folder / CHECKPOINT)


def _starting(recipe: Recipe, target: Weights | None, checkpoint: Path, stamp: bytes) -> State:
    key = jax.random.key(recipe.seed)
    start = partial(untrained, recipe, target, key)
    if not checkpoint.exists():
        # As NumPy arrays, like a checkpoint's, so that the update is compiled only once.
        return cast("State", jax.device_get(start()))
    with checkpoint.open("rb") as file, NpzFile(file) as arrays:
        if arrays.get("stamp") != stamp:
            raise ValueError(f"{checkpoint} has other settings: repeat them, or change folder")
        leaves = [arrays[name] for name in arrays if name != "stamp"]
    return cast("State", jax.tree.unflatten(jax.tree.structure(jax.eval_shape(start)), leaves))
