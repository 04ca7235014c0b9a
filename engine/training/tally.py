"""`habits.observe` for a batch: what some seats show, laid out like `Habits.counts`."""

from typing import Final

from engine.ai.habits.card_contexts import TRICKS, kind
from engine.ai.habits.counts import BetCounts, CardCounts
from engine.ai.master.habit_features import BY_SPOT, TALLIED, spots, turns
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, look, namespace, pick
from engine.ai.sim.batch import CALLED, COVER, FACE_DOWN, RAISE, RAISED, Batch
from engine.ai.sim.lookups import STRENGTHS, tabulate
from engine.cards import THREE

_FIELD: Final = tabulate(
    BetCounts.__struct_fields__.index,
    [*["passes"] * RAISE, "calls", "accepts", "folds", "raises"],
)
_KIND: Final = tabulate(lambda shown: CardCounts.__struct_fields__.index(kind(shown)), STRENGTHS)
_TOPS: Final = CardCounts.__struct_fields__.index("tops")


def choice(batch: Batch, action: Array) -> Array:
    """What the action adds to its actor's counts by spot and by turn."""
    xp, side = namespace(action), batch.side

    def mark(counts: Array, column: Array) -> Array:
        return counts[:, None] & (column[:, None] == xp.arange(TALLIED))

    field = look(_FIELD, xp.where(batch.pending & (action == RAISE), len(_FIELD) - 1, action))
    could_call = look(lookups.MAY_CALL, batch.betting, side) & ~batch.call_gains_nothing
    spot = spots(batch, side) * len(BetCounts.__struct_fields__)
    turn = BY_SPOT + turns(batch) * len(CardCounts.__struct_fields__)
    plays = (action < RAISE) & (batch.trick < TRICKS)
    shown = pick(batch.cards, action % COVER) * (action < COVER)
    return (
        mark((action >= RAISE) | could_call, spot + field)
        | mark(plays, turn + look(_KIND, shown))
        | mark(plays & (shown > look(lookups.TOP, batch.standing)), turn + _TOPS)
    )


def finished(batch: Batch, side: Array, theirs: Array) -> Array:
    """The rest of the counts, for hands that are over. `theirs` marks some seats of `side`."""
    xp = namespace(side)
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
