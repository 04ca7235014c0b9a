import numpy as np
import pytest

from engine.ai.master import features, odds
from engine.ai.sim import triples
from engine.ai.sim.batch import ACCEPT, ACTIONS, FOLD, NOISE, RAISE, joined, shuffled
from engine.cards import ZAP
from tests.benchmarks import exact
from tests.training.players import TABLE, chances, dealt, preferring


class Stub:
    """One of the simple players as a policy."""

    def __init__(self, player):
        self.player = player

    def shares(self, batch):
        return self.player(None, features.candidates(batch))


def solved(player, hand):
    return exact.solved(Stub(player), TABLE, hand, 0, np.random.default_rng(0))[1]


def holding(*cards):
    hand = dealt(1, 0)
    hand.held[0, 0] = triples.pack(np.array(cards))
    assert (triples.COUNTS[hand.held[:, 0]] <= hand.stock).all()
    return hand


def after_winning(hand, points):
    return odds.after(TABLE, hand.rules, hand.score + np.array([points, 0]), hand.side).item()


def test_the_worst_cards_take_a_point_from_a_player_who_always_folds():
    hand = holding(1, 1, 1)
    best, usual, *_ = solved(preferring(FOLD), hand)
    assert best == pytest.approx(after_winning(hand, 1))
    assert usual < best


def test_the_best_cards_take_a_truco_from_a_player_who_never_folds():
    hand = holding(ZAP, ZAP - 1, ZAP - 2)
    best, usual, *_ = solved(preferring(ACCEPT), hand)
    assert (best, usual) == pytest.approx((after_winning(hand, 3), after_winning(hand, 1)))


def test_the_response_does_not_see_the_other_hand():
    hand, other = holding(9, 6, 2), holding(9, 6, 2)
    other.held[0, 1] = triples.pack(np.array([ZAP, ZAP - 1, ZAP - 2]))
    assert solved(preferring(ACCEPT), hand)[:2] == solved(preferring(ACCEPT), other)[:2]


def wavering(*sight):
    return (preferring(RAISE)(*sight) + 3 * preferring(FOLD)(*sight)) / 4


def redealt(hand, count):
    """With other cards for the second seat in each row."""
    left = (hand.stock - triples.COUNTS[hand.held[:, 0]])[0].astype(int)
    deck = np.tile(np.arange(1, ZAP + 1).repeat(left), (count, 1))
    cards = shuffled(deck, np.random.default_rng(1).integers(NOISE, size=deck.shape))
    hands = hand.rows(np.zeros(count, int))
    hands.held[:, 1] = triples.SORTED[triples.pack(cards[:, :3])]
    return hands


def test_the_value_of_a_mixed_policy_is_the_mean_over_many_deals():
    hand = holding(9, 6, 2)
    best, usual, *_ = solved(wavering, hand)
    sampled = chances(redealt(hand, 20_000), wavering, wavering).mean()
    assert usual == pytest.approx(sampled, abs=0.003)
    assert best > usual + 0.01


def test_the_response_wins_at_the_table_what_it_was_solved_to_win():
    hand, rng = holding(9, 6, 2), np.random.default_rng(0)
    solution, hands = solved(wavering, hand), redealt(hand, 600)
    ends = joined(
        [exact.played(solution, Stub(wavering), hands.rows([n]), rng) for n in range(600)]
    )
    won = odds.after(TABLE, ends.rules, ends.score_after, 0 * ends.rules).mean()
    assert abs(won - solution.best) < (solution.best - solution.usual) / 4


def test_the_dealer_responds_to_the_lead_that_it_sees():
    """This policy leads its best card, so a lead of the lowest shows a hand that can't win."""
    hand, policy = holding(1, 1, 1), Stub(leading_its_best)
    hand.held[0, 1] = triples.pack(np.array([3, 2, 2]))
    led, response = exact.solved(policy, TABLE, hand, 1, np.random.default_rng(0))
    assert led.plays[0, 0] == 1
    won = odds.after(TABLE, hand.rules, hand.score + np.array([0, 3]), 1 - hand.side).item()
    assert response.best == pytest.approx(won)


def leading_its_best(_, allowed):
    return np.eye(ACTIONS)[np.where(allowed[:, ACCEPT], ACCEPT, 0)]
