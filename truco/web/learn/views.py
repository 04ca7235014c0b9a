from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.vary import vary_on_headers

from engine.cards import FULL_DECK, Card, manilha_place
from engine.rules import Rules, Variant
from engine.view import view
from truco.web.learn import examples, lesson, levels
from truco.web.learn.examples import THEM, YOU, Face
from truco.web.presenters import words
from truco.web.presenters.signal_words import SIGNALS


def _vira_context(request: HttpRequest) -> dict[str, Any]:
    choices = examples.one_of_each_rank()
    vira = Card(request.GET.get("vira", choices[2]))
    if vira not in FULL_DECK:
        raise Http404
    return {"viras": choices, "vira": vira, "order": examples.card_order(Rules(), vira)}


def _variant(variant: Variant) -> dict[str, Any]:
    points, choice = examples.one_hand_away(variant)
    ladder, prices = Rules(variant).ladder, examples.call_prices(variant)
    return {
        "ladder": ladder,
        "calls": [(words.call(ladder, step), price) for step, price in enumerate(prices, 1)],
        "brink": points,
        "choice": choice,
    }


async def rules(request: HttpRequest) -> HttpResponse:
    context = _vira_context(request) | {
        "paulista": _variant("paulista"),
        "mineiro": _variant("mineiro"),
        "fixed": examples.card_order(Rules("mineiro"), None),
        "ties": examples.ties(),
        "covering": examples.covering(),
        "signals": SIGNALS,
        "levels": words.LEVELS,
        "measured": levels.measured(),
    }
    return render(request, "learn/rules.html", context)


async def card_order(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/vira.html", _vira_context(request))


@vary_on_headers("HX-Request")
async def first_hand(request: HttpRequest) -> HttpResponse:
    """The address holds the step and the learner's choice, so the server keeps nothing."""
    asked, action = request.GET.get("step", "0"), request.GET.get("action", "")
    if asked not in map(str, range(len(lesson.STEPS))):
        raise Http404
    number = int(asked)
    correction = lesson.STEPS[number].instead.get(action)
    if action and action == lesson.STEPS[number].wanted:
        number += 1
    elif "back" in request.GET:
        number = max(number - 1, 0)
    part = "lesson" if "HX-Request" in request.headers else "first_hand"
    return render(request, f"learn/{part}.html", _step_context(number, correction))


def _step_context(number: int, correction: str | None) -> dict[str, Any]:
    step, hand = lesson.STEPS[number], lesson.hand_at(number)
    seen = view(hand, YOU)
    if step.topic in ("deal", "order"):
        vira, held = None, [Face(card) for card in seen.hand]
        order = examples.Order(tuple(map(Face, examples.one_of_each_rank())), ())
    else:
        vira, order = seen.vira, examples.card_order(seen.rules, seen.vira)
        held = [Face(card, manilha_place(seen.rules, vira, card)) for card in seen.hand]
    return {
        "number": number,
        "last": len(lesson.STEPS) - 1,
        "step": step,
        "line": gettext(correction or step.line),
        "corrected": bool(correction),
        "view": seen,
        "vira": vira,
        "order": order,
        "held": held,
        "can_play": step.wanted != lesson.NEXT and any(each.card for each in seen.legal),
        "their_cards": range(seen.cards_left(THEM)),
        "duels": examples.duels(hand),
        "stakes": seen.rules.ladder[seen.betting.step :],
        "calls": [words.call(seen.rules.ladder, seen.betting.step + up) for up in (1, 2)],
    }
