import numpy as np
from hypothesis import given, settings

from engine.ai.habits.counts import Habits, observe
from engine.ai.sim.lookups import MOST_SEATS
from engine.rules import seats_of
from engine.training import tally
from engine.view import view
from tests.ai.lockstep import in_step, place
from tests.support.hands import playouts, rngs


@settings(max_examples=300)
@given(playouts().filter(lambda states: not states[0].deal.blind), rngs)
def test_training_counts_the_habits_that_play_counts(states, rng):
    *going, (end, last, _) = in_step(states)
    seats = seats_of(end.deal.rules, rng.randrange(2))
    seats = rng.sample(seats, rng.randint(1, len(seats)))
    side = np.array([place(end, seats[0]) % 2])
    theirs = np.isin(np.arange(MOST_SEATS), [place(end, seat) for seat in seats])
    choices = sum(tally.choice(row, action) * theirs[row.actor] for _, row, action in going)
    counts = (*choices[0], *tally.finished(last, side, theirs)[0])
    assert counts == observe(Habits(), view(end, None), seats).counts
