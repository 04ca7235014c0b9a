"""Chances, cards, actions, seats and facts, in the active language."""

from collections.abc import Callable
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
from truco.review.advice import Fact, Point
from truco.review.labels import Names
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
    Point.SIDE_LEADS: gettext_lazy("Your side is winning this trick with the %(card)s."),
    Point.CANNOT_BEAT: gettext_lazy("You hold nothing that beats their %(card)s."),
    Point.CANNOT_TAKE: gettext_lazy("This %(card)s can't take the trick."),
    Point.KEEPS: gettext_lazy("This keeps your %(card)s for later."),
    Point.HIDES: gettext_lazy("Covered, your %(card)s stays a secret."),
    Point.CANNOT_LOSE: gettext_lazy("Played right, this hand can't be lost."),
    Point.CANNOT_WIN: gettext_lazy("No card can save this hand now."),
    Point.FOLD_LOSES_MATCH: gettext_lazy("Folding would lose the match."),
    Point.BLUFF: gettext_lazy("A bluff: on the cards alone, you would probably lose."),
    Point.OPEN: gettext_lazy("On the cards alone, this hand could go either way."),
    Point.FAVOURED: gettext_lazy("On the cards alone, you would probably win."),
    Point.PARTNER_SIGNALLED: gettext_lazy("Your partner signalled the %(card)s."),
    Point.OPPONENT_SIGNALLED: gettext_lazy("You caught them signalling the %(card)s."),
    Point.ASKED: gettext_lazy("This is what your partner signalled for."),
    Point.WAITS: gettext_lazy("It isn't your turn, so you don't have to call now."),
    Point.BLIND: gettext_lazy("Nobody sees any cards: it is all luck."),
}
# These fill `what` in the sentences of `fact_sentence`.
RANKED: Final = {
    Point.CARD_RANK: pgettext_lazy("card that is beaten", "this %(card)s"),
    Point.BEST_CARD_RANK: pgettext_lazy("card that is beaten", "your best, the %(card)s"),
    Point.PARTNER_CARD_RANK: pgettext_lazy("card that is beaten", "your partner's %(card)s"),
}


def percent(share: float) -> str:
    """Only what is certain shows as 0% or 100%."""
    rounded = round(100 * share)
    return f"{rounded if share in (0, 1) else min(99, max(1, rounded))}%"


def signed(change: float) -> str:
    """Halves round away from zero, so that the smallest cost shows as one point."""
    rounded = int(100 * abs(change) + 0.5)
    return f"{'+' if change > 0 else '−'}{rounded}%" if rounded else "0%"


def card_words(card: Card, hand: Situation) -> SafeString:
    return _card_words(card, manilha_place(hand.rules, hand.vira, card), get_language())


@cache
def _card_words(card: Card, manilha: int, language: str) -> SafeString:
    context = {"card": card, "manilha": manilha}
    return SafeString(render_to_string("review/card.html", context).strip())


def action_words(action: Action | None, view: SeatView) -> SafeString:
    """`view` is any seat's, from just before the action."""
    if action is None:
        return escape(pgettext("review", "Wait"))
    if action.kind is Kind.RAISE:
        return escape(call(view.rules.ladder, view.betting.step + view.betting.pending + 1))
    if action.card is None:
        return escape(CARDLESS[action.kind])
    card = card_words(action.card, view)
    if action.kind is Kind.COVER:
        return SafeString(gettext("Cover %(card)s") % {"card": card})
    return card


def fact_words(fact: Fact, view: SeatView) -> SafeString:
    return SafeString(fact_sentence(fact, view, lambda card: card_words(card, view)))


def fact_sentence(fact: Fact, view: SeatView, write: Callable[[Card], str] = str) -> str:
    """`write` gives each card its form. By default that is its notation."""
    card = {"card": fact.card and write(fact.card)}
    if fact.point in FACTS:
        return FACTS[fact.point] % card
    values = {"what": RANKED[fact.point] % card, "count": len(fact.threats), "unseen": fact.unseen}
    match fact.threats:
        case []:
            return gettext("No unseen card beats %(what)s.") % values
        case [threat] if manilha_place(view.rules, view.vira, threat) == 1:
            return gettext("Of the unseen cards, only the zap beats %(what)s.") % values
        case [threat]:
            values["threat"] = write(threat)
            return gettext("Of the unseen cards, only the %(threat)s beats %(what)s.") % values
    return gettext("%(count)s of the %(unseen)s unseen cards beat %(what)s.") % values


def seat_names(known: Names, own: Seat) -> list[str]:
    """By seat. Those with no `known` name go by their part, numbered in order from `own`."""
    seats = len(known)

    def part(away: int) -> str:
        number = {"number": (away + 1) // 2}
        if away % 2:
            many = pgettext("review", "Opponent %(number)s") % number
            return many if seats > 2 else pgettext("review", "Opponent")
        many = pgettext("review", "Partner %(number)s") % number
        return many if seats > 4 else pgettext("review", "Partner")

    return [
        gettext("You") if seat == own else name or part((seat - own) % seats)
        for seat, name in enumerate(known)
    ]
