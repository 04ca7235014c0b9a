"""A training run in a folder: progress, checkpoints and resuming."""

import time
import zlib
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final, cast

import jax
import msgspec
import numpy as np
from numpy.lib.npyio import NpzFile
from tqdm import tqdm

from engine.ai.master import network
from engine.ai.master.network import Weights
from engine.ai.sim.arrays import Array
from engine.training import hardening, teaching
from engine.training.hardening import Defender
from engine.training.learner import Learner, untrained, update
from engine.training.recipe import STRETCH, Recipe
from engine.training.teaching import School

WEIGHTS: Final = "master.npz"
CHECKPOINT: Final = "checkpoint.npz"
_SECONDS_BETWEEN_CHECKPOINTS: Final = 60
_UPDATES_A_REPORT: Final = 10


def train(recipe: Recipe, folder: Path, target: Weights | None = None) -> tuple[int, int]:
    """Train Master, or a best response to `target`, going on from the folder's checkpoint.

    Returns the matches won and played against the sparring partners, or the target, in the
    last fiftieth of the run.
    """
    target = target and target._replace(policy=target.policy_for(2), heads_up_policy=[])
    stamp = msgspec.json.encode([recipe, target and _mark(target)])
    start = partial(untrained, recipe, target)
    return _run(recipe, folder, stamp, start, partial(update, recipe, jax.device_put(target)))


def harden(recipe: Recipe, folder: Path, weights: Weights, response: Weights) -> None:
    """Add a policy for play one on one to `weights`, given a best response to them."""
    stamp = msgspec.json.encode([recipe, _mark(weights), _mark(response)])
    start = partial(hardening.unhardened, weights, response)
    _run(recipe, folder, stamp, start, partial(hardening.update, recipe))


def teach(recipe: Recipe, folder: Path, weights: Weights) -> None:
    """Teach `weights` to read signals, and the rules that they never met."""
    mark = zlib.crc32(b"".join(map(bytes, jax.tree.leaves(weights))))
    stamp = msgspec.json.encode([recipe, mark])
    start = partial(teaching.untaught, weights)
    _run(recipe, folder, stamp, start, partial(teaching.update, recipe))


def _mark(weights: Weights) -> int:
    return zlib.crc32(weights.policy_for(2)[0][0])


def _run[Trained: (Learner, Defender, School), Beside](
    recipe: Recipe,
    folder: Path,
    stamp: bytes,
    start: Callable[[], tuple[Trained, Beside]],
    advance: Callable[[Trained, Beside], tuple[Trained, Beside, Array]],
) -> tuple[int, int]:
    folder.mkdir(parents=True, exist_ok=True)
    learner, beside = _starting(start, folder / CHECKPOINT, stamp)
    recent = deque([np.zeros(2, int)], maxlen=max(_UPDATES_A_REPORT, recipe.updates // 50))
    first, saved, each = int(learner.updates), time.monotonic(), recipe.tables * STRETCH
    bar = tqdm(
        total=recipe.updates * each, initial=first * each, unit=" decisions", unit_scale=True
    )
    try:
        for number in range(first + 1, recipe.updates + 1):
            learner, beside, score = advance(learner, beside)
            recent.append(np.asarray(score))
            if number % _UPDATES_A_REPORT == 0:
                won, played = np.sum(recent, axis=0)
                bar.set_postfix_str(f"wins {won / played:.1%}" if played else "", refresh=False)
            bar.update(each)
            if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                _save(folder, stamp, learner, beside)
                saved = time.monotonic()
    finally:
        bar.close()
        _save(folder, stamp, learner, beside)
    won, played = np.sum(recent, axis=0)
    return int(won), int(played)


def _save(folder: Path, stamp: bytes, learner: Learner | Defender | School, beside: object) -> None:
    network.save(learner.weights, folder / WEIGHTS)
    unfinished = folder / f"new-{CHECKPOINT}"
    np.savez(unfinished, *jax.tree.leaves((learner, beside)), stamp=stamp)
    unfinished.replace(folder / CHECKPOINT)


def _starting[State](start: Callable[[], State], checkpoint: Path, stamp: bytes) -> State:
    if not checkpoint.exists():
        # As NumPy arrays, like a checkpoint's, so that the update is compiled only once.
        return cast("State", jax.device_get(start()))
    with checkpoint.open("rb") as file, NpzFile(file) as arrays:
        if arrays.get("stamp") != stamp:
            raise ValueError(f"{checkpoint} has other settings: repeat them, or change folder")
        leaves = [arrays[name] for name in arrays if name != "stamp"]
    expected, structure = jax.tree.flatten(jax.eval_shape(start))
    if [each.shape for each in leaves] != [each.shape for each in expected]:
        raise ValueError(
            f"{checkpoint} is from another version of Truco: finish the run with that one,"
            f" or change folder. The {WEIGHTS} beside it can still be used"
        )
    return cast("State", jax.tree.unflatten(structure, leaves))
