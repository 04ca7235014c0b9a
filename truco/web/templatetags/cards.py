"""Cards as pictures and as words."""

from functools import cache
from typing import Final

from django.template import Library
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext, pgettext_lazy

from engine.cards import UNKNOWN, Card

register = Library()

RANK_NAMES: Final = {
    "Q": pgettext_lazy("card", "Queen"),
    "J": pgettext_lazy("card", "Jack"),
    "K": pgettext_lazy("card", "King"),
    "A": pgettext_lazy("card", "Ace"),
}
SUIT_NAMES: Final = {
    "c": pgettext_lazy("card", "clubs"),
    "h": pgettext_lazy("card", "hearts"),
    "s": pgettext_lazy("card", "spades"),
    "d": pgettext_lazy("card", "diamonds"),
}
MANILHA_NAMES: Final = ("zap", "copas", "espadilha", "pica-fumo")


@register.simple_tag(name="card")
def card_html(card: Card | None, manilha: int = 0) -> SafeString:
    """None is a card's back. `manilha` is its place among them, 1 (zap) to 4, or 0."""
    return _card_html(card, manilha, get_language())


@cache
def _card_html(card: Card | None, manilha: int, language: str) -> SafeString:
    context = {"manilha": manilha, "name": card_name(card, manilha)}
    if card and card != UNKNOWN:
        context |= {"rank": card[0], "suit": card[1]}
    return SafeString(render_to_string("cards/card.html", context).strip())


@register.simple_tag
def card_name(card: Card | None, manilha: int = 0) -> str:
    if not card or card == UNKNOWN:
        return pgettext("card", "Face-down card")
    words = {"rank": RANK_NAMES.get(card[0], card[0]), "suit": SUIT_NAMES[card[1]]}
    name = pgettext("card", "%(rank)s of %(suit)s") % words
    if not manilha:
        return name
    nickname = manilha_name(manilha)
    # In Portuguese this one is named after its suit: "7 de copas, copas" would sound like a slip.
    return f"{name}, manilha {nickname}" if name.endswith(nickname) else f"{name}, {nickname}"


@register.simple_tag
def manilha_name(place: int) -> str:
    return MANILHA_NAMES[place - 1]
