"""Everything that is fixed before a hand's first action."""

from random import Random
from typing import Final

from msgspec import Struct

from engine.cards import Card, deck
from engine.rules import Rules, Score, Seat, Side, is_one_hand_away, side_of

CARDS_EACH: Final = 3
# Always 16 digits, and exact as a JavaScript number.
LUCKS: Final = range(10**15, 2**53)


class Situation(Struct, frozen=True):
    """The public part of a deal."""

    rules: Rules
    dealer: Seat
    score: Score
    vira: Card | None

    @property
    def leader(self) -> Seat:
        return (self.dealer + 1) % self.rules.seats

    @property
    def one_hand_away(self) -> tuple[bool, bool]:
        rules, score = self.rules, self.score
        return is_one_hand_away(rules, score[0]), is_one_hand_away(rules, score[1])

    @property
    def eleven(self) -> Side | None:
        """The side that has the hand of eleven (or of ten), if this is one."""
        first, second = self.one_hand_away
        return None if first == second else int(second)

    @property
    def iron(self) -> bool:
        return is_one_hand_away(self.rules, min(self.score))

    @property
    def blind(self) -> bool:
        return self.rules.iron == "blind" and self.iron

    @property
    def all_tied_winner(self) -> Side | None:
        if self.rules.all_tied == "nobody" or self.iron:
            return None
        return side_of(self.dealer if self.rules.all_tied == "dealer" else self.leader)


class Deal(Situation, frozen=True):
    """`cards` holds each seat's three. In a redacted record some are `UNKNOWN`.

    Where signals are risky, `luck` decides which are caught. It is as secret as the cards.
    """

    cards: tuple[tuple[Card, ...], ...]
    luck: int = 0

    def __repr__(self) -> str:
        return f"<Deal by seat {self.dealer} at {self.score}>"


def shuffled(rules: Rules, dealer: Seat, score: Score, rng: Random) -> Deal:
    vira, *drawn = rng.sample(deck(rules), 1 + CARDS_EACH * rules.seats)
    cards = tuple(tuple(drawn[seat :: rules.seats]) for seat in range(rules.seats))
    luck = rng.choice(LUCKS) if rules.has_signals and rules.signals == "risky" else 0
    return Deal(rules, dealer, score, vira if rules.variant == "paulista" else None, cards, luck)
