"""Master's time to decide, and the batch simulator's pace, on one core."""

import time
from itertools import cycle, islice
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from engine.ai.levels.level import Level
from engine.ai.sim import batch, lookups
from engine.ai.sim.arrays import draw
from engine.arena.duel import play_match
from engine.arena.players import Computer
from engine.rules import Rules

TABLES = [Rules(variant, seats) for variant in ("paulista", "mineiro") for seats in (2, 4, 6)]
ROWS = 8192


class TimedMaster(Computer):
    def __init__(self, times):
        super().__init__(Level.MASTER)
        self.times = times

    def choose(self, view, rng):
        began = time.perf_counter()
        action = super().choose(view, rng)
        if len(view.legal) > 1:
            self.times.append(time.perf_counter() - began)
        return action


def decision_times(matches):
    """Of every unforced decision, with Master in all seats, at every size of table."""
    times, rng = [], Random(1)
    players = [TimedMaster(times) for _ in range(6)]
    for rules in islice(cycle(TABLES), matches):
        play_match(rules, players[: rules.seats], rng, rng)
    return np.array(times)


def hands_a_second(rules, rounds):
    """Dealt, then played with uniform choices among the legal actions."""
    rng = np.random.default_rng(1)
    numbers = np.full(ROWS, lookups.RULES_NUMBER[rules])
    began = time.perf_counter()
    for _ in range(rounds):
        noise = rng.integers(batch.NOISE, size=(ROWS, batch.NOISE_COLUMNS), dtype=np.int32)
        dealt = batch.deal(numbers, np.zeros((ROWS, 2), dtype=int), noise)
        batch.play_out(dealt, lambda hands, rows: draw(batch.legal(hands), rng.random(len(rows))))
    return ROWS * rounds / (time.perf_counter() - began)


def measure(quick: bool) -> dict[str, float]:
    with threadpool_limits(1):
        times, rounds = 1000 * decision_times(12 if quick else 60), 30 if quick else 200
        return {
            "master_mean_ms": float(times.mean()),
            "master_p99_ms": float(np.percentile(times, 99)),
            "batch_hands_per_s": hands_a_second(Rules(), rounds),
            "batch_pairs_hands_per_s": hands_a_second(Rules(seats=4), rounds),
        }
