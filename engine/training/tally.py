"""`habits.observe` for a batch: what one side shows, laid out like `Habits.counts`."""

from typing import Final

from engine.ai import lookups, triples
from engine.ai.arrays import Array, look, namespace, pick
from engine.ai.batch import CALLED, FACE_DOWN, RAISE, RAISED, Batch
from engine.ai.features import TALLIED
from engine.ai.habits import THREE, Tally
from engine.ai.lookups import BETTINGS, MOST_SEATS, RESULTS, SIDES, tabulate
from engine.ai.spots import SPOTS, Stage, spot, stage
from engine.rules import GOAL

_STAGE: Final = tabulate(stage, RESULTS, SIDES)
_SPOT: Final = tabulate(spot, BETTINGS, list(Stage), (*SIDES, None), SIDES)
_FIELD: Final = tabulate(
    Tally.__struct_fields__.index,
    [*["passes"] * RAISE, "calls", "accepts", "folds", "raises"],
)


def stages(batch: Batch) -> Array:
    return look(_STAGE, batch.results, batch.side)


def spots(batch: Batch) -> Array:
    taking = look(lookups.TAKER, batch.standing)
    return look(_SPOT, batch.betting, stages(batch), taking, batch.side)


def choice(batch: Batch, action: Array, side: Array) -> Array:
    """What the action adds to the side's tallies."""
    xp = namespace(action)
    field = look(_FIELD, xp.where(batch.pending & (action == RAISE), len(_FIELD) - 1, action))
    could_call = look(lookups.MAY_CALL, batch.betting, side) & (
        pick(batch.score, side) + batch.stake() < GOAL
    )
    counts = (batch.side == side) & ((action >= RAISE) | could_call)
    column = spots(batch) * (TALLIED // SPOTS) + field
    return counts[:, None] & (column[:, None] == xp.arange(TALLIED))


def finished(batch: Batch, side: Array) -> Array:
    """The counts that follow the tallies, for hands that are over."""
    xp = namespace(side)
    theirs = xp.arange(MOST_SEATS) % 2 == side[:, None]
    plays, said = look(triples.UNPACKED, batch.plays), look(triples.UNPACKED, batch.said)
    cards = plays * (plays != FACE_DOWN)
    since_call = (said & (CALLED | RAISED)).cumsum(axis=2) > 0
    shown = since_call[:, :, -1] & (batch.folded == 0)[:, None]
    won = batch.winner == side
    points = batch.stake() * (batch.winner != lookups.NOBODY)
    by_seat = (
        shown,
        shown & ~won[:, None] & ((cards * since_call).max(axis=2) < THREE),
        (cards[:, :, 1] > 0) & (cards[:, :, 0] > cards[:, :, 1]),
        cards[:, :, 0] < cards[:, :, 1],
        (plays == FACE_DOWN).sum(axis=2),
    )
    totals = [(each * theirs).sum(axis=1) for each in by_seat]
    return xp.stack([xp.ones_like(side), points * won, points * ~won, *totals], axis=1)
