import numpy as np
from hypothesis import given

from engine.actions import Kind
from engine.ai.master import search
from engine.ai.master.seat_models import seat_models
from engine.ai.sim import signals, triples
from engine.ai.sim.position import Position, generator
from engine.cards import THREE, ZAP
from engine.hand import send, send_true_signals
from engine.signals import Signal
from engine.view import view
from tests.ai.lockstep import in_step, numbers, place
from tests.support.hands import play, playouts, rngs, then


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
        among_equals = -1 if action.kind is Kind.COVER else 0
        assert position.number(action) == numbers(hand, seat, action)[among_equals]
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


PAIRS = "4c 2d 6s | 3h Ks Qd | Jc 3s 5h | 7d Kd 2s"


def unplayed(hand, seat, place):
    position = Position(view(hand, seat))
    return position.unplayed(1000, np.random.default_rng(0))[:, place]


def test_a_partner_is_dealt_what_it_signalled_but_for_a_few_lies():
    hand = send_true_signals(play(PAIRS, signals="secret"), 2)
    truthful = signals.TRUE[unplayed(hand, 0, 2)] == signals.packed([Signal.ZAP, Signal.THREE])
    assert 0.85 < truthful.mean() < 0.98
    assert (triples.UNPACKED[unplayed(hand, 1, 2), 0] == ZAP).mean() < 0.15


def test_a_caught_signal_tells_of_one_card_and_only_the_seat_that_caught_it():
    hand = send(play(PAIRS, signals="risky"), 2, Signal.THREE, seen_by=(0, 1))
    held = triples.COUNTS[unplayed(hand, 1, 2)]
    assert (held[:, THREE - 1] == 1).mean() > 0.9
    assert held[:, THREE:].any(axis=1).mean() > 0.15
    assert Position(view(hand, 1)).now.signals[0, :, 2].nonzero()[0].tolist() == [1]


def test_a_signal_of_a_card_that_the_seat_holds_itself_is_not_believed():
    hand = send(play(PAIRS, signals="secret"), 0, Signal.ZAP)
    held = triples.UNPACKED[unplayed(hand, 2, 0)]
    assert held.all()
    assert held.max() < ZAP


def test_a_move_is_weighed_by_the_signals_sent_before_it():
    hand = then(send_true_signals(play(PAIRS, "4c", signals="secret"), 2), "Qd")
    assert [move[0].signals.any() for move in Position(view(hand, 0)).moves] == [False, True]


def test_a_seat_that_had_to_play_its_highest_hides_nothing_higher():
    hand = play(
        "3c 4d 5d | 3h Ks 5s | 7c 2d 6s | 7d Kd 2s", "3c 3h 7c 7d 5d Ks", after_tie="highest"
    )
    assert triples.UNPACKED[unplayed(hand, 2, 0)].max() == 2
    assert triples.UNPACKED[unplayed(hand, 2, 3)].max() == ZAP


def test_a_call_out_of_turn_is_weighed_as_one_on_turn():
    hand = play("Kc 7d 4s | Kh Ac 5d", "1>raise accept", calls="anytime")
    held = likely(view(hand, 0), 500, np.random.default_rng(0)).held[:, 1]
    assert (triples.UNPACKED[held] > THREE).sum(axis=1).mean() > 0.45
    assert Position(view(hand, 1)).now.actor[0] == 0
    no_cards = play("3c 4d 5d | Kc 7h 5s", "3c Kc 4d 7h 5s 1>raise", calls="anytime")
    assert not likely(view(no_cards, 0), 8, np.random.default_rng(0)).held[:, 1].any()
