"""Cards as pictures and as words."""

from functools import cache

from django.template import Library
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from engine.cards import Card

register = Library()


@register.simple_tag(name="card")
def card_html(card: Card | None, manilha: int = 0) -> SafeString:
    """None is a card's back. `manilha` is its place among them, 1 (zap) to 4, or 0."""
    return _card_html(card, manilha, get_language())


@cache
def _card_html(card: Card | None, manilha: int, language: str) -> SafeString:
    context = {"card": card, "manilha": manilha, "name": card_name(card, manilha)}
    return SafeString(render_to_string("cards/card.html", context).strip())


@register.simple_tag
def card_name(card: Card | None, manilha: int = 0) -> str:
    return card or ""
