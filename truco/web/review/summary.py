"""A reviewed match as a whole: its heading, its chart and its list of hands."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.translation import gettext, pgettext

from engine.hand import Hand
from engine.match import winner
from engine.rules import Seat, side_of
from truco.review.analysis import HandReview
from truco.review.chart import match_chart
from truco.review.matches import Opened
from truco.review.signals import SignalCount, count_signals
from truco.web.review.hand import Verdict, ours_first, verdict
from truco.web.review.words import SIZES, VARIANTS, percent, seat_names, signed


def render_heading(opened: Opened, index: int) -> str:
    listing = opened.listings[index]
    side = winner(listing.score)
    players = [
        name or gettext("Player %(number)s") % {"number": number}
        for number, name in enumerate(opened.match.names[-1], 1)
    ]
    context = {
        "opened": opened,
        "index": index,
        "listing": listing,
        "variant": VARIANTS[listing.rules.variant],
        "size": SIZES[listing.rules.seats],
        "score": ours_first(listing.score, opened.seat),
        "won": None if side is None else side == side_of(opened.seat),
        "players": players,
        "name": players[opened.seat],
        "matches": [
            f"{number}. {VARIANTS[each.rules.variant]}, {each.score[0]} × {each.score[1]}"
            for number, each in enumerate(opened.listings, 1)
        ],
    }
    return render_to_string("review/heading.html", context)


def render_chart(reviews: Sequence[HandReview]) -> str:
    chart = match_chart(reviews)
    decisions = [decision for review in reviews for decision in review.decisions]
    context = {
        "chart": chart,
        "faults": [
            points[decision.step + 2]
            for review, points in zip(reviews, chart.points, strict=True)
            for decision in review.decisions
            if decision.played.cost
        ],
        "label_every": 1 + len(reviews) // 16,
        "first": percent(reviews[0].before),
        "last": percent(reviews[-1].chances[-1]),
        "luck": signed(sum(review.luck for review in reviews)),
        "cost": signed(-sum(review.cost for review in reviews)),
        "sound": sum(not decision.played.cost for decision in decisions),
        "decisions": len(decisions),
    }
    return render_to_string("review/chart.html", context)


def render_hand_list(opened: Opened, reviews: Sequence[HandReview]) -> str:
    hands, seat = opened.match.hands, opened.seat
    rows = [
        {
            "score": ours_first(hand.score_after, seat),
            "verdict": _hand_verdict(hand, review, seat),
            "luck": signed(review.luck),
            "cost": signed(-review.cost),
        }
        for hand, review in zip(hands, reviews, strict=True)
    ]
    return render_to_string("review/hands.html", {"rows": rows, "signallers": _signallers(opened)})


def _signallers(opened: Opened) -> list[tuple[str, SignalCount]]:
    """Only a record with every card can tell who lied."""
    match = opened.match
    if match.seat is not None or not any(hand.signals for hand in match.hands):
        return []
    names = seat_names(match.names[-1], opened.seat)
    return list(zip(names, count_signals(match.hands), strict=True))


def _hand_verdict(hand: Hand, review: HandReview, seat: Seat) -> Verdict:
    if review.cost:
        worst = max(review.decisions, key=lambda decision: decision.played.cost)
        return verdict(worst.played, worst.advice)
    if hand.outcome is None:
        return Verdict(pgettext("review", "Unfinished"))
    if hand.outcome.side == 1 - side_of(seat):
        return Verdict(pgettext("review", "Only bad luck"))
    if not review.decisions:
        return Verdict(pgettext("review", "Nothing to decide"))
    return Verdict(pgettext("review", "Well played"))
