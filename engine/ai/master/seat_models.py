"""How each seat is expected to play: which network stands for it, and whose habits that reads."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.ai.habits.counts import Habits
from engine.ai.master import features, habit_features
from engine.ai.master.habit_features import Reading
from engine.ai.master.network import Layers, forward, shipped
from engine.ai.sim.arrays import Array, softmax
from engine.ai.sim.batch import ACTIONS, Batch
from engine.ai.sim.lookups import MOST_SEATS


class Model(NamedTuple):
    """A network, with the habits of the actor's partners, of its opponents, or of itself."""

    layers: Layers
    partners: Habits | None = None
    opponents: Habits | None = None
    own: Habits | None = None

    def logits(self, batch: Batch) -> Array:
        inputs, side = [features.seen_by(batch, batch.actor)], batch.side
        if self.own:
            inputs.append(_for_rows(self.own, side).full(batch, side))
        if self.opponents:
            inputs.append(_for_rows(self.opponents, side).full(batch, 1 - side))
        if self.partners:
            inputs.append(_for_rows(self.partners, side).brief(batch, side))
        return forward(self.layers, np.concat(inputs, axis=1))


@lru_cache(maxsize=64)
def _read(habits: Habits) -> tuple[Reading, Array]:
    counts = np.array([habits.counts], dtype=np.float32)
    return habit_features.read(counts), habit_features.edge(counts)


def _for_rows(habits: Habits, rows: Array) -> Reading:
    return Reading._make(np.broadcast_to(p, (len(rows), *p.shape[1:])) for p in _read(habits)[0])


class Outlook(NamedTuple):
    """`seating` holds the index of each seat's model. The viewer's own comes first.

    `edge` is the log-odds by which the viewer's side is the better one.
    """

    models: Sequence[Model]
    seating: Array
    edge: Array = 0

    def shares(self, batch: Batch) -> Array:
        """For rows of one hand. Many deals look alike to the actor, and are weighed just once."""
        _, firsts, alike = np.unique(_sight(batch), return_index=True, return_inverse=True)
        batch = batch.rows(firsts)
        acting, logits = self.seating[batch.actor], np.empty((len(firsts), ACTIONS))
        for number, model in enumerate(self.models):
            if len(rows := np.flatnonzero(acting == number)):
                logits[rows] = model.logits(batch.rows(rows))
        return softmax(logits, features.candidates(batch))[alike]


def _sight(batch: Batch) -> Array:
    """For each row, as one string of bytes, all that its actor can see change within a hand."""
    places, actor = np.arange(MOST_SEATS), batch.actor[:, None]
    shown = features.PARTNERS_SHOWN[batch.betting[:, None], actor % 2] & (places % 2 == actor % 2)
    public = batch.plays, batch.said, batch.betting, batch.folded, batch.standing, actor
    sight = np.column_stack([batch.held * (shown | (places == actor)), *public]).astype(np.int16)
    return sight.view(f"V{sight[0].nbytes}")[:, 0]


def outlook_from(
    seats: int, place: int, opponents: Habits | None = None, partners: Habits | None = None
) -> Outlook:
    """Players whose habits are not given are taken to play like Master."""
    weights, seating = shipped(), np.zeros(MOST_SEATS, dtype=int)
    policy, partners = weights.policy_for(seats), partners if seats > 2 else None
    models = [Model(weights.counter if opponents else policy, partners, opponents)]
    if opponents or partners:
        seating[1 - place % 2 :: 2] = len(models)
        models.append(Model(weights.opponent_model if opponents else policy, own=opponents))
    if partners:
        seating[place % 2 :: 2], seating[place] = len(models), 0
        models.append(Model(weights.opponent_model, own=partners))
    return Outlook(models, seating, _read(opponents)[1] if opponents else 0)


def self_play() -> Outlook:
    """Every seat plays the unhardened policy, which alone is sound after its own rare calls."""
    return Outlook([Model(shipped().policy)], np.zeros(MOST_SEATS, dtype=int))
