"""What the value network makes of a seat's view."""

import numpy as np

from engine.ai.master import features, odds, signal_features
from engine.ai.master.network import Weights, forward
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import Batch


def chances(weights: Weights, batch: Batch, seat: Array) -> Array:
    """For each row, the chance in the match for that seat's side, if all play on like Master."""
    inputs = np.hstack([features.seen_by(batch, seat), signal_features.seen_by(batch, seat)])
    gain, side = forward(weights.value, inputs)[:, 0], seat % 2
    before = odds.before(weights.odds, batch.rules, batch.score, side)
    return np.clip(before + gain * odds.worth(weights.odds, batch, side), 0, 1)
