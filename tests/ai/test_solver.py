from functools import cache
from random import Random

import numpy as np
import pytest

from engine.actions import RAISE
from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.ai.levels.pruning import sensible
from engine.ai.master import decide, features
from engine.ai.master.network import shipped, trimmed
from engine.ai.master.seat_models import master_policy, own_network
from engine.ai.master.solver import hands, subgame
from engine.ai.master.solver.policy import SolverPolicy
from engine.ai.sim import batch, lookups, triples
from engine.ai.sim.position import Position
from engine.deal import shuffled
from engine.hand import act, legal, start, waiting_on
from engine.rules import OPTIONS, Rules
from engine.view import view
from tests.benchmarks import exact
from tests.support.hands import play, random_start, redraw_hidden

CARDS = "2c 4d 5d | Kc 2h 5s"


def any_rules(rng):
    return Rules(**{key: rng.choice(values) for key, values in (OPTIONS | {"seats": [2]}).items()})


def shares(hand, policy=None):
    now = Position(view(hand, waiting_on(hand)[0])).now
    return (policy or master_policy(2)).shares(now)[0]


class FirstTrickOnly:
    """A blueprint that fails if the solver leaves a later decision to it."""

    def shares(self, rows):
        assert not rows.trick.any()
        return own_network(2).shares(rows)


def first_trick(hand):
    now = Position(view(hand, 0)).now
    deal = int(now.rules[0]), tuple(now.score[0].tolist()), tuple(now.stock[0].tolist())
    known = (tuple(triples.UNPACKED[each[0, :2], 0].tolist()) for each in (now.plays, now.said))
    return subgame.FirstTrick(*deal, *known)


@cache
def range_of(first, seat):
    found = subgame.subgame(first, seat, own_network(2))
    return found.start, found.ranges[seat]


def gain_of_a_best_response(hand, policy):
    """From the second trick on, in points of match chance, over a spread of each seat's range."""
    gains = []
    for side in 0, 1:
        rows, own = range_of(first_trick(hand), side)
        other, unseen = range_of(first_trick(hand), 1 - side)[1], hands.unseen(rows)
        for pair in hands.PAIRS[own.cumsum().searchsorted([0.2, 0.5, 0.8])]:
            left = hands.ways_to_deal(unseen - triples.COUNTS[pair])
            reach = other * left / np.maximum(hands.ways_to_deal(unseen), 1)
            possible = rows.rows(reach > 0)
            possible.held[:, side] = pair
            reach = reach[reach > 0] / reach.sum()
            response = exact.responded(policy, shipped().odds, possible, reach, side)
            gains.append(100 * (response.best - response.usual))
    return np.mean(gains)


@pytest.mark.parametrize(
    "hand",
    [
        play(CARDS, "2c 5s"),
        play(CARDS, "4d Kc", score=(7, 4), covered=False),
        play(CARDS, "2c raise accept 5s", score=(3, 3)),
        play(CARDS, "4d Kc", variant="mineiro", score=(4, 2), ladder=(2, 4, 8, 10, 12)),
        play("2c Ad Kd | Kc 2h 3s", "Kd 2h", deck="clean", score=(6, 8)),
        play(CARDS, "2c 2h", score=(2, 6), tie_lead="last", all_tied="dealer"),
        play(CARDS, "2c 2h", score=(5, 5), after_tie="highest", all_tied="mao"),
        play(CARDS, "accept 2c 5s", score=(11, 5)),
    ],
)
def test_a_best_response_that_plays_by_the_simulator_gains_little(hand):
    assert gain_of_a_best_response(hand, master_policy(2)) < 0.3 * hand.deal.rules.ladder[0]


def test_a_best_response_gains_far_more_from_the_network():
    hand = play(CARDS, "2c 5s", score=(6, 6))
    solver, network = (gain_of_a_best_response(hand, p) for p in (master_policy(2), own_network(2)))
    assert network > 3 * solver


def test_after_any_play_it_gives_sound_shares_from_what_the_seat_sees():
    """Under any rules, with covers and calls that gain nothing, and with calls out of turn."""
    rng = Random(0)
    for _ in range(40):
        hand = random_start(any_rules(rng), rng)
        while not hand.outcome and not hand.deal.blind:
            seat, mix = waiting_on(hand)[0], shares(hand)
            assert mix.sum() == pytest.approx(1)
            assert not mix[~features.candidates(Position(view(hand, seat)).now)[0]].any()
            assert mix.tolist() == shares(redraw_hidden(hand, seat, rng)).tolist()
            moves = [(each, action) for each in (0, 1) for action in legal(hand, each)]
            hand = act(hand, *rng.choice([move for move in moves if str(move[1]) != "fold"]))


def test_it_plans_every_later_decision_under_any_rules_and_pruning_takes_little_away():
    rng, pruned = Random(0), []
    for _ in range(60):
        hand = random_start(any_rules(rng), rng)
        policy = SolverPolicy(FirstTrickOnly(), shipped().odds)
        while not hand.outcome and not hand.deal.blind:
            seen = view(hand, waiting_on(hand)[0])
            position, options = Position(seen), sensible(seen, strict=True)
            by_number = {position.number(action): action for action in options}
            if len(hand.tricks) > 1:
                pruned.append(1 - trimmed(shares(hand, policy))[list(by_number)].sum())
            mix = decide.mix(position, policy, list(by_number))
            hand = act(hand, seen.seat, by_number[rng.choices(range(len(mix)), mix)[0]])
    assert len(pruned) > 100
    assert np.mean(pruned) < 0.005


def test_its_first_trick_leaves_out_the_replies_that_pruning_does():
    rng, agreed = Random(0), []
    for _ in range(300):
        hand = start(shuffled(Rules(), 1, (0, 0), rng))
        hand = act(hand, 0, view(hand, 0).legal[0])
        seen = view(hand, 1)
        kept = {Position(seen).number(action) for action in sensible(seen, strict=True)}
        agreed.append(kept == set(np.flatnonzero(shares(hand))))
    assert np.mean(agreed) > 0.97


def test_its_range_is_what_it_holds_when_it_leads_that_card():
    """Over every holding of three cards, so a hand with two 2s counts once."""
    hand = play(CARDS, "2c 5s")
    lead, reply = first_trick(hand).cards
    dealt = Position(view(play(CARDS), 0)).now.rows(np.zeros(len(exact.HOLDINGS), int))
    dealt.held[:, 0] = exact.HOLDINGS
    stock = (dealt.stock[0] - triples.COUNTS[reply]).astype(int)
    ways = exact.WAYS[stock, triples.COUNTS[exact.HOLDINGS].astype(int)].prod(axis=1)
    rows, slots = np.nonzero(dealt.cards == lead)
    weights = ways[rows] * trimmed(master_policy(2).shares(dealt))[rows, slots]
    true = np.bincount(hands.NUMBER[triples.WITHOUT[exact.HOLDINGS[rows], slots]], weights)
    assert range_of(first_trick(hand), 0)[1] == pytest.approx(true / true.sum(), abs=1e-3)


@pytest.mark.parametrize(
    "actions",
    [
        "raise accept 2c raise raise accept 5s",
        "2c raise raise accept 5s",
        "raise raise raise raise accept 2c 5s",
        "raise raise raise accept 4d raise accept Kc",
    ],
)
def test_the_first_trick_is_told_again_from_what_a_row_keeps_of_it(actions):
    hand = play(CARDS, actions)
    rows, _ = range_of(first_trick(hand), 0)
    assert lookups.BETTINGS[rows.betting[0]] == hand.betting
    assert rows.leader[0] == hand.turn


def test_the_last_card_calls_when_it_wins_and_bluffs_only_at_times():
    cards = "2c 4d {} | 3h 7h 5s"
    wins, loses = (shares(play(cards.format(last), "2c 5s 4d 7h 3h")) for last in ("Jd", "6d"))
    assert wins[batch.RAISE] == 1
    assert 0.02 < loses[batch.RAISE] < 0.7


def test_master_plays_by_it():
    hand = play("2c 4d 6d | 3h 7h 5s", "2c 5s 4d 7h 3h")
    calls = [choose(Level.MASTER, view(hand, 0), Random(n)) == RAISE for n in range(200)]
    assert np.mean(calls) == pytest.approx(shares(hand)[batch.RAISE], abs=0.08)
