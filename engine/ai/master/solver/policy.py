"""The solver as a policy."""

import pickle

import numpy as np

from engine.ai.master import features
from engine.ai.master.policy import Policy
from engine.ai.master.solver import hands
from engine.ai.master.solver.plan import Plan, node
from engine.ai.master.solver.solution import solved
from engine.ai.master.solver.subgame import FirstTrick, opening_shares, subgame
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import Array, pick
from engine.ai.sim.batch import ACCEPT, ACTIONS, FACE_DOWN, FOLD, RAISE, Batch, step


class SolverPolicy:
    """For two seats: the `blueprint` in the first trick, and the solution from the second on.

    Every decision of a hand reads the same solution, found from the second trick's start. The
    latest `kept` solutions are remembered. The blueprint also takes over after what no sound
    player does, such as a call that can gain nothing. `table` has the chances between hands.
    """

    def __init__(self, blueprint: Policy, table: Array, kept: int | None = 64) -> None:
        self._blueprint, self._table, self._kept = blueprint, table, kept
        self._plans: dict[tuple[FirstTrick, int], Plan] = {}

    def saved(self) -> bytes:
        """The solutions that it remembers, for `restore` in another process."""
        return pickle.dumps(self._plans) if self._plans else b""

    def restore(self, saved: bytes) -> None:
        """Remembers these solutions alone. They must come from `saved`, never from a browser."""
        self._plans = pickle.loads(saved) if saved else {}

    def shares(self, batch: Batch) -> Array:
        allowed, shares = features.candidates(batch), np.zeros((len(batch.actor), ACTIONS))
        if len(early := np.flatnonzero((batch.trick == 0) & ~batch.blind)):
            shares[early] = opening_shares(self._blueprint, batch.rows(early))
        if len(late := np.flatnonzero((batch.trick > 0) & ~batch.blind)):
            rows = batch.rows(late)
            shares[late] = _with_the_last_card(rows, self._planned(rows), allowed[late])
        shares *= allowed
        if len(rest := np.flatnonzero(~shares.any(axis=1))):
            shares[rest] = self._blueprint.shares(batch.rows(rest))
        return shares / shares.sum(axis=1, keepdims=True)

    def _plan(self, first: FirstTrick, seat: int) -> Plan:
        key = first, seat
        if key not in self._plans:
            if len(self._plans) == self._kept:
                del self._plans[next(iter(self._plans))]
            self._plans[key] = solved(subgame(first, seat, self._blueprint), self._table)
        return self._plans[key]

    def _planned(self, batch: Batch) -> Array:
        plays, said = (triples.UNPACKED[each[:, :2]] for each in (batch.plays, batch.said))
        leader = _second_leader(batch)
        order = np.column_stack([leader, 1 - leader])
        shown, down = plays % FACE_DOWN, (plays[:, :, 1:] > 0).sum(axis=(1, 2))
        lead, reply = pick(shown[:, :, 1], order).T
        own = hands.NUMBER[pick(batch.held, batch.actor)]
        hand = np.where(down == 3, pick(shown[:, :, 2], batch.leader) - 1, own)
        first_said, second_said = pick(batch.said, order).T
        nodes = node(lookups.STEP[batch.betting], batch.pending, first_said, second_said, down)

        known = np.column_stack([plays[:, :, 0], said[:, :, 0], batch.actor])
        situation = known @ (1 << triples.BITS * np.arange(known.shape[1])) << 32 | nodes
        ordered = situation.argsort()
        deal = int(batch.rules[0]), tuple(batch.score[0].tolist()), tuple(batch.stock[0].tolist())
        shares = np.empty((len(nodes), ACTIONS))
        for rows in np.split(ordered, np.flatnonzero(np.diff(situation[ordered])) + 1):
            *first, seat = known[rows[0]].tolist()
            plan = self._plan(FirstTrick(*deal, tuple(first[:2]), tuple(first[2:])), seat)
            shares[rows] = plan.shares(int(nodes[rows[0]]), hand[rows], lead[rows], reply[rows])
        return shares


def _second_leader(batch: Batch) -> Array:
    first, second = triples.UNPACKED[batch.plays[:, :2], 0].T
    standing = lookups.AFTER_CARD[lookups.AFTER_CARD[0, 0, first], 1, second]
    return lookups.NEXT_LEADER[standing, 0, batch.option("tie_lead")]


def _with_the_last_card(batch: Batch, shares: Array, allowed: Array) -> Array:
    """The seat that holds the hand's last card knows who wins, and only a bluff needs the plan."""
    is_last = (batch.trick == 2) & (batch.actor == batch.turn) & (batch.turn != batch.leader)
    rows = np.flatnonzero(is_last)
    last, allowed = batch.rows(rows), allowed[rows]
    loses = step(last, np.zeros_like(rows)).winner == 1 - last.side
    bets = np.where(loses, FOLD, RAISE)
    action = np.where(pick(allowed, bets), bets, last.pending * ACCEPT)
    may_bluff = loses & ~last.pending & shares[rows].any(axis=1)
    shares[rows[~may_bluff]] = np.eye(ACTIONS)[action[~may_bluff]]
    return shares
