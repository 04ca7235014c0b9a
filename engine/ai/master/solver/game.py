"""The last two tricks as a game in three phases: the second's lead, its reply, and the third.

Player 0 leads the second trick, with its higher card, its lower, or its lower covered. Player 1
replies. A lead and a reply that leave the hand undecided are a `crossing` into the third trick.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np
from msgspec.structs import replace

from engine.ai.master import features, odds
from engine.ai.master.solver import hands
from engine.ai.master.solver.cfr import PLAYERS, Endings, InfoSets, Link, Phase, Strategy
from engine.ai.master.solver.hands import HIGH, LEADS, LOW, PAIRS, SINGLES
from engine.ai.master.solver.last_call import LastCall
from engine.ai.master.solver.subgame import Subgame
from engine.ai.master.solver.tree import BettingRound, Line, Stakes
from engine.ai.sim import lookups
from engine.ai.sim.arrays import Array
from engine.ai.sim.batch import COVER, Batch, step
from engine.ai.sim.lookups import NOBODY, UNDECIDED
from engine.cards import COVERED
from engine.rules import GOAL

LEAD_ACTIONS: Final = (0, 1, COVER + 1)
REPLY_ACTIONS: Final = (0, 1)
_TINY: Final = 1e-30
# By the lead's action and the pair: the strength that is shown, and the card that is kept.
_SHOWN: Final = np.array([HIGH, LOW, np.full_like(LOW, COVERED)])
_KEPT: Final = np.array([LOW, HIGH, HIGH])

# How many hands a player can have, and how many ways the cards shown can be.
Shape = tuple[int, int]
_AT_FIRST: Final = len(PAIRS), 1
_HAVING_LED: Final = len(SINGLES), len(LEADS)
_REPLYING: Final = len(PAIRS), len(LEADS)


class Game:
    """A subgame laid out for its seat, which is `player`. `table` has the chances between hands.

    `rounds` and `phases` have an entry for each phase, and `cards` each player's choice of card.
    `defences` is the last leader's choice of plan in each of the `last_calls`.
    """

    def __init__(self, subgame: Subgame, table: Array) -> None:
        start = subgame.start
        self._lead_seat = int(start.leader[0])
        self.player = subgame.seat ^ self._lead_seat
        self.ranges = subgame.ranges[[self._lead_seat, 1 - self._lead_seat]]
        self.gains = _gains(table, start, self._lead_seat)
        self._blocking = hands.blocking(hands.unseen(start))
        self.pairing = self._against_pairs(HIGH) * self._against_pairs(LOW)
        self._leads = features.candidates(start)[:, LEAD_ACTIONS].T
        points = start.score[0, [self._lead_seat, 1 - self._lead_seat]].tolist()
        self._stakes = Stakes(lookups.RULES[start.rules[0]].ladder, points)

        second = _after_trick(start, LEADS, SINGLES)
        winners = self._players(second.winner).reshape(len(LEADS), -1)
        # By pair and lead: who has won the hand after the higher reply, and after the lower.
        self._after_high, self._after_low = winners[:, HIGH - 1].T, winners[:, LOW - 1].T
        leads, replies = np.nonzero(winners == UNDECIDED)
        self._crossings = leads, SINGLES[replies]
        self.crossing = np.full((len(LEADS), len(LEADS)), -1)
        self.crossing[self._crossings] = np.arange(len(leads))
        third = second.rows(~second.over)
        self.last_leader = int(self._players(third.leader[0]))
        winners = _after_trick(third, SINGLES, SINGLES).winner
        self._last_winners = self._players(winners).reshape(len(SINGLES), -1)

        bet = lookups.BETTINGS[start.betting[0]]
        if bet.caller is not None:
            bet = replace(bet, caller=bet.caller ^ self._lead_seat)
        self.rounds: list[BettingRound] = []
        self.cards: list[InfoSets] = []
        self.last_calls: dict[Line, LastCall] = {}
        self.phases = [self._lead(Line(bet)), self._reply(), self._last_trick()]

    def _lead(self, opening: Line) -> Phase:
        betting = self._betting_round([opening], 0, 1)
        allowed = self._leads.copy()
        if self.player == 0 and self.crossing[COVERED].max() < 0:
            allowed[1:] = False  # After a tie this trick decides, so the seat leads its best.
        self._card_choice(0, allowed[:, :, None])
        pairs = np.arange(len(PAIRS))
        link = Link(pairs, pairs, np.ones(len(PAIRS), np.float32))
        endings = _endings(betting.folded, self.pairing, self._fold_gains())
        return _phase(betting, [_AT_FIRST, _AT_FIRST], [link, link], endings)

    def _reply(self) -> Phase:
        links = self._links_into_reply()
        betting = self._betting_round(self.rounds[-1].playing, 1, 1)
        # The seat wins as cheaply as it can. Its opponent may spend the higher card, to mislead.
        lower = (self._after_low == self._after_high) & self._leads[1, :, None]
        may_mislead = (self._after_high == UNDECIDED) & (self.player == 0)
        self._card_choice(1, np.array([~lower | may_mislead, lower]))
        gains = list(self._fold_gains() * np.ones(_REPLYING))
        # Where the reply decides the hand, it makes no difference which card does so.
        for line in betting.playing:
            gains.append(np.concat([self.gains[:, line.bet.step], [0]])[self._after_high])
        lines, pairing = betting.folded + betting.playing, self._against_pairs(SINGLES)
        endings = _endings(lines, pairing, np.array(gains, np.float32))
        return _phase(betting, [_HAVING_LED, _REPLYING], links, endings)

    def _last_trick(self) -> Phase:
        shape = len(SINGLES), len(self._crossings[0])
        links, leader = self._links_into_last_trick(shape), self.last_leader
        betting = self._betting_round(self.rounds[-1].playing, leader, 2)
        blocking, winners = self._blocking[1:, 1:], self._last_winners
        lines, gains = [*betting.folded], list(self._fold_gains() * np.ones(winners.shape))
        for line in betting.playing:
            if self._stakes.is_worth_calling(line.bet, 1 - leader):
                call = LastCall(leader, line.bet.step, winners, self.gains, blocking)
                self.last_calls[line] = call
            else:
                lines.append(line)
                gains.append(self.gains[winners, line.bet.step])
        if count := len(self.last_calls):
            allowed = np.ones((2, count, 1, 1))
            self.defences = betting.add_choice(leader, [*self.last_calls], allowed)
            for sequence, (line, call) in enumerate(self.last_calls.items(), self.defences.first):
                lines += line.after(leader, sequence), line.after(leader, sequence + count)
                gains += call.defended, call.given_up
        pairing = np.array(gains, np.float32) * blocking
        pairing = np.ascontiguousarray(pairing.swapaxes(1, 2) if leader else pairing)
        return _phase(betting, [shape, shape], links, _endings(lines, pairing))

    def _links_into_reply(self) -> tuple[Link, Link]:
        count = len(self.rounds[-1].playing)
        line, action, pair = np.ogrid[:count, : len(LEAD_ACTIONS), : len(PAIRS)]
        before = _flat(self.cards[0].first + action * count + line, pair, 0, _AT_FIRST)
        factors, blocked = np.ones(_KEPT.shape), self._against_pairs(LEADS).T
        factors[-1], blocked[:, COVERED] = self._blocking_by_a_covered_lead()
        leader = _link(before, _flat(line, _KEPT - 1, _SHOWN, _HAVING_LED), factors)
        line, pair, lead = np.ogrid[:count, : len(PAIRS), : len(LEADS)]
        before = _flat(self._last_sequences(1)[line], pair, 0, _AT_FIRST)
        return leader, _link(before, _flat(line, pair, lead, _REPLYING), blocked)

    def _blocking_by_a_covered_lead(self) -> tuple[Array, Array]:
        """The game forgets which card was covered, so each player's pairs get its mean blocking.

        Otherwise covering would change how likely a deal is, and pass for a gain or a loss.
        """
        kept, (leads, replies) = self._against_pairs(HIGH), self.ranges
        replying = (leads @ self.pairing) / (leads @ kept + _TINY)
        return (self.pairing @ replies) / (kept @ (replies * replying) + _TINY), replying

    def _links_into_last_trick(self, shape: Shape) -> tuple[Link, Link]:
        count, (lead, reply) = len(self.rounds[-1].playing), self._crossings
        line, hand, crossing = np.ogrid[:count, : shape[0], : shape[1]]
        after, kept = _flat(line, hand, crossing, shape), SINGLES[hand]
        before = _flat(self._last_sequences(0)[line], hand, lead, _HAVING_LED)
        leader = _link(before, after, self._blocking[kept, reply])
        pair = hands.number(np.maximum(kept, reply), np.minimum(kept, reply))
        before = _flat(self.cards[1].first + (reply < kept) * count + line, pair, lead, _REPLYING)
        return leader, _link(before, after, self._after_high[pair, lead] == UNDECIDED)

    def _betting_round(self, lines: Sequence[Line], player: int, trick: int) -> BettingRound:
        self.rounds.append(BettingRound(lines, player, trick, self._stakes))
        return self.rounds[-1]

    def _card_choice(self, player: int, allowed: Array) -> None:
        """`allowed` is by action, pair and shown cards, and holds in every line of the round."""
        lines = self.rounds[-1].playing
        by_line = allowed[:, None].repeat(len(lines), axis=1)
        self.cards.append(self.rounds[-1].add_choice(player, lines, by_line))

    def _fold_gains(self) -> Array:
        gains = [self.gains[line.bet.caller, line.bet.step] for line in self.rounds[-1].folded]
        return np.array(gains, np.float32)[:, None, None]

    def _last_sequences(self, player: int) -> Array:
        return np.array([line.last[player] for line in self.rounds[-1].playing])

    def _against_pairs(self, cards: Array) -> Array:
        return self._blocking[cards[:, None], HIGH] * self._blocking[cards[:, None], LOW]

    def _players(self, seats: Array) -> Array:
        return np.where(seats < NOBODY, seats ^ self._lead_seat, seats)


def _after_trick(start: Batch, leads: Array, replies: Array) -> Batch:
    """The first row, whose trick is about to be led, after each lead with each reply."""
    batch, leader = start.rows(np.zeros(len(leads) * len(replies), dtype=int)), start.leader[0]
    batch.held[:, leader] = leads.repeat(len(replies))
    batch.held[:, 1 - leader] = np.tile(replies, len(leads))
    first_card = np.zeros_like(batch.actor)
    return step(step(batch, first_card), first_card)


def _gains(table: Array, start: Batch, seat: int) -> Array:
    """How far the seat's chance in the match moves: if it wins, loses or ties, by step."""
    stakes = lookups.LADDER[start.rules[0]]
    winners = np.array([seat, 1 - seat, NOBODY])[:, None, None] == np.arange(2)
    score = np.minimum(start.score[0] + winners * stakes[:, None], GOAL).reshape(-1, 2)
    rules, side = np.full(len(score), start.rules[0]), np.full(len(score), seat)
    chances = odds.after(table, rules, score, side).reshape(len(winners), -1)
    return (chances - chances[NOBODY, 0]).astype(np.float32)


def _flat(sequence: Array, hand: Array, shown: Array, shape: Shape) -> Array:
    return (sequence * shape[0] + hand) * shape[1] + shown


def _link(sources: Array, targets: Array, factors: Array) -> Link:
    parts = np.broadcast_arrays(sources, targets, np.float32(factors))
    return Link._make(part.ravel() for part in parts)


def _endings(lines: Sequence[Line], pairing: Array, scale: Array | None = None) -> Endings:
    last = np.array([line.last for line in lines], dtype=int).reshape(-1, len(PLAYERS))
    return Endings(last.T, pairing, scale)


def _phase(
    betting: BettingRound, shapes: Sequence[Shape], links: Sequence[Link], endings: Endings
) -> Phase:
    strategies = [
        Strategy((betting.sequences[each], *shapes[each]), betting.choices[each], links[each])
        for each in PLAYERS
    ]
    return Phase(strategies, endings)
