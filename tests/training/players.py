"""Players simple enough that what a search should find against them can be worked out apart."""

import numpy as np

from engine.ai.master import features, odds
from engine.ai.sim import batch, lookups
from engine.ai.sim.arrays import draw
from engine.rules import Rules

TABLE = odds.first_guess()


def preferring(*actions):
    """Takes the first of these that it can, or else its best card."""

    def player(seen, mask):
        order = np.array([*actions, *range(batch.ACTIONS)])
        return np.eye(batch.ACTIONS)[order[mask[:, order].argmax(axis=1)]]

    return player


def dealt(count, seed, **options):
    noise = np.random.default_rng(seed).integers(batch.NOISE, size=(count, batch.NOISE_COLUMNS))
    rules = np.full(count, lookups.RULES_NUMBER[Rules(**options)])
    return batch.deal(rules, np.tile([2, 5], (count, 1)), noise)


def chances(hands, mao, dealer):
    """The mão's, once these two have played each hand out."""
    rng = np.random.default_rng(0)

    def choose(playing, rows):
        sight = features.seen_by(playing, playing.actor), features.candidates(playing)
        shares = np.where(playing.side[:, None] == 0, mao(*sight), dealer(*sight))
        return draw(shares, rng.random(len(rows)))

    _, score = batch.play_out(hands, choose)
    return odds.after(TABLE, hands.rules, score, np.zeros_like(hands.rules))
