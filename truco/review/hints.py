"""A hint, as a job for a worker."""

from engine.view import SeatView
from truco.review.advice import Advice

# The server imports this module to name the job, and must not load NumPy for that.
lazy from truco.review.choices import weigh


def advise(view: SeatView) -> Advice:
    return weigh(view)
