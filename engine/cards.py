"""The deck and the order of its cards."""

from collections.abc import Mapping
from functools import cache
from typing import Final, NewType

from engine.rules import Rules

Card = NewType("Card", str)

RANKS: Final = "4567QJKA23"
CLEAN_RANKS: Final = "QJKA23"
SUITS: Final = "chsd"
FULL_DECK: Final = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
FIXED_MANILHAS: Final = (Card("4c"), Card("7h"), Card("As"), Card("7d"))
UNKNOWN: Final = Card("??")

# Strengths: 0 is a covered card, 1 to 10 follow RANKS, and 11 to 14 are the manilhas.
COVERED: Final = 0
THREE: Final = RANKS.index("3") + 1
ZAP: Final = 14


def ranks(rules: Rules) -> str:
    """The ranks dealt in all four suits, weakest first."""
    return RANKS if rules.deck == "full" else CLEAN_RANKS


@cache
def deck(rules: Rules) -> tuple[Card, ...]:
    kept = FIXED_MANILHAS if rules.variant == "mineiro" else ()
    return tuple(card for card in FULL_DECK if card[0] in ranks(rules) or card in kept)


def manilhas(rules: Rules, vira: Card | None) -> tuple[Card, ...]:
    """Strongest first. Mineiro has no vira."""
    if vira is None:
        return FIXED_MANILHAS
    order = ranks(rules)
    rank = order[(order.index(vira[0]) + 1) % len(order)]
    return tuple(Card(rank + suit) for suit in SUITS)


@cache
def strengths(rules: Rules, vira: Card | None) -> Mapping[Card, int]:
    """The strength of every card of the deck, the vira included."""
    plain = {card: RANKS.index(card[0]) + 1 for card in deck(rules)}
    top = {card: ZAP - place for place, card in enumerate(manilhas(rules, vira))}
    return frozendict(plain | top)


def manilha_place(rules: Rules, vira: Card | None, card: Card | None) -> int:
    """1 for the zap down to 4 for the weakest manilha; 0 for any other card."""
    strength = strengths(rules, vira)[card] if card else COVERED
    return ZAP + 1 - strength if strength > len(RANKS) else 0
