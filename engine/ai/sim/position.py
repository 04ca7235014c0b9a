"""A seat's view as a batch, and deals that fit it."""

from functools import lru_cache
from random import Random
from typing import Final

import numpy as np

from engine.actions import Action, Kind
from engine.ai.sim import holdings, lookups, signals, triples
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
from engine.cards import COVERED, ZAP, Card, strengths
from engine.deal import CARDS_EACH
from engine.rules import Rules, Score, Seat, seats_of, side_of
from engine.view import SeatView

_NUMBERS: Final = {Kind.COVER: COVER, Kind.RAISE: RAISE, Kind.ACCEPT: ACCEPT, Kind.FOLD: FOLD}


def generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))


def action_number(view: SeatView, action: Action) -> int:
    """The batch's number for a legal action: of equal cards, the first played, the last covered."""
    number = _NUMBERS.get(action.kind, 0)
    if action.card is None:
        return number
    strength = strengths(view.rules, view.vira)
    if number == COVER:
        return number + sum(strength[card] >= strength[action.card] for card in view.hand) - 1
    return number + sum(strength[card] > strength[action.card] for card in view.hand)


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

    `now` is one row that holds only the cards and signals that the seat knows, with the seat as
    actor if the hand waits for it. `moves` has, for each past action, the row before it, which
    holds no cards, its seat, its number (0 for any open card) and the strength that it showed.
    In that row, a seat that called out of turn is on turn, so that a policy can weigh its call.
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
            before = self._with_signals(batch, len(self.moves))
            if number == RAISE and not batch.pending[0]:
                before = before._replace(turn=np.array([self._place(view, seat)]))
            self.moves.append((before, *past[-1]))
            batch = _public(view.rules, score, view.vira, tuple(past))

        held = np.zeros_like(batch.held)
        for seat, known in ((view.seat, view.hand), *view.shown):
            played = [play.card for play in view.plays_of(seat)]
            left = sorted((self._strength[c] for c in known if c not in played), reverse=True)
            for slot, strength in enumerate(left[: view.cards_left(seat)]):
                held[0, self._place(view, seat)] |= strength << triples.BITS * slot
        actor = np.array([self.place]) if view.seat in view.waiting_on else batch.actor
        self.now = self._with_signals(batch, len(self.moves))._replace(held=held, actor=actor)

    def _with_signals(self, batch: Batch, actions: int) -> Batch:
        """As of so many actions. The side shares its own signals, but not those that it caught."""
        view = self.view
        if not view.signals:
            return batch
        seen = np.zeros_like(batch.signals)
        for sent in view.signals:
            if sent.after <= actions:
                sender = self._place(view, sent.seat)
                side = list(seats_of(view.rules, self.side))
                viewers = side if sender in side else [self.place]
                seen[0, viewers, sender] |= signals.packed([sent.signal])
        return batch._replace(signals=seen)

    @staticmethod
    def _place(view: SeatView, seat: Seat) -> int:
        return (seat - view.leader) % view.rules.seats

    def number(self, action: Action) -> int:
        """The batch's number for one of the seat's legal actions."""
        return action_number(self.view, action)

    def unplayed(self, count: int, rng: np.random.Generator) -> Array:
        """In each of `count` deals, every seat's cards that were never turned up.

        The deals fit the signals that the seat saw, but for a few in which those were false, and
        what the rules make of the cards played. Beyond that they are even-handed.
        """
        view, unseen = self.view, lookups.stock(self.view.rules, self.view.vira)
        known = dict(((view.seat, view.dealt), *view.shown))
        cards = np.zeros((count, lookups.MOST_SEATS, CARDS_EACH), dtype=int)
        gaps = np.zeros(cards.shape[1:], dtype=bool)
        hinted: list[tuple[int, holdings.Theories]] = []
        # Partners come first, since most is known of their cards.
        for seat in sorted(range(view.rules.seats), key=lambda seat: not self._is_ours(seat)):
            opened = [play.card for play in view.plays_of(seat) if play.card and not play.covered]
            played = [self._strength[card] for card in opened]
            kept = [self._strength[card] for card in known.get(seat, ()) if card not in opened]
            for strength in *kept, *played:
                unseen.remove(strength)
            place = self._place(view, seat)
            cards[:, place, : len(kept)] = kept
            gaps[place, len(kept) : CARDS_EACH - len(opened)] = True
            said = int(self.now.signals[0, self.place, place])
            strongest = played[1] if view.must_play_highest and len(played) > 1 else ZAP
            if (said or strongest < ZAP) and gaps[place].any():
                hinted.append(
                    (place, holdings.theories(played, said, self._is_ours(seat), strongest))
                )
        deck = np.array(unseen, dtype=np.int32)
        for place, theories in hinted:
            size = int(gaps[place].sum())
            cards[:, place, :size], deck = holdings.drawn(deck, count, size, theories, rng)
            gaps[place] = False
        noise = rng.integers(NOISE, size=(count, len(unseen)), dtype=np.int32)
        cards[:, gaps] = shuffled(deck, noise)[:, : gaps.sum()]
        return triples.SORTED[triples.pack(cards)]

    def _is_ours(self, seat: Seat) -> bool:
        return side_of(self._place(self.view, seat)) == self.side

    def holding(self, unplayed: Array) -> Batch:
        """The present hand in each deal. Other seats are taken to have covered their weakest."""
        left = [0] * lookups.MOST_SEATS
        for seat in range(self.view.rules.seats):
            left[self._place(self.view, seat)] = self.view.cards_left(seat)
        held = triples.first(unplayed, np.array(left))
        held[:, self.place] = self.now.held[0, self.place]
        return self.now.rows(np.zeros(len(held), dtype=int))._replace(held=held)
