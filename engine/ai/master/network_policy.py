"""A network as a policy."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.ai.habits.counts import Habits
from engine.ai.master import features, habit_features, signal_features
from engine.ai.master.habit_features import Reading
from engine.ai.master.network import Layers, forward, shipped
from engine.ai.sim.arrays import Array, pick, softmax
from engine.ai.sim.batch import Batch
from engine.ai.sim.lookups import MOST_SEATS, PARTNERS_SHOWN


class NetworkPolicy(NamedTuple):
    """A network, with the habits of the actor's partners, of its opponents, or of itself."""

    layers: Layers
    partners: Habits | None = None
    opponents: Habits | None = None
    own: Habits | None = None

    def shares(self, batch: Batch) -> Array:
        """Many deals look alike to the actor, and the network is run just once for those."""
        _, firsts, alike = np.unique(_sight(batch), return_index=True, return_inverse=True)
        batch = batch.rows(firsts)
        return softmax(self.logits(batch), features.candidates(batch))[alike]

    def logits(self, batch: Batch) -> Array:
        seen, side = features.seen_by(batch, batch.actor), batch.side
        inputs = [seen]
        if self.own:
            inputs.append(_for_rows(self.own, side).full(batch, side))
        if self.opponents:
            inputs.append(_for_rows(self.opponents, side).full(batch, 1 - side))
        if self.partners:
            inputs.append(_for_rows(self.partners, side).brief(batch, side))
        logits = forward(self.layers, np.concat(inputs, axis=1))
        if len(informed := np.flatnonzero(signal_features.informed(batch, batch.actor))):
            logits[informed] += _shift_by_signals(batch.rows(informed), seen[informed])
        return logits


def _shift_by_signals(batch: Batch, seen: Array) -> Array:
    """How far the signals move the policy's logits. They move every other network's as far."""
    weights = shipped()
    if not weights.signals_policy:
        return 0
    told = np.hstack([seen, signal_features.seen_by(batch, batch.actor)])
    return forward(weights.signals_policy, told) - forward(weights.policy, seen)


@lru_cache(maxsize=64)
def _read(habits: Habits) -> tuple[Reading, Array]:
    counts = np.array([habits.counts], dtype=np.float32)
    return habit_features.read(counts), habit_features.edge(counts)


def edge_over(opponents: Habits | None) -> Array:
    """The log-odds by which Master is the better player, judged by the points so far."""
    return _read(opponents)[1] if opponents else 0


def _for_rows(habits: Habits, rows: Array) -> Reading:
    return Reading._make(np.broadcast_to(p, (len(rows), *p.shape[1:])) for p in _read(habits)[0])


def _sight(batch: Batch) -> Array:
    """For each row, as one string of bytes, all that its actor can see change within a hand."""
    places, actor = np.arange(MOST_SEATS), batch.actor[:, None]
    shown = PARTNERS_SHOWN[batch.betting[:, None], actor % 2] & (places % 2 == actor % 2)
    public = batch.plays, batch.said, batch.betting, batch.folded, batch.standing, actor
    private = batch.held * (shown | (places == actor)), pick(batch.signals, batch.actor)
    sight = np.column_stack([*private, *public]).astype(np.int16)
    return sight.view(f"V{sight[0].nbytes}")[:, 0]
