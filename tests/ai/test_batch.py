import numpy as np
import pytest
from hypothesis import given, settings

from engine.ai.master import features
from engine.ai.sim import batch, lookups, triples
from engine.ai.sim.arrays import draw
from engine.hand import act, legal, waiting_on
from engine.rules import Rules, side_of
from tests.ai.lockstep import by_mao, in_step, numbers, opening, place
from tests.support.hands import playouts, random_start, rngs, rules


def dealt(table, count, score=(0, 0)):
    noise = np.random.default_rng(0).integers(batch.NOISE, size=(count, batch.NOISE_COLUMNS))
    return batch.deal(
        np.full(count, lookups.RULES_NUMBER[table]), np.tile(score, (count, 1)), noise
    )


@settings(max_examples=400)
@given(playouts())
def test_the_simulator_plays_in_lockstep_with_the_rules(states):
    *going, (end, last, _) = in_step(states)
    for (hand, row, _), (seat, _) in zip(going, end.history, strict=True):
        allowed = {number for each in legal(hand, seat) for number in numbers(hand, seat, each)}
        assert set(np.flatnonzero(batch.legal(row)[0])) == allowed
        assert (row.over[0], row.stake()[0]) == (False, hand.stake)
        assert row.turn[0] == place(hand, hand.turn)
    side = end.outcome.side
    assert last.winner[0] == (lookups.NOBODY if side is None else side ^ side_of(end.deal.leader))
    assert last.score_after[0].tolist() == by_mao(end, end.score_after)


@given(rules, rngs)
def test_seats_are_asked_in_the_order_of_the_rules(table, rng):
    hand = random_start(table, rng)
    row = opening(hand)
    while not hand.outcome:
        seat = waiting_on(hand)[0]
        assert row.actor[0] == place(hand, seat)
        action = rng.choice(legal(hand, seat))
        row = batch.step(row, np.array(numbers(hand, seat, action)[:1]))
        hand = act(hand, seat, action)


@pytest.mark.parametrize("variant", ["paulista", "mineiro"])
@pytest.mark.parametrize("deck", ["full", "clean"])
def test_deals_come_evenly_from_the_deck(variant, deck):
    hands = dealt(Rules(variant, 6, deck=deck), 4000)
    counts = triples.COUNTS[hands.held]
    assert (counts.sum(axis=2) == 3).all()
    assert (counts.sum(axis=1) <= hands.stock).all()
    even = 3 * hands.stock.mean(axis=0) / hands.stock[0].sum()
    assert np.abs(counts.mean(axis=0) - even).max() < 0.04


def test_rows_played_out_together_end_as_they_would_alone():
    hands, dice = dealt(Rules(seats=4), 30, (3, 7)), np.random.default_rng(1).random(30)
    together = batch.play_out(hands, lambda rows, at: draw(batch.legal(rows), dice[at]))
    for row, die in enumerate(dice[:, None]):
        winner, score = batch.play_out(
            hands.rows([row]), lambda rows, _, die=die: draw(batch.legal(rows), die)
        )
        assert (winner[0], *score[0]) == (together[0][row], *together[1][row])


@given(playouts(), rngs)
def test_features_hold_nothing_of_hidden_cards(states, rng):
    for hand, row, _ in list(in_step(states))[:-1]:
        seat = rng.randrange(hand.deal.rules.seats)
        known = [] if hand.deal.blind else [seat]
        if hand.deal.eleven == side_of(seat):
            known = range(side_of(seat), hand.deal.rules.seats, 2)
        visible = np.isin(np.arange(lookups.MOST_SEATS), [place(hand, each) for each in known])
        viewer, stripped = np.array([place(hand, seat)]), row._replace(held=row.held * visible)
        assert (features.seen_by(row, viewer) == features.seen_by(stripped, viewer)).all()
