"""Chances, cards, actions, seats and facts, in the active language."""

from functools import cache
from typing import Final

from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, gettext_lazy, pgettext, pgettext_lazy

from engine.actions import Action, Kind
from engine.cards import Card, manilha_place
from engine.deal import Situation
from engine.rules import Seat
from engine.view import SeatView
from truco.review.facts import Fact, Point
from truco.web.presenters.words import LEVELS, call

VARIANTS: Final = {"paulista": "Paulista", "mineiro": "Mineiro"}
SIZES: Final = {
    2: pgettext_lazy("table", "One on one"),
    4: pgettext_lazy("table", "Pairs"),
    6: pgettext_lazy("table", "Trios"),
}
OPPONENTS: Final = LEVELS | {None: pgettext_lazy("review", "People")}
CARDLESS: Final = {
    Kind.COVER: pgettext_lazy("review", "Covered card"),
    Kind.BLIND: pgettext_lazy("review", "Top card"),
    Kind.ACCEPT: pgettext_lazy("review", "Accept"),
    Kind.FOLD: pgettext_lazy("review", "Fold"),
    Kind.CONCEDE: pgettext_lazy("table", "Concede"),
}
FACTS: Final = {
    Point.WINS_HAND: gettext_lazy("This %(card)s wins the hand."),
    Point.TAKES_TRICK: gettext_lazy("This %(card)s is enough to take the trick."),
    Point.TIES_TRICK: gettext_lazy("This %(card)s ties the trick."),
    Point.PARTNER_LEADS: gettext_lazy("Your side is winning this trick with the %(card)s."),
    Point.CANNOT_BEAT: gettext_lazy("You hold nothing that beats their %(card)s."),
    Point.KEEPS: gettext_lazy("This keeps your %(card)s for later."),
    Point.HIDES: gettext_lazy("Covered, your %(card)s stays a secret."),
    Point.FOLD_LOSES_MATCH: gettext_lazy("Folding would lose the match."),
    Point.BLUFF: gettext_lazy("A bluff: your best card is only the %(card)s."),
    Point.BLIND: gettext_lazy("Nobody sees any cards: it is all luck."),
}
# For no card that beats it, only the zap, only one other, and several.
RANKS: Final = {
    Point.CARD_RANK: (
        gettext_lazy("No card that you haven't seen beats this %(card)s."),
        gettext_lazy("Only the zap beats this %(card)s."),
        gettext_lazy("Only the %(threat)s beats this %(card)s."),
        gettext_lazy("%(count)s of the %(unseen)s unseen cards beat this %(card)s."),
    ),
    Point.BEST_CARD_RANK: (
        gettext_lazy("No card that you haven't seen beats your %(card)s."),
        gettext_lazy("Only the zap beats your %(card)s."),
        gettext_lazy("Only the %(threat)s beats your %(card)s."),
        gettext_lazy("%(count)s of the %(unseen)s unseen cards beat your best, the %(card)s."),
    ),
}


def percent(share: float) -> str:
    """Only what is certain shows as 0% or 100%."""
    rounded = round(100 * share)
    return f"{rounded if share in (0, 1) else min(99, max(1, rounded))}%"


def signed(change: float) -> str:
    rounded = round(100 * change)
    return f"{rounded:+}%".replace("-", "−") if rounded else "0%"


def card_words(card: Card, hand: Situation) -> SafeString:
    return _card_words(card, manilha_place(hand.rules, hand.vira, card), get_language())


@cache
def _card_words(card: Card, manilha: int, language: str) -> SafeString:
    context = {"card": card, "manilha": manilha}
    return SafeString(render_to_string("review/card.html", context).strip())


def action_words(action: Action, view: SeatView) -> SafeString:
    """`view` is any seat's, from just before the action."""
    if action.kind is Kind.RAISE:
        return escape(call(view.rules.ladder, view.betting.step + view.betting.pending + 1))
    if action.card is None:
        return escape(CARDLESS[action.kind])
    card = card_words(action.card, view)
    return _fill(gettext("Cover %(card)s"), card=card) if action.kind is Kind.COVER else card


def fact_words(fact: Fact, view: SeatView) -> SafeString:
    card = card_words(fact.card, view) if fact.card else ""
    if fact.point in FACTS:
        return _fill(FACTS[fact.point], card=card)
    none, zap, one, several = RANKS[fact.point]
    match fact.threats:
        case []:
            return _fill(none, card=card)
        case [threat]:
            is_zap = manilha_place(view.rules, view.vira, threat) == 1
            return _fill(zap if is_zap else one, card=card, threat=card_words(threat, view))
    return _fill(several, card=card, count=len(fact.threats), unseen=fact.unseen)


def seat_names(seats: int, own: Seat) -> list[str]:
    """By seat. Where a side has several, they are numbered in playing order from `own`."""

    def name(away: int) -> str:
        number = {"number": (away + 1) // 2}
        if not away:
            return gettext("You")
        if away % 2:
            many = pgettext("review", "Opponent %(number)s") % number
            return many if seats > 2 else pgettext("review", "Opponent")
        many = pgettext("review", "Partner %(number)s") % number
        return many if seats > 4 else pgettext("review", "Partner")

    return [name((seat - own) % seats) for seat in range(seats)]


def _fill(sentence: object, **safe: object) -> SafeString:
    return SafeString(escape(sentence) % safe)
