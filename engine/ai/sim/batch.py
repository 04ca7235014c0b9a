"""The batch simulator: many hands at once, one to a row, under NumPy or JAX."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

import numpy as np

from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, look, namespace, pick
from engine.ai.sim.lookups import MOST_SEATS, NOBODY, UNDECIDED
from engine.betting import TOP_STEP
from engine.cards import COVERED, ZAP
from engine.deal import CARDS_EACH
from engine.rules import GOAL

# Actions: 0 to 2 play a held card, strongest first, and 3 to 5 cover it.
COVER: Final = 3
RAISE: Final = 6
ACCEPT: Final = 7
FOLD: Final = 8
ACTIONS: Final = 9

FACE_DOWN: Final = ZAP + 1
CALLED, ACCEPTED, FOLDED, RAISED = 1, 2, 4, 8
NOISE: Final = 1 << 26
NOISE_COLUMNS: Final = 1 + lookups.STOCK.shape[-1]

_SAID: Final = np.array([[0] * RAISE + [call, ACCEPTED, FOLDED] for call in (CALLED, RAISED)])


class Batch(NamedTuple):
    """Seat 0 is the mão. Cards are strengths, and states are numbered as in `lookups`.

    `held`, `plays` and `said` have a packed triple for each seat, and `signals[row, seat,
    sender]` the card signals that a seat has sent or seen. Only `held` and `signals` are secret.
    `stock` counts each strength in the deck. `actor` acts next; `turn` plays the next card.
    """

    rules: Array
    score: Array
    stock: Array
    iron: Array
    held: Array
    signals: Array
    plays: Array
    said: Array
    results: Array
    standing: Array
    leader: Array
    turn: Array
    actor: Array
    betting: Array
    folded: Array
    winner: Array

    @property
    def side(self) -> Array:
        return self.actor & 1

    @property
    def seats(self) -> Array:
        return look(lookups.SEATS, self.rules)

    @property
    def trick(self) -> Array:
        return look(lookups.TRICK, self.results)

    @property
    def pending(self) -> Array:
        return look(lookups.PENDING, self.betting)

    @property
    def blind(self) -> Array:
        return look(lookups.BLIND, self.rules, self.iron)

    @property
    def call_gains_nothing(self) -> Array:
        own = pick(self.score, self.side)
        return look(lookups.CALL_GAINS_NOTHING, self.option("ladder"), self.betting, own)

    @property
    def fold_loses_match(self) -> Array:
        theirs = pick(self.score, 1 - self.side)
        return look(lookups.FOLD_LOSES_MATCH, self.option("ladder"), self.betting, theirs)

    @property
    def cards(self) -> Array:
        """The actor's, padded with zeros."""
        return look(triples.UNPACKED, pick(self.held, self.actor))

    @property
    def over(self) -> Array:
        return self.winner != UNDECIDED

    @property
    def score_after(self) -> Array:
        xp = namespace(self.score)
        won = self.winner[:, None] == xp.arange(2)
        return xp.minimum(self.score + won * self.stake()[:, None], GOAL)

    def option(self, name: str) -> Array:
        """The index of that rule's value, in `rules.OPTIONS`."""
        return look(lookups.OPTION[name], self.rules)

    def stake(self, steps_up: Array = 0) -> Array:
        step = look(lookups.STEP, self.betting) + steps_up
        return look(lookups.LADDER, self.rules, namespace(step).minimum(step, TOP_STEP))

    def rows(self, which: Array) -> Batch:
        return Batch(*(field[which] for field in self))


def joined(batches: Sequence[Batch]) -> Batch:
    return Batch(*map(np.concatenate, zip(*batches, strict=True)))


def shuffled(cards: Array, noise: Array) -> Array:
    """Each row in the order of `noise`, whole numbers under `NOISE`, with its zeros last."""
    xp = namespace(noise)
    return xp.sort(xp.where(cards > 0, noise, NOISE) << triples.BITS | cards) & FACE_DOWN


def deal(rules: Array, score: Array, noise: Array) -> Batch:
    """Fresh hands. `noise` has a column for the vira, then one for each card of the full deck."""
    xp = namespace(noise)
    variant, deck = (look(lookups.OPTION[name], rules) for name in ("variant", "deck"))
    which = variant, deck, noise[:, 0] % lookups.VIRAS
    cards = shuffled(look(lookups.STOCK, *which), noise[:, 1:])[:, : MOST_SEATS * CARDS_EACH]
    held = triples.pack(cards.reshape(-1, MOST_SEATS, CARDS_EACH))
    seated = xp.arange(MOST_SEATS) < look(lookups.SEATS, rules)[:, None]
    return start(rules, score, look(_STOCK_COUNTS, *which), held * seated)


def counted(cards: Array) -> Array:
    return (cards[..., None] == np.arange(1, ZAP + 1)).sum(axis=-2).astype(np.float32)


_STOCK_COUNTS: Final = counted(lookups.STOCK)


def start(rules: Array, score: Array, stock: Array, held: Array) -> Batch:
    """Cards are sorted, except in a blind hand, where each seat turns over its first."""
    xp = namespace(rules)
    away = [look(lookups.ONE_HAND_AWAY, rules, score[:, side]) for side in lookups.SIDES]
    iron, betting = (away[0] & away[1]).astype(rules.dtype), look(lookups.OPENING, *away)
    held = xp.where(look(lookups.BLIND, rules, iron)[:, None], held, look(triples.SORTED, held))
    zero, empty = xp.zeros_like(betting), xp.zeros_like(held)
    actor = look(lookups.ASKED, betting) % NOBODY
    signals = xp.zeros((len(rules), MOST_SEATS, MOST_SEATS), dtype=xp.uint8)
    return Batch(
        *(rules, score, stock, iron, held, signals, empty, empty),
        *(zero, zero, zero, zero, actor, betting, zero, zero + UNDECIDED),
    )


def legal(batch: Batch) -> Array:
    """An actor that is neither on turn nor asked can only call, as some tables allow."""
    xp, cards = namespace(batch.rules), batch.cards
    pending, sighted = batch.pending[:, None], ~batch.blind[:, None]
    highest = look(lookups.MUST_PLAY_HIGHEST, batch.option("after_tie"), batch.results)[:, None]
    choice = xp.where(sighted, ~highest | (cards == cards[:, :1]), xp.arange(CARDS_EACH) == 0)
    plays = (cards > 0) & choice & ~pending & (batch.actor == batch.turn)[:, None]
    covering = look(lookups.COVERING, batch.rules) & (batch.trick > 0)
    covers = plays & sighted & ~highest & covering[:, None]
    calls = look(lookups.MAY_CALL, batch.betting, batch.side)[:, None]
    return xp.concat([plays, covers, calls, pending, pending], axis=1)


def step(batch: Batch, action: Array) -> Batch:
    """After each actor's legal action. Rows that are over must be dropped or dealt again."""
    xp = namespace(action)
    rules, actor, side, seats = batch.rules, batch.actor, batch.side, batch.seats
    acting, shift = xp.arange(MOST_SEATS) == actor[:, None], triples.BITS * batch.trick
    put, slot, covers = action < RAISE, action % CARDS_EACH, action >= COVER

    mine = pick(batch.held, actor)
    card = look(triples.UNPACKED, mine, slot)
    left = look(triples.WITHOUT, mine, slot)
    held = xp.where(acting & put[:, None], left[:, None], batch.held)
    plays = batch.plays | acting * (put * xp.where(covers, FACE_DOWN, card) << shift)[:, None]
    said = batch.said | acting * (look(_SAID, 1 * batch.pending, action) << shift)[:, None]

    standing = look(lookups.AFTER_CARD, batch.standing, actor, xp.where(covers, COVERED, card))
    turn = (batch.turn + put) % seats
    ends = put & (turn == batch.leader)
    taker, tie_lead = look(lookups.TAKER, standing), batch.option("tie_lead")
    results = xp.where(ends, look(lookups.AFTER_TRICK, batch.results, taker), batch.results)
    leader = xp.where(
        ends, look(lookups.NEXT_LEADER, standing, batch.leader, tie_lead), batch.leader
    )
    turn, standing = xp.where(ends, leader, turn), standing * ~ends
    winner = look(lookups.WINNER, results)
    winner = xp.where(winner == NOBODY, look(lookups.ALL_TIED_WINNER, rules, batch.iron), winner)

    calls, folds = action == RAISE, action == FOLD
    betting = xp.where(action == ACCEPT, look(lookups.ACCEPT, batch.betting), batch.betting)
    betting = xp.where(calls, look(lookups.CALL, batch.betting, side), betting)
    folded = folds * (batch.folded | 1 << actor)
    partner = look(lookups.NEXT_TO_ANSWER, batch.option("seats"), actor, folded)
    winner = xp.where(folds & (partner < 0), 1 - side, winner)
    actor = xp.where(calls, (actor + 1) % seats, xp.where(folds & (partner >= 0), partner, turn))
    return Batch(
        *(rules, batch.score, batch.stock, batch.iron, held, batch.signals, plays, said),
        *(results, standing, leader, turn, actor, betting, folded, winner),
    )


def branched(batch: Batch, actions: Sequence[int]) -> Batch:
    """Every row after the first action, then every row after the second, and so on."""
    count = len(batch.rules)
    return step(batch.rows(np.tile(np.arange(count), len(actions))), np.repeat(actions, count))


def play_out(batch: Batch, choose: Callable[[Batch, Array], Array]) -> tuple[Array, Array]:
    """Each row's winner and final score. `choose` gets the rows in play, and their numbers."""
    numbers = np.arange(len(batch.rules))
    winner, score = np.empty_like(batch.winner), np.empty_like(batch.score)
    while True:
        if (over := batch.over).any():
            winner[numbers[over]] = batch.winner[over]
            score[numbers[over]] = batch.score_after[over]
            if over.all():
                return winner, score
            going = np.flatnonzero(~over)
            batch, numbers = batch.rows(going), numbers[going]
        batch = step(batch, choose(batch, numbers))
