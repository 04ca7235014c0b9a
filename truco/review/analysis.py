"""One hand, judged for one seat by what that seat could see at each moment."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from engine.actions import ACCEPT, CONCEDE, FOLD, RAISE, Move
from engine.hand import Hand, act, start
from engine.rules import Seat, side_of
from engine.view import SeatView, view
from truco.review.advice import Advice, Choice

# Only a worker process uses these, so the server never loads NumPy.
lazy from engine.ai.master.evaluation import between_hands, chance
lazy from truco.review.choices import conceding, weigh

COSTLIEST: Final = 3


class JudgedMove(Struct, frozen=True):
    """One of the seat's decisions. `step` is the number of actions that came before it."""

    step: int
    advice: Advice
    played: Choice


class HandReview(Struct, frozen=True):
    """Chances of winning the match: `before` the deal, then after it and after each action."""

    before: float
    chances: tuple[float, ...]
    decisions: tuple[JudgedMove, ...]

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


def steps(hand: Hand) -> list[Hand]:
    """The hand as dealt and after each of its actions, with the signals sent before the next."""
    found = [start(hand.deal)]
    for move in hand.history:
        found.append(act(found[-1], *move))
    return [
        replace(each, signals=tuple(sent for sent in hand.signals if sent.after <= done))
        for done, each in enumerate(found)
    ]


def review_hand(hand: Hand, seat: Seat) -> HandReview:
    """A full hand and its redacted record get the same review, every time."""
    views = [view(state, seat) for state in steps(hand)]
    decisions, known = _judge_moves(views), {}
    for decision in decisions:
        known[decision.step] = decision.advice.best.chance
        if not views[decision.step + 1].outcome:
            known[decision.step + 1] = decision.played.chance
    chances = [known[step] if step in known else chance(each) for step, each in enumerate(views)]
    deal = hand.deal
    before = between_hands(deal.rules, deal.score, deal.dealer, side_of(seat))
    return HandReview(before, tuple(chances), decisions)


def _judge_moves(views: Sequence[SeatView]) -> tuple[JudgedMove, ...]:
    """From one seat's view of each step, every move in which it had a choice."""
    history, judged = views[-1].history, []
    for step, (seen, (actor, action)) in enumerate(zip(views, history, strict=False)):
        is_forced = seen.legal == (action,) and actor in seen.waiting_on
        if actor != seen.seat or is_forced:
            continue
        advice = weigh(seen, last_word=not _is_overruled(seen, history[step:]))
        if action == CONCEDE:
            played = conceding(seen, advice)
        else:
            played = advice.choices[seen.legal.index(action)]
        judged.append(JudgedMove(step, advice, played))
    return tuple(judged)


def costliest(reviews: Sequence[HandReview]) -> list[tuple[int, JudgedMove]]:
    """The decisions that cost most, each with its hand's index."""
    costly = [
        (index, decision)
        for index, review in enumerate(reviews)
        for decision in review.decisions
        if decision.played.cost
    ]
    return sorted(costly, key=lambda each: -each[1].played.cost)[:COSTLIEST]


def _is_overruled(seen: SeatView, moves: Sequence[Move]) -> bool:
    """Whether these moves open with a fold that only passed the question to a partner."""
    answers = (action for _, action in moves if action != FOLD)
    return seen.betting.pending and moves[0][1] == FOLD and next(answers, None) in (ACCEPT, RAISE)
