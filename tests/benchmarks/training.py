"""How fast the two trainers run, by CPU time, once they are compiled."""

import time
from functools import partial

import jax

from engine.ai.master import network
from engine.training import learner, teaching
from engine.training.recipe import STRETCH, Recipe


def decisions_a_second(recipe, advance, state, updates):
    state = jax.device_get(state)
    for number in range(-3, updates):
        if number == 0:
            started = time.process_time()
        *state, _ = jax.block_until_ready(advance(*state))
    return round(updates * recipe.tables * STRETCH / (time.process_time() - started))


def measure(quick):
    recipe, updates = Recipe(), 8 if quick else 40
    trainers = {
        "self_play": (partial(learner.update, recipe, None), learner.untrained(recipe, None)),
        "teaching": (partial(teaching.update, recipe), teaching.untaught(network.shipped())),
    }
    return {
        f"{name}_per_cpu_s": decisions_a_second(recipe, *trainer, updates)
        for name, trainer in trainers.items()
    }
