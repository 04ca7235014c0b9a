"""What Master plays one on one with learning off, as a policy that a whole range can be put to."""

import numpy as np
from msgspec.structs import replace

from engine.actions import PLAYS
from engine.ai.levels.pruning import sensible
from engine.ai.master import decide, features
from engine.ai.master.network_policy import NetworkPolicy
from engine.ai.master.solver.policy import SolverPolicy
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import pick
from engine.ai.sim.batch import ACTIONS
from engine.ai.sim.position import action_number
from engine.cards import strengths
from engine.deal import Deal
from engine.hand import act, start
from engine.view import view


class Remembered:
    """A policy for one hand's first trick that is asked about each row only once."""

    def __init__(self, policy):
        self.policy, self.known = policy, {}

    def shares(self, batch):
        if batch.trick.any():
            return self.policy.shares(batch)
        public = batch.plays[:, 0], *batch.said[:, :2].T, batch.betting
        keys = np.column_stack([pick(batch.held, batch.actor), *public]).tolist()
        keys = list(map(tuple, keys))
        if new := [row for row, key in enumerate(keys) if key not in self.known]:
            shares = self.policy.shares(batch.rows(new))
            self.known.update(zip([keys[row] for row in new], shares, strict=True))
        return np.array([self.known[key] for key in keys])


class FixedMaster:
    """For one hand, in which seat 0 leads. It keeps every solution that the hand needs.

    The first trick is pruned by the levels' own code. Later tricks aren't, which would take
    minutes: there the solver leaves out the same actions by itself, as its tests check.
    """

    def __init__(self, weights, rules, vira):
        blueprint = Remembered(NetworkPolicy(weights.policy_for(2)))
        self.policy = SolverPolicy(blueprint, weights.odds, kept=None)
        self.rules, self.vira, self.pruned = rules, vira, {}

    def shares(self, batch):
        offered = features.candidates(batch)
        for row in np.flatnonzero(batch.trick == 0):
            # Of the betting, pruning reads only which bets are open.
            key = batch.held[row, batch.actor[row]], batch.plays[row, 0], offered[row].tobytes()
            if key not in self.pruned:
                self.pruned[key] = self.sensible(batch, row)
            offered[row] = self.pruned[key]
        return decide.restricted(batch, self.policy.shares(batch), offered)

    def sensible(self, batch, row):
        seat, lead = int(batch.actor[row]), batch.plays[row, 0]
        deck = {c: each for c, each in strengths(self.rules, self.vira).items() if c != self.vira}
        cards = [[], []]
        for owner, packed in (0, lead), (seat, batch.held[row, seat]):
            for strength in triples.UNPACKED[packed, : triples.SIZE[packed]].tolist():
                card = next(card for card, each in deck.items() if each == strength)
                cards[owner].append(card)
                del deck[card]
        score = tuple(batch.score[row].tolist())
        hand = start(Deal(self.rules, 1, score, self.vira, tuple(map(tuple, cards))))
        if lead:
            hand = act(replace(hand, betting=lookups.BETTINGS[0]), 0, PLAYS[cards[0][0]])
        seen = view(replace(hand, betting=lookups.BETTINGS[batch.betting[row]]), seat)
        offered = np.zeros(ACTIONS, bool)
        offered[[action_number(seen, action) for action in sensible(seen, strict=True)]] = True
        return offered
