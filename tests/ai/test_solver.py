from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
from engine.hand import act, start, waiting_on
from engine.rules import OPTIONS, Rules
from engine.view import view
from tests.benchmarks import exact
from tests.support.hands import play, playouts, random_start, redraw_hidden, rngs

HEADS_UP = OPTIONS | {"seats": [2]}
heads_up = st.builds(Rules, **{key: st.sampled_from(values) for key, values in HEADS_UP.items()})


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


def gain_of_a_best_response(hand, policy):
    """From the second trick on, in points of match chance, over a spread of each seat's range."""
    gains = []
    for side in 0, 1:
        rows, own = range_of(first_trick(hand), side)
        other = range_of(first_trick(hand), 1 - side)[1]
        for pair in own.cumsum().searchsorted([0.1, 0.3, 0.5, 0.7, 0.9]):
            seen = triples.COUNTS[[hands.PAIRS[pair], *rows.plays[0]]].sum(axis=0)
            dealt = hands.ways_to_deal(rows.stock[0] - triples.COUNTS[rows.plays[0]].sum(axis=0))
            reach = other * hands.ways_to_deal(rows.stock[0] - seen) / np.maximum(dealt, 1)
            possible = rows.rows(reach > 0)
            possible.held[:, side] = hands.PAIRS[pair]
            reach = reach[reach > 0] / reach.sum()
            response = exact.responded(policy, shipped().odds, possible, reach, side)
            gains.append(100 * (response.best - response.usual))
    return np.mean(gains)


@cache
def range_of(first, seat):
    found = subgame.subgame(first, seat, own_network(2), shipped())
    return found.start, found.ranges[seat]


CARDS = "2c 4d 5d | Kc 2h 5s"


@pytest.mark.parametrize(
    "hand",
    [
        play(CARDS, "2c 5s"),
        play(CARDS, "4d Kc", score=(7, 4), covered=False),
        play(CARDS, "2c raise accept 5s", score=(3, 3)),
        play(CARDS, "4d Kc", variant="mineiro", score=(4, 2), ladder=(2, 4, 8, 10, 12)),
        play("2c Ad Kd | Kc 2h 3s", "Kd 2h", deck="clean", score=(6, 8)),
        play(CARDS, "2c 2h", score=(2, 6), tie_lead="last", all_tied="dealer"),
        play(CARDS, "2c 2h", score=(5, 5), after_tie="highest"),
        play(CARDS, "accept 2c 5s", score=(11, 5)),
    ],
)
def test_a_best_response_that_plays_by_the_simulator_gains_little(hand):
    assert gain_of_a_best_response(hand, SolverPolicy(own_network(2), shipped())) < 0.7


def test_it_gains_several_times_as_much_from_the_network():
    assert gain_of_a_best_response(play(CARDS, "2c 5s", score=(6, 6)), own_network(2)) > 0.6


@settings(max_examples=25)
@given(playouts(heads_up).filter(lambda states: not states[0].deal.blind), rngs)
def test_after_any_play_it_gives_sound_shares_from_what_the_seat_sees(states, rng):
    for hand in states[:-1]:
        seat = waiting_on(hand)[0]
        mix = shares(hand)
        assert mix.sum() == pytest.approx(1)
        assert not mix[~features.candidates(Position(view(hand, seat)).now)[0]].any()
        assert mix.tolist() == shares(redraw_hidden(hand, seat, rng)).tolist()


def test_it_plans_every_later_decision_under_any_rules_and_pruning_takes_little_away():
    rng, pruned = Random(0), []
    for _ in range(60):
        rules = Rules(**{key: rng.choice(values) for key, values in HEADS_UP.items()})
        hand, policy = random_start(rules, rng), SolverPolicy(FirstTrickOnly(), shipped())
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


def test_its_own_range_leaves_out_the_replies_that_pruning_does():
    rng, agreed = Random(0), []
    for _ in range(300):
        hand = start(shuffled(Rules(), 1, (0, 0), rng))
        seen = view(act(hand, 0, view(hand, 0).legal[0]), 1)
        position = Position(seen)
        kept = {position.number(action) for action in sensible(seen, strict=True)}
        agreed.append(kept == set(np.flatnonzero(subgame.without_waste(position.now))))
    assert np.mean(agreed) > 0.97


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
