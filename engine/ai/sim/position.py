"""A seat's view as a batch, and deals that fit it."""

from functools import lru_cache
from random import Random
from typing import Final

import numpy as np

from engine.actions import Action, Kind
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import (
    ACCEPT,
    COVER,
    FOLD,
    NOISE,
    RAISE,
    Batch,
    counted,
    shuffled,
    start,
    step,
)
from engine.cards import COVERED, Card, strengths
from engine.deal import CARDS_EACH
from engine.rules import Rules, Score, Seat
from engine.view import SeatView

_NUMBERS: Final = {Kind.COVER: COVER, Kind.RAISE: RAISE, Kind.ACCEPT: ACCEPT, Kind.FOLD: FOLD}


def generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))


@lru_cache(maxsize=512)
def _public(
    rules: Rules, score: Score, vira: Card | None, past: tuple[tuple[int, int, int], ...]
) -> Batch:
    """The row after these moves. Its `held` means nothing."""
    held = np.zeros((1, lookups.MOST_SEATS), dtype=int)
    if not past:
        stock = counted(np.array([lookups.stock(rules, vira)]))
        return start(np.array([lookups.RULES_NUMBER[rules]]), np.array([score]), stock, held)
    place, number, shown = past[-1]
    before = _public(rules, score, vira, past[:-1])
    return step(before._replace(actor=np.array([place]), held=held + shown), np.array([number]))


class Position:
    """A hand in progress, in the batch's seat numbers, where this seat is `place`.

    `now` is one row that holds only the cards that the seat knows, with the seat as actor if
    it may act. `moves` has, for each past action, the public row before it, its seat, its number
    (0 for any open card) and the strength that it showed.
    """

    def __init__(self, view: SeatView) -> None:
        if view.seat is None or view.outcome:
            raise ValueError("only a seat in an unfinished hand has a position")
        self.view, self.place = view, self._place(view, view.seat)
        self.side = self.place % 2
        self._strength = strengths(view.rules, view.vira)
        score = view.score[::-1] if view.leader % 2 else view.score
        batch, past = _public(view.rules, score, view.vira, ()), []
        self.moves: list[tuple[Batch, int, int, int]] = []
        cards = (play.card for trick in view.tricks for play in trick.plays)
        for seat, action in view.history:
            number = _NUMBERS.get(action.kind, 0)
            card = next(cards) if number < RAISE else None
            shown = self._strength[card] if card and number < COVER else COVERED
            past.append((self._place(view, seat), number, shown))
            self.moves.append((batch, *past[-1]))
            batch = _public(view.rules, score, view.vira, tuple(past))

        held = np.zeros_like(batch.held)
        for seat, known in ((view.seat, view.hand), *view.shown):
            played = [play.card for play in view.plays_of(seat)]
            left = sorted((self._strength[c] for c in known if c not in played), reverse=True)
            for slot, strength in enumerate(left[: view.cards_left(seat)]):
                held[0, self._place(view, seat)] |= strength << triples.BITS * slot
        actor = np.array([self.place]) if view.legal else batch.actor
        self.now = batch._replace(held=held, actor=actor)

    @staticmethod
    def _place(view: SeatView, seat: Seat) -> int:
        return (seat - view.leader) % view.rules.seats

    def number(self, action: Action) -> int:
        """The batch's number for one of the seat's legal actions."""
        number = _NUMBERS.get(action.kind, 0)
        if action.card is None:
            return number
        strength = self._strength[action.card]
        return number + sum(self._strength[card] > strength for card in self.view.hand)

    def unplayed(self, count: int, rng: np.random.Generator) -> Array:
        """In each of `count` even-handed deals, every seat's cards that were never turned up."""
        view, unseen = self.view, lookups.stock(self.view.rules, self.view.vira)
        known = dict(((view.seat, view.dealt), *view.shown))
        cards = np.zeros((count, lookups.MOST_SEATS, CARDS_EACH), dtype=int)
        gaps = np.zeros(cards.shape[1:], dtype=bool)
        for seat in range(view.rules.seats):
            opened = [play.card for play in view.plays_of(seat) if play.card and not play.covered]
            kept = [self._strength[card] for card in known.get(seat, ()) if card not in opened]
            for strength in *kept, *map(self._strength.__getitem__, opened):
                unseen.remove(strength)
            cards[:, self._place(view, seat), : len(kept)] = kept
            gaps[self._place(view, seat), len(kept) : CARDS_EACH - len(opened)] = True
        noise = rng.integers(NOISE, size=(count, len(unseen)), dtype=np.int32)
        cards[:, gaps] = shuffled(np.array(unseen, dtype=np.int32), noise)[:, : gaps.sum()]
        return triples.SORTED[triples.pack(cards)]

    def holding(self, unplayed: Array) -> Batch:
        """The present hand in each deal. Other seats are taken to have covered their weakest."""
        left = [0] * lookups.MOST_SEATS
        for seat in range(self.view.rules.seats):
            left[self._place(self.view, seat)] = self.view.cards_left(seat)
        held = triples.first(unplayed, np.array(left))
        held[:, self.place] = self.now.held[0, self.place]
        return self.now.rows(np.zeros(len(held), dtype=int))._replace(held=held)
