import numpy as np
from hypothesis import given, settings

from engine.ai.habits.bet_contexts import BET_CONTEXTS
from engine.ai.habits.counts import BetCounts, Habits
from engine.ai.master import features, search
from engine.ai.master.network import shipped
from engine.ai.master.seat_models import seat_models
from engine.ai.sim.arrays import draw, softmax
from engine.ai.sim.batch import play_out
from engine.ai.sim.position import Position, generator
from engine.hand import waiting_on
from engine.view import view
from tests.support.hands import playouts, rngs

TIMID = Habits((BetCounts(passes=50, folds=20),) * BET_CONTEXTS, hands=200)
WILD = Habits((BetCounts(calls=50, accepts=20),) * BET_CONTEXTS, hands=200)


def test_each_seat_is_played_by_the_network_that_knows_it():
    table, weights = seat_models(4, 3, opponents=TIMID, partners=WILD), shipped()
    opponent, partner, _, own, *_ = (table.policies[each] for each in table.seating)
    assert own.layers is weights.counter
    assert opponent.layers is partner.layers is weights.opponent_model
    assert (own.opponents, own.partners, opponent.own, partner.own) == (TIMID, WILD, TIMID, WILD)
    assert [model.layers is weights.policy for model in seat_models(4, 3).policies] == [True]
    assert [model.layers is weights.heads_up_policy for model in seat_models(2, 1).policies] == [
        True
    ]


@settings(max_examples=40)
@given(playouts().filter(lambda states: not states[0].deal.blind), rngs)
def test_rows_that_are_weighed_together_get_what_each_would_alone(states, rng):
    hand = rng.choice(states[:-1])
    position, dice = Position(view(hand, waiting_on(hand)[0])), generator(rng)
    table = seat_models(
        position.view.rules.seats, position.place, *rng.choices([None, TIMID, WILD], k=2)
    )

    def checked(batch, numbers):
        logits = np.array([model.logits(batch) for model in table.policies])
        own = logits[table.seating[batch.actor], np.arange(len(numbers))]
        sound = features.candidates(batch)
        np.testing.assert_allclose(table.shares(batch), softmax(own, sound), atol=1e-4)
        return draw(1.0 * sound, dice.random(len(numbers)))

    play_out(search.likely_deals(position, table, 40, dice), checked)
