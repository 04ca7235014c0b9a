"""What the rules page shows, worked out by the engine."""

from itertools import groupby

from msgspec import Struct

from engine.actions import ACCEPT, FOLD, RAISE, parse_action
from engine.cards import SUITS, Card, deck, manilha_place, ranks, strengths
from engine.deal import Deal
from engine.hand import Hand, act, legal, start, waiting_on
from engine.rules import GOAL, Rules, Score, Side, Variant, is_one_hand_away

YOU, THEM = 0, 1


class Face(Struct, frozen=True):
    """A card to draw, with its place among the manilhas. None is face down."""

    card: Card | None
    place: int = 0


class Order(Struct, frozen=True):
    """One card for each strength, weakest first."""

    plain: tuple[Face, ...]
    manilhas: tuple[Face, ...]


class ShownTrick(Struct, frozen=True):
    """A trick, one on one. `winner` is None for a tie, and while a card is missing."""

    yours: Face | None
    theirs: Face | None
    winner: Side | None


class Price(Struct, frozen=True):
    """What a hand is worth if a call is accepted, and what a fold gives away."""

    accepted: int
    folded: int


def one_of_each_rank() -> tuple[Card, ...]:
    return tuple(Card(rank + SUITS[at % len(SUITS)]) for at, rank in enumerate(ranks(Rules())))


def card_order(rules: Rules, vira: Card | None) -> Order:
    strength = strengths(rules, vira).__getitem__
    equals = [list(group) for _, group in groupby(sorted(deck(rules), key=strength), strength)]
    cards = [group[at % len(group)] for at, group in enumerate(equals)]
    faces = [Face(card, manilha_place(rules, vira, card)) for card in cards]
    return Order(tuple(f for f in faces if not f.place), tuple(f for f in faces if f.place))


def dealt(
    yours: str,
    theirs: str,
    variant: Variant = "paulista",
    score: Score = (0, 0),
    dealer: int = THEM,
) -> Hand:
    """In Paulista the vira is a 6, so the manilhas are the 7s."""
    cards = tuple(tuple(map(Card, each.split())) for each in (yours, theirs))
    vira = Card("6d") if variant == "paulista" else None
    return start(Deal(Rules(variant), dealer, score, vira, cards))


def played(hand: Hand, *actions: str) -> Hand:
    for action in actions:
        hand = act(hand, waiting_on(hand)[0], parse_action(action))
    return hand


def duels(hand: Hand) -> list[ShownTrick]:
    rules, vira, found = hand.deal.rules, hand.deal.vira, []
    for trick in hand.tricks:
        cards = {play.seat: None if play.covered else play.card for play in trick.plays}
        faces = {seat: Face(card, manilha_place(rules, vira, card)) for seat, card in cards.items()}
        winner = trick.standing.side if len(faces) == rules.seats else None
        if faces:
            found.append(ShownTrick(faces.get(YOU), faces.get(THEM), winner))
    return found


class Example(Struct, frozen=True):
    duels: list[ShownTrick]
    hand: Hand


def example(yours: str, theirs: str, covered: str = "") -> Example:
    """Both seats play their cards in the order given, until the hand is decided."""
    hand = dealt(yours, theirs)
    while not hand.outcome:
        card = hand.held[hand.turn][0]
        hand = played(hand, f"cover {card}" if card == covered else card)
    return Example(duels(hand), hand)


def ties() -> list[Example]:
    return [
        example("Kh 2s 4d", "Kc Ah 5s"),
        example("3d Qs 4c", "Js Qh 5h"),
        example("As 5h 2c", "3h 4s 2d"),
        example("Jd 5c Ah", "Jc 5d As"),
    ]


def covering() -> Example:
    return example("3s 2h 7c", "Kd 4c Ah", covered="2h")


def _price(asked: Hand) -> Price:
    seat = waiting_on(asked)[0]
    return Price(act(asked, seat, ACCEPT).stake, act(asked, seat, FOLD).stake)


def call_prices(variant: Variant) -> list[Price]:
    hand, prices = dealt("3s 2h 5c", "Kd 4s Ah", variant), []
    while RAISE in legal(hand, seat := waiting_on(hand)[0]):
        hand = act(hand, seat, RAISE)
        prices.append(_price(hand))
    return prices


def one_hand_away(variant: Variant) -> tuple[int, Price]:
    """The score that brings the hand of eleven (or of ten), and the choice that it offers."""
    points = next(each for each in range(GOAL) if is_one_hand_away(Rules(variant), each))
    return points, _price(dealt("3s 2h 5c", "Kd 4s Ah", variant, (points, 0)))
