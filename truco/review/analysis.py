"""One hand, judged for one seat by what that seat could see at each moment."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from msgspec import Struct

from engine.actions import ACCEPT, CONCEDE, FOLD, RAISE, Move
from engine.hand import Hand, act, start
from engine.rules import Seat, side_of
from engine.view import SeatView, view
from truco.review.advice import SMALLEST_COST, Advice, Choice

COSTLIEST: Final = 3


class Decision(Struct, frozen=True):
    """`step` is the number of actions that came before it."""

    step: int
    advice: Advice
    played: Choice


class HandReview(Struct, frozen=True):
    """Chances of winning the match: `before` the deal, then after it and after each action."""

    before: float
    chances: tuple[float, ...]
    decisions: tuple[Decision, ...]

    @property
    def swing(self) -> float:
        return self.chances[-1] - self.before

    @property
    def cost(self) -> float:
        return sum(decision.played.cost for decision in self.decisions)

    @property
    def luck(self) -> float:
        """All that was out of the seat's hands: the cards, and what the others did."""
        return self.swing + self.cost


def states(hand: Hand) -> list[Hand]:
    """The hand as dealt, and after each of its actions."""
    return list(
        accumulate(hand.history, lambda now, move: act(now, *move), initial=start(hand.deal))
    )


def review_hand(hand: Hand, seat: Seat) -> HandReview:
    """A full hand and its redacted record get the same review, every time."""
    # As in `advise`, NumPy stays out of the server.
    from engine.ai.master.evaluation import between_hands, chance
    from truco.review.choices import weigh

    views = [view(state, seat) for state in states(hand)]
    chances = [chance(each) for each in views]
    decisions = []
    for step, (actor, action) in enumerate(hand.history):
        seen = views[step]
        if actor != seat or (len(seen.legal) == 1 and action != CONCEDE):
            continue
        advice = weigh(seen, last_word=not _is_overruled(seen, hand.history[step:]))
        if action == CONCEDE:
            played = _conceding(advice, chances[step + 1])
        else:
            played = advice.choices[seen.legal.index(action)]
        decisions.append(Decision(step, advice, played))
        chances[step] = advice.best.chance
        if not views[step + 1].outcome:
            chances[step + 1] = played.chance
    deal = hand.deal
    before = between_hands(deal.rules, deal.score, deal.dealer, side_of(seat))
    return HandReview(before, tuple(chances), tuple(decisions))


def costliest(reviews: Sequence[HandReview]) -> list[tuple[int, Decision]]:
    """The decisions that cost most, each with its hand's index."""
    costly = [
        (index, decision)
        for index, review in enumerate(reviews)
        for decision in review.decisions
        if decision.played.cost
    ]
    return sorted(costly, key=lambda each: -each[1].played.cost)[:COSTLIEST]


def _conceding(advice: Advice, chance: float) -> Choice:
    least_sound = min(choice.chance for choice in advice.choices if not choice.cost)
    is_sound = chance > least_sound - SMALLEST_COST
    return Choice(CONCEDE, chance, 0.0 if is_sound else advice.best.chance - chance)


def _is_overruled(seen: SeatView, moves: Sequence[Move]) -> bool:
    """Whether these moves open with a fold that only passed the question to a partner."""
    answers = (action for _, action in moves if action != FOLD)
    return seen.betting.pending and moves[0][1] == FOLD and next(answers, None) in (ACCEPT, RAISE)
