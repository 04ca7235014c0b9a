"""The exact best response to a policy, for one hand played one on one."""

from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from engine.ai.master import features, odds
from engine.ai.sim import lookups, triples
from engine.ai.sim.arrays import draw, pick
from engine.ai.sim.batch import ACTIONS, COVER, RAISE, step
from engine.cards import ZAP

HOLDINGS = triples.pack(np.array(list(combinations_with_replacement(range(ZAP, 0, -1), 3))))
WAYS = lookups.tabulate(comb, range(5), range(4))
SIGNS = ACTIONS + ZAP + 1


class Ply(NamedTuple):
    """A node is all that the responder knows. A branch is a node, and a sign that follows it."""

    responds: np.ndarray
    shares: np.ndarray
    nodes: np.ndarray
    signs: np.ndarray
    ended: np.ndarray
    going: np.ndarray


class Response(NamedTuple):
    """The side's chance in the match after the hand if it responds best, and by the policy.

    `worths` has, for each ply, what each branch adds to `best`.
    """

    best: float
    usual: float
    plies: list[Ply]
    worths: list[np.ndarray]


def solved(policy, table, hand, side, rng):
    """The hand at the side's first decision, and the response from there, unless it is over.

    `hand` is one fresh row, and not a blind one. The responder knows its own cards and the policy,
    and weighs every holding that the other seat could have. Where the policy acts first, waiting
    for that spares solving all that it might have done instead.
    """
    batch, reach = _possible(hand, side)
    if hand.side[0] != side:
        action = draw(policy.shares(hand), rng.random(1))
        mix = policy.shares(batch)
        rows, actions = mix.nonzero()
        fits = shown(batch.rows(rows), actions) == shown(hand, action)
        rows, actions = rows[fits], actions[fits]
        batch, reach = step(batch.rows(rows), actions), reach[rows] * mix[rows, actions]
        hand = step(hand, action)
    if hand.over[0]:
        return hand, None
    return hand, responded(policy, table, batch, reach / reach.sum(), side)


def _possible(hand, side):
    """A row for each holding of the other seat's, and its chance."""
    left = (hand.stock - triples.COUNTS[hand.held[:, side]]).astype(int)
    ways = WAYS[left, triples.COUNTS[HOLDINGS].astype(int)].prod(axis=1)
    batch = hand.rows(np.zeros(np.count_nonzero(ways), int))
    batch.held[:, 1 - side] = HOLDINGS[ways > 0]
    return batch, ways[ways > 0] / ways.sum()


def responded(policy, table, batch, reach, side):
    """From rows that differ only in the other seat's cards. `reach` has the chance of each."""
    node, plies = np.zeros_like(batch.rules), []
    is_usual = np.ones(len(reach), bool)
    while len(reach):
        own, firsts = batch.side == side, np.unique(node, return_index=True)[1]
        tried, mix = features.candidates(batch), np.zeros((len(own), ACTIONS))
        # The responder's own shares matter only on the lines that the policy would take.
        asked = np.concat([np.flatnonzero(~own), firsts[(own & is_usual)[firsts]]])
        if len(asked):
            mix[asked] = policy.shares(batch.rows(asked))
        rows, actions = np.where(own[:, None], tried, mix > 0).nonzero()
        is_usual = is_usual[rows] & (~own[rows] | (mix[firsts[node[rows]], actions] > 0))
        batch, reach = batch.rows(rows), reach[rows] * np.where(own[rows], 1, mix[rows, actions])
        signs = np.where(own[rows], actions, shown(batch, actions))
        branches, branch = np.unique(node[rows] * SIGNS + signs, return_inverse=True)
        batch = step(batch, actions)
        chances = odds.after(table, batch.rules, batch.score_after, np.full(len(rows), side))
        ended, playing = np.bincount(branch, reach * chances * batch.over), ~batch.over
        going, node = np.unique(branch[playing], return_inverse=True)
        plies.append(Ply(own[firsts], mix[firsts], *divmod(branches, SIGNS), ended, going))
        batch, reach, is_usual = batch.rows(playing), reach[playing], is_usual[playing]
    return backed_up(plies)


def shown(batch, actions):
    """The sign that each action gives to the other seat."""
    cards = np.where(actions < COVER, ACTIONS + pick(batch.cards, actions % COVER), COVER)
    return np.where(actions >= RAISE, actions, cards)


def backed_up(plies):
    best, usual, worths = np.zeros(0), np.zeros(0), []
    for ply in reversed(plies):
        after_best, after_usual = ply.ended.copy(), ply.ended.copy()
        after_best[ply.going] += best
        after_usual[ply.going] += usual
        starts = np.unique(ply.nodes, return_index=True)[1]
        most, total = (each.reduceat(after_best, starts) for each in (np.maximum, np.add))
        best = np.where(ply.responds, most, total)
        taken = np.where(ply.responds[ply.nodes], ply.shares[ply.nodes, ply.signs % ACTIONS], 1)
        usual = np.add.reduceat(after_usual * taken, starts)
        worths.insert(0, after_best)
    return Response(best.item(), usual.item(), plies, worths)


def played(response, policy, hand, rng):
    """The hand once it is over, with the response against the cards that were really dealt."""
    node = 0
    for ply, worths in zip(response.plies, response.worths, strict=True):
        branches = np.flatnonzero(ply.nodes == node)
        if ply.responds[node]:
            branch = branches[worths[branches].argmax()]
            action = ply.signs[[branch]]
        else:
            action = draw(policy.shares(hand), rng.random(1))
            (branch,) = branches[ply.signs[branches] == shown(hand, action)]
        hand, node = step(hand, action), ply.going.searchsorted(branch)
        if hand.over:
            break
    return hand
