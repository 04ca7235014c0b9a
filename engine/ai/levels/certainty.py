"""What a seat can be sure of, wherever the cards that it hasn't seen may lie.

Signals may be lies, so nothing here reads them.
"""

from functools import cache, lru_cache

from msgspec import Struct

from engine.cards import COVERED, ZAP, strengths
from engine.deal import CARDS_EACH
from engine.outcome import hand_winner
from engine.rules import Rules, Seat, Side, side_of
from engine.trick import Standing, after_card, must_play_highest, next_leader
from engine.view import SeatView

Strengths = tuple[int, ...]
Results = tuple[Side | None, ...]

_hand_winner = cache(hand_winner)


class Goal(Struct, frozen=True, cache_hash=True):
    """What `side` must force. `tie_is_enough` is about all three tricks tying."""

    side: Side
    tie_is_enough: bool
    rules: Rules


class Knowledge:
    """What one seat knows of the cards, as strengths in ascending order.

    `alone` has, by seat, only its own cards; `helped` adds those that its partners showed.
    `unseen` is what any other seat may hold. `to_play` lists the seats still due in this trick.
    """

    def __init__(self, view: SeatView, seat: Seat) -> None:
        self.view, self.seat, self.side = view, seat, side_of(seat)
        self.strength = strength = strengths(view.rules, view.vira)
        self.trick = view.tricks[-1]
        self.results = tuple([trick.standing.side for trick in view.tricks[:-1]])
        played = [play.card for trick in view.tricks for play in trick.plays]
        seen = {view.vira, *view.hand, *played}
        held: list[Strengths] = [()] * view.rules.seats
        held[seat] = tuple(sorted([strength[card] for card in view.hand]))
        self.alone = tuple(held)
        for partner, cards in view.shown:
            seen.update(cards)
            # Whatever a partner covered is taken to have been its best.
            left = sorted([strength[card] for card in cards if card not in played])
            held[partner] = tuple(left[: view.cards_left(partner)])
        self.helped = tuple(held)
        # Once every seat has had to play its highest card, nobody holds a higher one.
        is_capped = view.must_play_highest and len(self.results) == CARDS_EACH - 1
        cap = view.tricks[1].standing.top if is_capped else ZAP
        unseen = [each for card, each in strength.items() if card not in seen and each <= cap]
        self.unseen = tuple(sorted(unseen)) or (COVERED,)
        waiting = range(len(self.trick.plays), view.rules.seats)
        self.to_play = [(self.trick.leader + place) % view.rules.seats for place in waiting]

    def wins_with(self, spent: int, shown: int, helped: bool) -> bool:
        """Whether the hand is won for certain after this seat spends one of its cards."""
        view, trick = self.view, self.trick
        goal = Goal(self.side, view.all_tied_winner == self.side, view.rules)
        held = _spend(self.helped if helped else self.alone, self.seat, spent)
        standing = after_card(trick.standing, self.seat, shown)
        down = len(trick.plays) + 1
        return _forces(goal, self.results, trick.leader, down, standing, held, self.unseen)

    def cannot_lose(self) -> bool:
        view, trick = self.view, self.trick
        goal = Goal(self.side, view.all_tied_winner != 1 - self.side, view.rules)
        down, held = len(trick.plays), self.helped
        return _forces(goal, self.results, trick.leader, down, trick.standing, held, self.unseen)

    def loses_with(self, shown: int) -> bool:
        """Whether this strength gives the hand away in this trick, with no partner to come."""
        if len(self.to_play) > 2:
            return False
        standing = after_card(self.trick.standing, self.seat, shown)
        is_open_to_any_card = standing.top == COVERED and len(self.to_play) == 2
        return self.ends_in_loss(1 - self.side if is_open_to_any_card else standing.side)

    def ends_safely_with(self, shown: int) -> bool:
        """Whether this strength makes sure that the hand ends with this trick, and is not lost."""
        worst = after_card(self.trick.standing, self.seat, shown)
        if len(self.to_play) > 1:
            worst = after_card(worst, self.to_play[1], self.unseen[-1])
        return bool(_hand_winner((*self.results, worst.side))) and not self.ends_in_loss(worst.side)

    def is_lost(self) -> bool:
        """Whether this trick loses the hand, however well its side's last cards turn out."""
        standing, shown = self.trick.standing, dict(self.view.shown)
        for seat in self.to_play:
            if seat == self.seat:
                standing = after_card(standing, seat, self.alone[seat][-1])
            elif seat in shown:
                played = [play.card for play in self.view.plays_of(seat)]
                best = max(self.strength[card] for card in shown[seat] if card not in played)
                standing = after_card(standing, seat, best)
            elif side_of(seat) == self.side:
                standing = after_card(standing, seat, self.unseen[-1])
        return self.ends_in_loss(standing.side)

    def is_plainly_lost(self) -> bool:
        """Whether the whole table can see that it is lost, so that no bluff is left."""
        standing = self.trick.standing
        if standing.side != 1 - self.side or not self.ends_in_loss(standing.side):
            return False
        if all(side_of(seat) != self.side for seat in self.to_play):
            return True
        own = [self.strength[card] for card in self.view.hand]
        own += [
            self.strength[p.card] for p in self.view.plays_of(self.seat) if p.covered and p.card
        ]
        return standing.top > max([self.unseen[-1], *own])

    def taker_after(self, shown: int) -> Side | None:
        """The side that is taking the trick once this seat has shown this strength."""
        return after_card(self.trick.standing, self.seat, shown).side

    def helps(self, shown: int) -> bool:
        """Whether this strength leaves the side better placed in the trick than no card would."""
        standing = self.trick.standing
        if standing.side == self.side:
            threats = self.unseen if len(self.to_play) > 1 else ()
            return shown > standing.top and any(standing.top <= each <= shown for each in threats)
        if shown == standing.top:
            return standing.side is not None and not self.ends_in_loss(None)
        return shown > standing.top

    def ends_in_loss(self, result: Side | None) -> bool:
        """Whether the hand is lost if this side takes the trick in play, or if it ties (None)."""
        decided = _hand_winner((*self.results, result))
        if decided is None:
            return False
        return (self.view.all_tied_winner if decided[0] is None else decided[0]) == 1 - self.side


@lru_cache(maxsize=16_384)
def _forces(
    goal: Goal,
    results: Results,
    leader: Seat,
    down: int,
    standing: Standing,
    held: tuple[Strengths, ...],
    unseen: Strengths,
) -> bool:
    """Whether the known cards reach the goal, once `down` cards of this trick are played.

    The other side picks its cards from `unseen` as it goes. Unknown partners add nothing.
    """
    if down == len(held):
        results = (*results, standing.side)
        if decided := _hand_winner(results):
            return goal.tie_is_enough if decided[0] is None else decided[0] == goal.side
        leader = next_leader(standing, leader, goal.rules.tie_lead)
        return _forces(goal, results, leader, 0, Standing(), held, unseen)
    if not down and _has_enough_unbeatable(goal.side, results, held, unseen[-1]):
        return True
    seat = (leader + down) % len(held)

    def after(strength: int, held: tuple[Strengths, ...], unseen: Strengths) -> bool:
        now = after_card(standing, seat, strength)
        return _forces(goal, results, leader, down + 1, now, held, unseen)

    if side_of(seat) == goal.side:
        if not held[seat]:
            return after(COVERED, held, unseen)
        free = held[seat][-1:] if must_play_highest(goal.rules.after_tie, results) else held[seat]
        return any(after(each, _spend(held, seat, each), unseen) for each in free[::-1])
    marks = {standing.top}.union(*held)
    if len(unseen) > 1 and unseen[-2] > max(marks):
        return False
    # Among cards that compare alike with all of ours, the weakest is their best choice.
    ties = {mark for mark in marks if mark >= standing.top}
    beats = {next((each for each in unseen if each > mark), COVERED) for mark in ties}
    for each in sorted((ties | beats).intersection(unseen), reverse=True):
        # Only their best few can run out in time to matter; keeping the rest shares the cache.
        left = _without(unseen, each) if each in unseen[-CARDS_EACH:] else unseen
        if not after(each, held, left):
            return False
    return after(COVERED, held, unseen)


def _has_enough_unbeatable(
    side: Side, results: Results, held: tuple[Strengths, ...], best_unseen: int
) -> bool:
    for _ in [each for cards in held for each in cards if each > best_unseen]:
        results = (*results, side)
        if _hand_winner(results):
            return True
    return False


def _spend(held: tuple[Strengths, ...], seat: Seat, strength: int) -> tuple[Strengths, ...]:
    return (*held[:seat], _without(held[seat], strength), *held[seat + 1 :])


def _without(cards: Strengths, strength: int) -> Strengths:
    place = cards.index(strength)
    return cards[:place] + cards[place + 1 :]
