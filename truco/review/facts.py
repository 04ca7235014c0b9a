"""The plainest true thing to say for an action, from one seat's view alone."""

from random import Random
from typing import Final

from engine.actions import ACCEPT, FOLD, RAISE, Action, Kind
from engine.ai.levels.certainty import Knowledge
from engine.ai.levels.requests import obedient
from engine.ai.levels.showdown import prospects
from engine.ai.sim.position import Position
from engine.cards import COVERED, Card, strengths
from engine.rules import Seat, seats_of, side_of
from engine.signals import MANILHA_SIGNALS
from engine.view import SeatView
from truco.review.advice import Fact, Point
from truco.review.endings import goes_on, standing_after, takers, unseen_cards, winners

# A call is a bluff when the side's cards win less often than the first, and sound over the second.
UNLIKELY: Final = 0.35
LIKELY: Final = 0.65
SHOWDOWNS: Final = 200


def explain(view: SeatView, seat: Seat, action: Action | None) -> Fact:
    """None is the choice to wait instead of calling out of turn."""
    if view.blind:
        return Fact(Point.BLIND)
    if action is None:
        return Fact(Point.WAITS)
    if seat in view.waiting_on and action in obedient(view):
        return Fact(Point.ASKED)
    if action.card:
        return _about_card(view, seat, action)
    knowledge = Knowledge(view, seat)
    if action != FOLD and knowledge.cannot_lose():
        return Fact(Point.CANNOT_LOSE)
    if action == RAISE:
        return _about_call(view, seat)
    if view.fold_loses_match:
        return Fact(Point.FOLD_LOSES_MATCH)
    return Fact(Point.CANNOT_WIN) if knowledge.is_lost() else _about_answer(view, seat, action)


def _about_card(view: SeatView, seat: Seat, action: Action) -> Fact:
    card, side, trick = action.card, side_of(seat), view.tricks[-1]
    assert card
    if Knowledge(view, seat).is_lost():
        return Fact(Point.CANNOT_WIN)
    strength, before = strengths(view.rules, view.vira), trick.standing
    after, results = standing_after(view, action), takers(view, action)
    is_on_top = after.top == strength[card] and action.kind is Kind.PLAY
    if is_on_top and before.side != side:
        if winners(view, action) == {side}:
            return Fact(Point.WINS_HAND, card)
        if results in ({side}, {None}):
            return Fact(Point.TIES_TRICK if after.tied else Point.TAKES_TRICK, card)
    strongest = max(view.hand, key=strength.__getitem__)
    if after.top == before.top != COVERED:
        if before.side == side:
            return Fact(Point.SIDE_LEADS, _top_card(view, seat))
        if strength[strongest] < before.top:
            return Fact(Point.CANNOT_BEAT, _top_card(view, seat))
    # A hand that only a tie would prolong has no "later" to speak of, unless the tie is certain.
    has_later = any(goes_on(view, taker) for taker in results - {None} or results)
    if has_later and strength[card] < strength[strongest] and not (is_on_top and trick.plays):
        return Fact(Point.KEEPS, strongest)
    if action.kind is Kind.COVER:
        return Fact(Point.HIDES, card)
    if not is_on_top:
        return Fact(Point.CANNOT_TAKE, card)
    return _rank(view, Point.CARD_RANK, card)


def _about_call(view: SeatView, seat: Seat) -> Fact:
    """A call is judged by how often the side's cards win the hand, not by any one of them."""
    chance = _showdown(view)
    if chance < UNLIKELY:
        return Fact(Point.BLUFF)
    if signalled := _signalled(view, seat, side_of(seat)):
        return Fact(Point.PARTNER_SIGNALLED, signalled)
    return Fact(Point.OPEN if chance < LIKELY else Point.FAVOURED)


def _showdown(view: SeatView) -> float:
    """The side's chance in the hand if nobody folds, over deals that fit the signals seen."""
    return prospects(Position(view), view.legal, SHOWDOWNS, Random(0))[1]


def _about_answer(view: SeatView, seat: Seat, action: Action) -> Fact:
    """An answer stands on the side's best card that still counts: held, or on top of the trick."""
    strength, standing = strengths(view.rules, view.vira), view.tricks[-1].standing
    side = side_of(seat)
    # Partners' cards are shown only in the hand of eleven, which is answered before any is played.
    cards = [*view.hand, *(card for _, dealt in view.shown for card in dealt)]
    cards += [card for other, card in _top_plays(view) if side_of(other) == side]
    best = max(cards, key=strength.__getitem__, default=None)
    signalled = _signalled(view, seat, side if action == ACCEPT else 1 - side)
    if signalled and (not best or strength[signalled] > strength[best]):
        point = Point.PARTNER_SIGNALLED if action == ACCEPT else Point.OPPONENT_SIGNALLED
        return Fact(point, signalled)
    if standing.side == 1 - side and (
        not best or (action == FOLD and strength[best] < standing.top)
    ):
        return Fact(Point.CANNOT_BEAT, _top_card(view, seat))
    if best is None:
        return Fact(Point.HIDES, view.plays_of(seat)[-1].card)
    return _rank(
        view, Point.BEST_CARD_RANK if best in view.dealt else Point.PARTNER_CARD_RANK, best
    )


def _signalled(view: SeatView, seat: Seat, side: int) -> Card | None:
    """The best manilha that another seat of this side was seen to signal, and may still hold."""
    strength = strengths(view.rules, view.vira)
    others = [each for each in seats_of(view.rules, side) if each != seat and view.cards_left(each)]
    said = {signal for other in others for signal in view.card_signals(other)}
    cards = [card for card in unseen_cards(view) if MANILHA_SIGNALS.get(strength[card]) in said]
    return max(cards, key=strength.__getitem__, default=None)


def _top_plays(view: SeatView) -> list[tuple[Seat, Card]]:
    trick, strength = view.tricks[-1], strengths(view.rules, view.vira)
    return [
        (play.seat, play.card)
        for play in trick.plays
        if play.card and play.shown(strength) == trick.standing.top != COVERED
    ]


def _top_card(view: SeatView, seat: Seat) -> Card:
    """The card that leads the trick in play; of tied cards, an opponent's."""
    return max(_top_plays(view), key=lambda play: side_of(play[0]) != side_of(seat))[1]


def _rank(view: SeatView, point: Point, card: Card) -> Fact:
    strength, unseen = strengths(view.rules, view.vira), unseen_cards(view)
    threats = tuple(each for each in unseen if strength[each] > strength[card])
    return Fact(point, card, threats, len(unseen))
