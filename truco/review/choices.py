"""Master's evaluation, as a player should read it. This imports NumPy, so only workers load it."""

from random import Random
from typing import Final

from msgspec.structs import replace

from engine.actions import FOLD
from engine.ai.master.evaluation import Evaluation, Option, between_hands, evaluate
from engine.outcome import Outcome, Reason, score_after
from engine.records import format_record, redacted
from engine.rules import Side, side_of
from engine.view import SeatView
from truco.review.advice import SMALLEST_COST, Advice, Choice
from truco.review.facts import explain

SMALLEST_SHARE: Final = 0.15
# Deals times seats, so that a decision takes about as long at any table.
EFFORT: Final = 600


def weigh(view: SeatView, *, last_word: bool = True) -> Advice:
    """Seeded by the view, so that a review never faults a player for following a hint.

    With the `last_word`, the seat's fold is the side's, as it is beside computer partners.
    """
    assert view.seat is not None
    rng = Random(format_record(redacted(view)))
    evaluation = evaluate(view, rng, EFFORT // view.rules.seats)
    if last_word and len(view.waiting_on) > 1:
        evaluation = _with_final_fold(evaluation, view, side_of(view.seat))
    options, top = evaluation.options, evaluation.best.chance
    # Sampling says what is worse. Among the rest, Master's own taste is the steadier guide.
    equals = [o for o in options if top - o.chance < SMALLEST_COST or not evaluation.cost(o.action)]
    best = max(equals, key=lambda option: (option.share, option.chance))
    mix = [option for option in options if option is best or option.share >= SMALLEST_SHARE]
    least_sound = min(option.chance for option in mix) - SMALLEST_COST
    choices = {}
    for option in options:
        chance = best.chance if option in equals else min(option.chance, best.chance)
        cost = best.chance - chance if chance < least_sound else 0.0
        choices[option.action] = Choice(option.action, chance, cost, option in mix)
    fact = explain(view, view.seat, best.action)
    return Advice(tuple(choices.values()), choices[best.action], fact)


def _with_final_fold(evaluation: Evaluation, view: SeatView, side: Side) -> Evaluation:
    """To Master, a fold here only passes the question on, and is played far more freely.

    The errors were paired with that pass, so each takes the largest of them.
    """
    score = score_after(view.score, Outcome(1 - side, view.stake, Reason.FOLDED))
    chance = between_hands(view.rules, score, view.leader, side)
    error = max(option.error for option in evaluation.options)
    others = [option for option in evaluation.options if option.action != FOLD]
    is_close = chance >= max(option.chance for option in others) - error
    fold = Option(FOLD, chance, error, evaluation.of(FOLD).share if is_close else 0)
    return Evaluation(
        tuple(fold if o.action == FOLD else replace(o, error=error) for o in evaluation.options)
    )
