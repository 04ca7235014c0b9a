"""A training run in a folder: progress, checkpoints and resuming."""

import time
from collections import deque
from pathlib import Path
from typing import Final

import jax
import msgspec
import numpy as np
from tqdm import tqdm

from engine.ai import network
from engine.ai.network import Weights
from engine.training.learner import Learner, seated, untrained, update
from engine.training.recipe import STRETCH, Recipe
from engine.training.tables import Tables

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
    stamp = msgspec.json.encode([recipe, target and float(np.abs(target.policy[0][0]).sum())])
    keys = jax.random.split(jax.random.key(recipe.seed))
    at = jax.jit(seated, static_argnums=1)(keys[0], recipe, target)
    learner = jax.jit(untrained)(keys[1], at, target)
    if (folder / CHECKPOINT).exists():
        learner, at = _restored(folder / CHECKPOINT, stamp, (learner, at))
    target = jax.device_put(target)
    recent = deque([np.zeros(2, int)], maxlen=1 + recipe.updates // 50)
    first, saved, each = int(learner.updates), time.monotonic(), recipe.tables * STRETCH
    with tqdm(
        total=recipe.updates * each, initial=first * each, unit=" decisions", unit_scale=True
    ) as progress:
        for number in range(first + 1, recipe.updates + 1):
            learner, at, score = update(recipe, target, learner, at)
            recent.append(np.asarray(score))
            if number % _UPDATES_A_REPORT == 0:
                won, played = np.sum(recent, axis=0)
                progress.set_postfix_str(f"wins {won / max(played, 1):.1%}", refresh=False)
            progress.update(each)
            if number == 1 + recipe.updates // 100:
                network.save(learner.weights, folder / EARLY)
            if number == recipe.updates or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                _save(folder, stamp, learner, at)
                saved = time.monotonic()
    won, played = np.sum(recent, axis=0)
    return int(won), int(played)


def _save(folder: Path, stamp: bytes, learner: Learner, at: Tables) -> None:
    network.save(learner.weights, folder / WEIGHTS)
    unfinished = folder / f"new-{CHECKPOINT}"
    np.savez(unfinished, *jax.tree.leaves((learner, at)), stamp=stamp)
    unfinished.replace(folder / CHECKPOINT)


def _restored(path: Path, stamp: bytes, like: tuple[Learner, Tables]) -> tuple[Learner, Tables]:
    leaves, shape = jax.tree.flatten(like)
    with np.load(path, allow_pickle=False) as arrays:
        if arrays["stamp"] != stamp:
            raise ValueError(f"{path} was made with other settings: repeat them, or change folder")
        state: tuple[Learner, Tables] = jax.tree.unflatten(
            shape, [arrays[f"arr_{number}"] for number in range(len(leaves))]
        )
    return state
