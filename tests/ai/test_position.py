import numpy as np
from hypothesis import given

from engine.ai.master import search
from engine.ai.master.seat_models import seat_models
from engine.ai.sim import triples
from engine.ai.sim.position import Position, generator
from engine.cards import ZAP
from engine.view import view
from tests.ai.lockstep import in_step, numbers, place
from tests.support.hands import play, playouts, rngs


def likely(seen, count, rng):
    position = Position(seen)
    return search.likely_deals(
        position, seat_models(position.view.rules.seats, position.place), count, rng
    )


@given(playouts())
def test_a_view_gives_the_row_that_playing_the_hand_gives(states):
    for (hand, row, _), (seat, action) in zip(in_step(states), states[-1].history, strict=False):
        position = Position(view(hand, seat))
        for name in set(row._fields) - {"held"}:
            assert (getattr(position.now, name) == getattr(row, name)).all(), name
        assert position.number(action) == numbers(hand, seat, action)[0]
        assert hand.deal.blind or (position.now.cards == row.cards).all()


@given(playouts(), rngs)
def test_sampled_deals_fit_what_the_seat_has_seen(states, rng):
    hand, row, _ = rng.choice(list(in_step(states))[:-1])
    if hand.deal.blind:
        return
    seat = rng.randrange(hand.deal.rules.seats)
    seen = view(hand, seat)
    held = likely(seen, 8, generator(rng)).held
    assert (triples.SIZE[held] == triples.SIZE[row.held]).all()
    assert (triples.COUNTS[np.hstack([held, row.plays.repeat(8, 0)])].sum(1) <= row.stock).all()
    for known in seat, *dict(seen.shown):
        if known == seat or not any(each.covered for each in seen.plays_of(known)):
            assert (held[:, place(hand, known)] == row.held[0, place(hand, known)]).all()


def test_a_seat_that_called_is_dealt_stronger_cards():
    def manilhas(actions):
        seen = view(play("Kc 7d 4s | Kh Ac 5d", actions), 0)
        held = likely(seen, 500, np.random.default_rng(0)).held[:, 1]
        return (triples.UNPACKED[held] > ZAP - 4).sum(axis=1).mean()

    assert manilhas("4s raise accept") > 1.3 * manilhas("4s")
