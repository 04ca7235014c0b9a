"""One seat's solved play from the second trick on, as tables to look a row up in."""

from typing import NamedTuple

import numpy as np

from engine.ai.sim import triples
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import ACTIONS

# For each action, its share by hand and by the cards shown.
Mix = dict[int, Array]


def node(
    step: Array, pending: Array, leader_said: Array, follower_said: Array, down: Array
) -> Array:
    """A number for the betting since the first trick, and for how many cards are `down` since.

    Only two orders of four calls in one trick share a number, as they share a batch's row.
    """
    said = leader_said >> triples.BITS << 2 * triples.BITS | follower_said >> triples.BITS
    return ((said * 8 + step) * 2 + pending) * 4 + down


class Plan(NamedTuple):
    """`nodes` has each node's actions, and their shares by hand and by the cards shown.

    Those are nothing yet, then the lead, then the number that `crossing` gives to lead and reply.
    Once the last trick is led, that lead stands in for the hand.
    """

    nodes: dict[int, tuple[list[int], Array]]
    crossing: Array

    @classmethod
    def of(cls, nodes: dict[int, Mix], crossing: Array) -> Plan:
        packed = {
            number: (list(mix), np.array(list(mix.values()), np.float16))
            for number, mix in nodes.items()
        }
        return cls(packed, crossing)

    def shares(self, number: int, hand: Array, lead: Array, reply: Array) -> Array:
        """For rows at one node. They are all zero where play has left the solved game."""
        shares = np.zeros((len(hand), ACTIONS))
        if number in self.nodes:
            actions, table = self.nodes[number]
            shown = lead if number % 4 < 2 else self.crossing[lead, reply]
            shares[:, actions] = (table[:, hand, shown] * ((shown >= 0) & (hand >= 0))).T
        return shares
