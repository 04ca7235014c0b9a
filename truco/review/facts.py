"""The plainest true thing to say for an action, from one seat's view alone."""

from enum import Enum, auto

from msgspec import Struct

from engine.actions import Action, Kind
from engine.cards import COVERED, Card, strengths
from engine.deal import CARDS_EACH
from engine.outcome import hand_winner
from engine.rules import GOAL, Seat, side_of
from engine.trick import after_card
from engine.view import SeatView


class Point(Enum):
    WINS_HAND = auto()
    TAKES_TRICK = auto()
    TIES_TRICK = auto()
    PARTNER_LEADS = auto()
    CANNOT_BEAT = auto()
    KEEPS = auto()
    HIDES = auto()
    CARD_RANK = auto()
    BEST_CARD_RANK = auto()
    FOLD_LOSES_MATCH = auto()
    BLUFF = auto()
    BLIND = auto()


class Fact(Struct, frozen=True):
    """For the two ranks, `threats` are those of the `unseen` cards that beat `card`."""

    point: Point
    card: Card | None = None
    threats: tuple[Card, ...] = ()
    unseen: int = 0


def explain(view: SeatView, seat: Seat, action: Action) -> Fact:
    if view.blind:
        return Fact(Point.BLIND)
    if action.card is not None:
        return _about_card(view, seat, action.card, action.kind is Kind.COVER)
    if view.betting.pending and view.score[1 - side_of(seat)] + view.stake >= GOAL:
        return Fact(Point.FOLD_LOSES_MATCH)
    return _about_call(view, seat, action.kind)


def _about_card(view: SeatView, seat: Seat, card: Card, covered: bool) -> Fact:
    strength, side, trick = strengths(view.rules, view.vira), side_of(seat), view.tricks[-1]
    before = trick.standing
    after = after_card(before, seat, COVERED if covered else strength[card])
    strongest = max(view.hand, key=strength.__getitem__)
    if len(trick.plays) == view.rules.seats - 1 and not covered and before.side != side:
        decided = hand_winner([*(each.standing.side for each in view.tricks[:-1]), after.side])
        if decided and decided[0] == side:
            return Fact(Point.WINS_HAND, card)
        if after.side != 1 - side:
            return Fact(Point.TIES_TRICK if after.tied else Point.TAKES_TRICK, card)
    if after.top == before.top != COVERED and (top := _top_card(view)):
        if before.side == side:
            return Fact(Point.PARTNER_LEADS, top)
        if strength[strongest] < before.top:
            return Fact(Point.CANNOT_BEAT, top)
    is_on_top = bool(trick.plays) and after.top == strength[card]
    if strength[card] < strength[strongest] and not is_on_top:
        return Fact(Point.KEEPS, strongest)
    return Fact(Point.HIDES, card) if covered else _rank(view, Point.CARD_RANK, card)


def _about_call(view: SeatView, seat: Seat, kind: Kind) -> Fact:
    """A call stands on the side's best card that still counts: in a hand, or winning the trick."""
    strength, standing = strengths(view.rules, view.vira), view.tricks[-1].standing
    top = _top_card(view)
    cards = list(view.hand)
    for partner, dealt in view.shown:
        played = [play.card for play in view.plays_of(partner)]
        cards += [card for card in dealt if card not in played]
    if top and standing.side != 1 - side_of(seat):
        cards += [
            play.card
            for play in view.tricks[-1].plays
            if play.card and not play.covered and side_of(play.seat) == side_of(seat)
        ]
    best = max(cards, key=strength.__getitem__, default=None)
    is_beaten = standing.side != side_of(seat) and (not best or strength[best] < standing.top)
    if top and is_beaten and (kind is Kind.FOLD or not best):
        return Fact(Point.CANNOT_BEAT, top)
    if best is None:
        return Fact(Point.HIDES, view.plays_of(seat)[-1].card)
    if best not in view.dealt:
        return _rank(view, Point.CARD_RANK, best)
    rank = _rank(view, Point.BEST_CARD_RANK, best)
    is_weak = 3 * len(rank.threats) > rank.unseen or (is_beaten and len(view.tricks) == CARDS_EACH)
    return Fact(Point.BLUFF, best) if kind is Kind.RAISE and is_weak else rank


def _top_card(view: SeatView) -> Card | None:
    """The card that leads the trick in play; of tied cards, an opponent's."""
    trick, strength = view.tricks[-1], strengths(view.rules, view.vira)
    faces = [
        (strength[play.card], side_of(play.seat) != side_of(view.seat or 0), play.card)
        for play in trick.plays
        if play.card and not play.covered
    ]
    return max(faces)[2] if faces else None


def _rank(view: SeatView, point: Point, card: Card) -> Fact:
    strength = strengths(view.rules, view.vira)
    seen = {view.vira, *view.dealt, *(each for _, cards in view.shown for each in cards)}
    seen.update(play.card for trick in view.tricks for play in trick.plays)
    unseen = [each for each in strength if each not in seen]
    threats = tuple(each for each in unseen if strength[each] > strength[card])
    return Fact(point, card, threats, len(unseen))
