"""What the networks read: a seat's view of a batch.

Weights know each block of inputs by its name and width. Give a block a new name whenever its
meaning changes, so that weights trained on the old one are refused.
"""

from collections.abc import Iterable
from typing import Final

import numpy as np

from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, look, namespace, pick
from engine.ai.sim.batch import FACE_DOWN, Batch, legal
from engine.ai.sim.lookups import BETTINGS, MOST_SEATS, RESULTS, SIDES, STANDINGS, tabulate
from engine.betting import TOP_STEP, Betting
from engine.cards import ZAP
from engine.rules import GOAL, OPTIONS, Side


def _rows(*parts: Array) -> Array:
    return np.concat([part.reshape(len(part), -1) for part in parts], axis=1).astype(np.float32)


def rule_input(option: str, value: object) -> str:
    return f"{option}={value}"


def _betting(bet: Betting, side: Side) -> list[bool]:
    steps = [bet.step + bet.pending > step for step in range(TOP_STEP)]
    return [*steps, bet.pending, bet.locked, bet.caller == side, bet.caller == 1 - side]


def _results(tricks: tuple[Side | None, ...], side: Side) -> list[bool]:
    return [tricks[at : at + 1] == (who,) for at in range(2) for who in (side, 1 - side, None)]


_CARDS: Final = triples.UNPACKED[:, :, None]
_OPEN: Final = _CARDS * (_CARDS != FACE_DOWN)
_ROUGH: Final = _rows(np.array([5, 8, 9, 10, 11, 13]) <= _OPEN, _OPEN / ZAP)
_PLAYS: Final = _rows(_ROUGH, _CARDS > 0, _CARDS == FACE_DOWN)
_SAID: Final = _rows(_CARDS >> np.arange(triples.BITS) & 1)
HELD: Final = _rows(np.arange(ZAP) < _CARDS)
_TOP: Final = _rows(np.arange(ZAP) < lookups.TOP[:, None])
_TAKER: Final = tabulate(
    lambda now, side: [now.side == side, now.side == 1 - side], STANDINGS, SIDES
)
_BETTING: Final = tabulate(_betting, BETTINGS, SIDES)
_RESULTS: Final = tabulate(_results, RESULTS, SIDES)
_POINTS: Final = _rows(np.arange(GOAL - 1) < np.arange(GOAL + 1)[:, None])
# Computer players call on their turn whatever the rule, and signals have inputs of their own.
_UNREAD_OPTIONS: Final = ("calls", "signals")
# An input for each rule that is not a default, with the rules in which it is on.
RULE_INPUTS: Final = {
    rule_input(name, value): lookups.OPTION[name] == index
    for name, values in OPTIONS.items()
    for index, value in enumerate(values)
    if index and name not in _UNREAD_OPTIONS
}
_RULES: Final = np.column_stack(list(RULE_INPUTS.values()))
_PLACE: Final = np.eye(MOST_SEATS, dtype=np.float32)
_FOLDS: Final = tabulate(lambda mask: [mask > 0, mask.bit_count() > 1], range(1 << MOST_SEATS))
# From a seat, the seats in playing order. Smaller tables are padded with the empty last one.
ROUND: Final = (
    tabulate(
        lambda seats, seat: [(seat + n) % seats if n < seats else -1 for n in range(MOST_SEATS)],
        OPTIONS["seats"],
        range(MOST_SEATS),
    )
    % MOST_SEATS
)
_DISTINCT: Final = np.diff(triples.UNPACKED, prepend=-1) != 0
_WEAKEST: Final = np.arange(3) == triples.SIZE[:, None] - 1
_WORTH_TRYING: Final = np.concat([_DISTINCT, _WEAKEST], axis=1)


def candidates(batch: Batch) -> Array:
    """The legal actions less those that another one dominates."""
    xp = namespace(batch.rules)
    gains, survives = ~batch.call_gains_nothing, ~batch.fold_loses_match
    answers = xp.stack([gains, xp.ones_like(gains), survives], axis=1)
    cards = look(_WORTH_TRYING, pick(batch.held, batch.actor))
    return legal(batch) & xp.concat([cards, answers], axis=1)


def flattened(parts: Iterable[Array]) -> Array:
    """Blocks of inputs side by side, as a network reads them."""
    blocks = [part.reshape(len(part), -1) for part in parts]
    xp = namespace(blocks[0])
    return xp.concatenate(blocks, 1, dtype=xp.float32)


def seen_by(batch: Batch, seat: Array) -> Array:
    return flattened([*parts(batch, seat).values(), look(_RULES, batch.rules)])


def parts(batch: Batch, seat: Array) -> dict[str, Array]:
    """Of `held`, this reads the seat's own cards, and its partners' in the hand of eleven."""
    xp = namespace(seat)
    side, seats = seat & 1, batch.seats
    order = look(ROUND, batch.option("seats"), seat)
    mine = pick(batch.held, seat) * ~batch.blind
    shown = (
        pick(batch.held, order[:, 2::2])
        * look(lookups.PARTNERS_SHOWN, batch.betting, side)[:, None]
    )
    known = xp.concat([batch.plays, shown, mine[:, None]], axis=1)
    unseen = batch.stock - look(triples.COUNTS, known).sum(axis=1)

    cards, top = look(triples.UNPACKED, mine), look(lookups.TOP, batch.standing)[:, None]
    marks = xp.concat([cards, top], axis=1)
    up_to = xp.concat([unseen[:, :1] * 0, unseen], axis=1).cumsum(axis=1)
    marks_beat = pick(up_to, xp.concat([marks, xp.maximum(marks - 1, 0)], axis=1)) / up_to[:, -1:]

    places = xp.stack([xp.zeros_like(seat), batch.leader, batch.turn, batch.actor], axis=1)
    score = pick(batch.score, xp.stack([side, 1 - side], axis=1))
    stakes = xp.stack([batch.stake(up) for up in range(3)], axis=1)
    return {
        "held": look(HELD, mine),
        "shown": look(_ROUGH, shown),
        "plays": look(_PLAYS, pick(batch.plays, order)),
        "said": look(_SAID, pick(batch.said, order)),
        "unseen": unseen / 4,
        "unseen beaten": marks_beat,
        "beats top": cards > top,
        "ties top": (cards == top) & (top > 0),
        "top": look(_TOP, batch.standing),
        "taker": look(_TAKER, batch.standing, side),
        "results": look(_RESULTS, batch.results, side),
        "betting": look(_BETTING, batch.betting, side),
        "folds": look(_FOLDS, batch.folded),
        "places": look(_PLACE, (places - seat[:, None]) % seats[:, None]),
        "plays last": (batch.turn + 1) % seats == batch.leader,
        "points": look(_POINTS, score),
        "stakes that win": score[:, :, None] + stakes[:, None, :] >= GOAL,
    }
