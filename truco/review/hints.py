"""A hint, as a job for a worker."""

from random import Random
from typing import Final

from engine.view import SeatView
from truco.review.advice import Advice

HINT_EFFORT: Final = 1200


def advise(view: SeatView, seed: int) -> Advice:
    # The server imports this module to name the job, and must not load NumPy for that.
    from truco.review.choices import weigh

    return weigh(view, Random(seed), HINT_EFFORT)
