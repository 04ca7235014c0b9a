"""Advice as markup, for the table's hint and for the review."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.actions import Action, Kind
from engine.view import SeatView
from truco.review.advice import Advice
from truco.web.review.words import action_words, fact_words, percent


def render_hint(advice: Advice, view: SeatView) -> SafeString:
    ranked = sorted(advice.choices, key=lambda each: (each != advice.best, -each.chance))
    context = {
        "advice": advice,
        "fact": fact_words(advice.fact, view),
        "fact_names_best": advice.best.action == Action(Kind.PLAY, advice.fact.card),
        "choices": [
            (each, action_words(each.action, view), percent(each.chance)) for each in ranked
        ],
    }
    return SafeString(render_to_string("review/hint.html", context))
