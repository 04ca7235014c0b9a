"""A hint, as a job for a worker."""

from engine.view import SeatView
from truco.review.advice import Advice


def advise(view: SeatView) -> Advice:
    # The server imports this module to name the job, and must not load NumPy for that.
    from truco.review.choices import weigh

    return weigh(view)
