"""One reviewed hand: the step-through, and a costly decision to try again."""

from itertools import groupby, pairwise
from typing import Final

from django.template.loader import render_to_string
from django.utils.translation import pgettext, pgettext_lazy
from msgspec import Struct

from engine.actions import Kind
from engine.hand import Hand
from engine.rules import Score, Seat, side_of
from engine.view import view
from truco.review.advice import Advice, Choice
from truco.review.analysis import HandReview, JudgedMove, steps
from truco.review.board import board
from truco.review.matches import Opened
from truco.review.signals import signal_notes
from truco.web.presenters.signal_words import SIGNALS
from truco.web.presenters.words import special_hand, why_ended
from truco.web.review.hint import render_hint
from truco.web.review.words import action_words, percent, seat_names, signed


class Verdict(Struct, frozen=True):
    name: object
    mark: str = ""
    cost: str = ""


FAULTS: Final = (
    (0.10, pgettext_lazy("review", "Blunder"), "??"),
    (0.04, pgettext_lazy("review", "Mistake"), "?"),
    (0.0, pgettext_lazy("review", "Inaccuracy"), "?!"),
)
_CALLS: Final = (Kind.RAISE, Kind.ACCEPT, Kind.FOLD)


def verdict(choice: Choice, advice: Advice) -> Verdict:
    if choice.cost:
        name, mark = next((name, mark) for least, name, mark in FAULTS if choice.cost >= least)
        return Verdict(name, mark, signed(-choice.cost))
    if choice == advice.best:
        return Verdict(pgettext("review", "Best move"))
    if choice.in_mix or choice.chance < advice.best.chance:
        return Verdict(pgettext("review", "Part of good play"))
    return Verdict(pgettext("review", "Just as good"))


def ours_first(score: Score, seat: Seat) -> Score:
    return score[side_of(seat)], score[1 - side_of(seat)]


def render_hand(opened: Opened, index: int, review: HandReview) -> str:
    hand, seat, all_cards = opened.match.hands[index], opened.seat, opened.match.seat is None
    views = [view(state, seat) for state in steps(hand)]
    names = seat_names(opened.match.names[index], seat)
    decisions = {decision.step: decision for decision in review.decisions}
    moves = []
    for step, (before, after) in enumerate(pairwise(views)):
        actor, action = hand.history[step] if all_cards else after.history[step]
        decision = decisions.get(step)
        moves.append(
            {
                "who": names[actor],
                "ours": side_of(actor) == side_of(seat),
                "words": action_words(action, before),
                "chance": percent(review.chances[step + 1]),
                "verdict": decision and verdict(decision.played, decision.advice),
                "hint": decision and render_hint(decision.advice, before),
            }
        )
    stakes = [
        (stake, [step for step, _ in run])
        for stake, run in groupby(enumerate(views), lambda each: each[1].stake)
    ]
    context = _board(index, hand, seat, names, all_cards) | {
        "stakes": [(stake, run[0], run[-1] + 1) for stake, run in stakes],
        "moves": moves,
        "before": percent(review.before),
        "dealt": percent(review.chances[0]),
        "outcome": hand.outcome,
        "reason": hand.outcome and why_ended(hand.deal.rules, hand.outcome),
        "won": hand.outcome and hand.outcome.side == side_of(seat),
    }
    return render_to_string("review/hand.html", context)


def render_puzzle(opened: Opened, index: int, decision: JudgedMove) -> str:
    """Only what the seat could see then, whatever the record holds."""
    earlier, seat = steps(opened.match.hands[index])[: decision.step + 1], opened.seat
    seen, advice = view(earlier[-1], seat), decision.advice
    names = seat_names(opened.match.names[index], seat)
    context = _board(index, earlier[-1], seat, names, all_cards=False) | {
        "step": decision.step,
        "stakes": [(seen.stake, 0, None)],
        "calls": [
            (names[actor], action_words(action, view(state, seat)))
            for state, (actor, action) in zip(earlier, seen.history, strict=False)
            if action.kind in _CALLS
        ],
        "played": action_words(decision.played.action, seen),
        "verdict": verdict(decision.played, advice),
        "choices": [
            (each.action, action_words(each.action, seen), verdict(each, advice))
            for each in advice.choices
        ],
        "hint": render_hint(advice, seen),
    }
    return render_to_string("review/puzzle.html", context)


def _board(
    index: int, hand: Hand, seat: Seat, names: list[str], all_cards: bool
) -> dict[str, object]:
    deal = hand.deal
    return {
        "index": index,
        "number": index + 1,
        "score": ours_first(deal.score, seat),
        "vira": deal.vira,
        "special": hand.betting.locked and special_hand(deal.rules.ladder[0], iron=deal.iron),
        "rows": [
            (row, names[row.seat], side_of(row.seat) == side_of(seat))
            for row in board(hand, seat, all_cards=all_cards)
        ],
        "signals": [
            (
                note,
                names[note.seat],
                SIGNALS[note.signal].meaning,
                [names[s] for s in note.caught_by],
            )
            for note in signal_notes(hand, seat, all_cards=all_cards)
        ],
    }
