"""A hand's review, in plain English. The verdicts and the facts are those of the browser."""

from collections.abc import Iterator
from typing import Final

import django
from django.utils import translation

from engine.hand import Hand
from engine.rules import Seat
from engine.view import view
from truco.management import narration
from truco.review.analysis import HandReview, steps
from truco.review.labels import Names
from truco.web.review.hand import verdict
from truco.web.review.words import fact_sentence, percent, signed

# Not every console has the typographer's minus sign.
_PLAIN: Final = str.maketrans("−", "-")

django.setup()


def tell_review(index: int, hand: Hand, names: Names, reviews: dict[Seat, HandReview]) -> str:
    heading, *story = narration.tell(steps(hand))
    lines = [f"Hand {index + 1}: {heading}", *story, narration.ending(hand)]
    with translation.override("en"):
        for seat, review in reviews.items():
            lines += _seat(hand, seat, names[seat], review)
    return "\n  ".join(lines).translate(_PLAIN) + "\n\n"


def _seat(hand: Hand, seat: Seat, name: str | None, review: HandReview) -> Iterator[str]:
    yield (
        f"Review of seat {seat}{f' ({name})' if name else ''}: from {percent(review.before)} "
        f"to {percent(review.chances[-1])} to win the match "
        f"(luck {signed(review.luck)}, decisions {signed(-review.cost)})."
    )
    states = steps(hand)
    for move in review.decisions:
        advice, judged = move.advice, verdict(move.played, move.advice)
        words = f"  {move.played.action}: {judged.name} {judged.cost}".rstrip()
        if move.played != advice.best:
            words += f". Best: {advice.best.action or 'wait'}"
        yield f"{words}. {fact_sentence(advice.fact, view(states[move.step], seat))}"
