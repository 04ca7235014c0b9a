"""Each kind of fact, checked against the position by playing on with the rules themselves."""

from collections import defaultdict
from random import Random
from statistics import fmean
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from engine.actions import ACCEPT, FOLD, PLAYS, RAISE, Action, Kind
from engine.cards import COVERED, deck, strengths
from engine.hand import Hand, act, legal, waiting_on
from engine.rules import GOAL, seats_of, side_of
from engine.signals import MANILHA_SIGNALS, Signal
from engine.trick import after_card
from engine.view import view
from tests.review.samples import varied_states
from tests.support.oracle import forces
from truco.review.advice import Fact, Point
from truco.review.facts import explain

POSITIONS = 2500
CASES_EACH = 40
SHOWDOWNS = Point.BLUFF, Point.OPEN, Point.FAVOURED


class Case(NamedTuple):
    hand: Hand
    seat: int
    action: Action | None
    fact: Fact

    @property
    def side(self):
        return side_of(self.seat)

    @property
    def held(self):
        return self.hand.held[self.seat]

    def strength(self, card):
        return strengths(self.hand.deal.rules, self.hand.deal.vira)[card]

    def on_table(self, side):
        plays = self.hand.tricks[-1].plays
        return [each.card for each in plays if side_of(each.seat) == side and not each.covered]

    def unseen(self):
        deal, seen = self.hand.deal, view(self.hand, self.seat)
        known = {deal.vira, *seen.dealt, *(card for _, cards in seen.shown for card in cards)}
        known |= {play.card for trick in seen.tricks for play in trick.plays}
        return sorted(set(deck(deal.rules)) - known, key=lambda card: (self.strength(card), card))

    def trick_ends(self, action=None):
        """The hand once this trick is over, with each later seat playing low, level or high."""
        shown, last = dict(view(self.hand, self.seat).shown), len(self.hand.tricks)

        def ends(hand, unseen):
            if hand.outcome or len(hand.tricks) > last:
                yield hand
                return
            seat, top = hand.turn, hand.tricks[-1].standing.top
            is_known = seat == self.seat or seat in shown
            cards = sorted(hand.held[seat], key=self.strength) if is_known else unseen
            level = [card for card in cards if self.strength(card) == top][:1]
            for card in {cards[0], *level, cards[-1]}:
                held = (*hand.held[:seat], (card,), *hand.held[seat + 1 :])
                after = act(replace(hand, held=held), seat, PLAYS[card])
                yield from ends(after, [each for each in unseen if each != card])

        hand = act(self.hand, self.seat, action) if action else accepted(self.hand)
        return list(ends(hand, self.unseen()))

    def takers(self):
        number = len(self.hand.tricks) - 1
        return {end.tricks[number].standing.side for end in self.trick_ends(self.action)}

    def win_rate(self):
        """A seat that is to play starts with whichever card does best."""
        rng, hand = Random(0), accepted(self.hand)
        deals = [self.dealt_again(hand, rng) for _ in range(40)]
        cards = [each for each in legal(self.hand, self.seat) if each.kind is Kind.PLAY]
        lines = [[act(deal, self.seat, card) for deal in deals] for card in cards] or [deals]
        return max(fmean(self.share_of(greedy_end(each)) for each in line) for line in lines)

    def share_of(self, outcome):
        return 0.5 if outcome.side is None else outcome.side == self.side

    def dealt_again(self, hand, rng):
        known = {self.seat, *dict(view(hand, self.seat).shown)}
        stock = iter(rng.sample(unseen := self.unseen(), len(unseen)))
        held = [
            cards if seat in known else tuple(next(stock) for _ in cards)
            for seat, cards in enumerate(hand.held)
        ]
        return replace(hand, held=tuple(held))

    def is_signalled_by(self, side):
        seen = view(self.hand, self.seat)
        others = set(seats_of(seen.rules, side)) - {self.seat}
        said = [sent.signal for sent in seen.signals if sent.seat in others]
        card = self.fact.card
        return MANILHA_SIGNALS[self.strength(card)] in said and card in self.unseen()

    def is_ranked_right(self):
        fact, unseen = self.fact, self.unseen()
        better = {card for card in unseen if self.strength(card) > self.strength(fact.card)}
        return (set(fact.threats), fact.unseen) == (better, len(unseen))


def accepted(hand):
    return act(hand, waiting_on(hand)[0], ACCEPT) if hand.betting.pending else hand


def greedy_end(hand):
    """Everyone leads their best, takes a trick cheaply when they can, or throws their worst."""
    strength = strengths(hand.deal.rules, hand.deal.vira)
    while not hand.outcome:
        seat, standing = hand.turn, hand.tricks[-1].standing
        cards = [each.card for each in legal(hand, seat) if each.kind is Kind.PLAY]
        cards.sort(key=strength.get, reverse=standing.top == COVERED)
        taking = [card for card in cards if strength[card] > standing.top]
        is_ours = standing.side == side_of(seat)
        hand = act(hand, seat, PLAYS[(cards if is_ours else taking or cards)[0]])
    return hand.outcome


def winners(hands):
    return {hand.outcome.side if hand.outcome else "nobody yet" for hand in hands}


def is_played(case):
    return case.action == PLAYS[case.fact.card]


def is_top(case, side):
    top = case.hand.tricks[-1].standing.top
    return case.fact.card in case.on_table(side) and case.strength(case.fact.card) == top


def keeps(case):
    is_stronger = case.strength(case.fact.card) > case.strength(case.action.card)
    has_later = "nobody yet" in winners(case.trick_ends(case.action))
    return case.fact.card in case.held and is_stronger and has_later


def hides(case):
    hand = act(case.hand, case.seat, case.action)
    return (case.seat, Action(Kind.COVER, case.fact.card)) in hand.history


def cannot_take(case):
    standing = case.hand.tricks[-1].standing
    return is_played(case) and case.strength(case.fact.card) < standing.top


def cannot_lose(case):
    if view(case.hand, case.seat).shown or case.hand.deal.rules.seats > 2:
        return case.win_rate() >= 0.5
    return forces(case.hand, case.seat, or_tie=True)


def fold_loses_match(case):
    hand = case.hand
    while not hand.outcome:
        hand = act(hand, waiting_on(hand)[0], FOLD)
    return hand.score_after[1 - case.side] == GOAL


def is_best_card(case):
    own = [*case.held, *case.on_table(case.side)]
    is_best = all(case.strength(card) <= case.strength(case.fact.card) for card in case.held)
    return is_best and case.fact.card in own and case.fact.card in case.hand.deal.cards[case.seat]


def is_partners_card(case):
    partners = set(seats_of(case.hand.deal.rules, case.side)) - {case.seat}
    return any(case.fact.card in case.hand.deal.cards[each] for each in partners)


def is_on_top(case):
    standing = after_card(case.hand.tricks[-1].standing, case.seat, case.strength(case.fact.card))
    return is_played(case) and standing.top == case.strength(case.fact.card)


def is_asked_for(case):
    request, after = view(case.hand, case.seat).request, act(case.hand, case.seat, case.action)
    if request is Signal.TAKE_IT:
        return after.tricks[len(case.hand.tricks) - 1].standing.side == case.side
    if request is Signal.LEAVE_IT:
        return case.strength(case.action.card) == min(map(case.strength, case.held))
    return (request, case.action) == (Signal.CALL, RAISE)


CHECKS = {
    Point.WINS_HAND: lambda c: is_played(c) and winners(c.trick_ends(c.action)) == {c.side},
    Point.TAKES_TRICK: lambda c: is_on_top(c) and c.takers() == {c.side},
    Point.TIES_TRICK: lambda c: is_on_top(c) and c.takers() == {None},
    Point.SIDE_LEADS: lambda c: is_top(c, c.side) and not is_top_of_both(c),
    Point.CANNOT_BEAT: lambda c: (
        is_top(c, 1 - c.side)
        and all(c.strength(card) <= c.strength(c.fact.card) for card in c.held)
    ),
    Point.CANNOT_TAKE: cannot_take,
    Point.KEEPS: keeps,
    Point.HIDES: hides,
    Point.CANNOT_LOSE: cannot_lose,
    Point.CANNOT_WIN: lambda c: winners(c.trick_ends()) == {1 - c.side},
    Point.FOLD_LOSES_MATCH: fold_loses_match,
    Point.BLUFF: lambda c: c.action == RAISE and c.win_rate() < 0.5,
    Point.OPEN: lambda c: 0.1 < c.win_rate() < 0.9,
    Point.FAVOURED: lambda c: c.win_rate() > 0.45,
    Point.PARTNER_SIGNALLED: lambda c: c.is_signalled_by(c.side),
    Point.OPPONENT_SIGNALLED: lambda c: c.is_signalled_by(1 - c.side),
    Point.ASKED: is_asked_for,
    Point.WAITS: lambda c: c.seat not in waiting_on(c.hand),
    Point.BLIND: lambda c: c.hand.deal.blind,
    Point.CARD_RANK: lambda c: is_on_top(c) and c.is_ranked_right(),
    Point.BEST_CARD_RANK: lambda c: is_best_card(c) and c.is_ranked_right(),
    Point.PARTNER_CARD_RANK: lambda c: is_partners_card(c) and c.is_ranked_right(),
}


def is_top_of_both(case):
    return case.strength(case.fact.card) in map(case.strength, case.on_table(1 - case.side))


@pytest.fixture(scope="module")
def cases():
    found, rng = defaultdict(list), Random(0)
    for hand in varied_states(POSITIONS, rng):
        for seat in range(hand.deal.rules.seats):
            seen = view(hand, seat)
            waits = [None] if seen.legal and seat not in seen.waiting_on else []
            for action in *seen.legal, *waits:
                # Explaining a call takes a simulation, and calls are the commonest action.
                if action == RAISE and rng.random() > 0.2:
                    continue
                fact = explain(seen, seat, action)
                # `win_rate` deals at random, whatever signals and forced cards say.
                if fact.point not in SHOWDOWNS or not (seen.signals or seen.must_play_highest):
                    found[fact.point].append(Case(hand, seat, action, fact))
    return found


@pytest.mark.parametrize("point", Point)
def test_the_fact_is_true(cases, point):
    found = cases[point]
    assert len(found) >= 3
    for case in Random(0).sample(found, min(CASES_EACH, len(found))):
        assert CHECKS[point](case), (case.hand.deal.cards, case.hand.history, case)
