"""The line that says what is happening, or why the hand ended."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from engine.actions import Kind
from engine.outcome import Outcome
from engine.rules import Rules, Seat, Side
from engine.view import SeatView
from truco.web.presenters import words
from truco.web.presenters.fragments import NAMES, Context, fragment, localized
from truco.web.presenters.scene import Scene
from truco.web.presenters.scoreboard import team


def status(scene: Scene, language: str, us: Side | None, yours: bool) -> str:
    """`us` is None for a watcher, and `yours` says that the viewer is to move."""
    view = scene.public
    if view.outcome:
        return _status(language, "over", *ending(language, view.rules, view.outcome, us))
    prompt = whose_move(language, () if yours else tuple(scene.deciding), view.betting.pending)
    mood = "yours" if yours else ""
    if view.betting.pending and not view.betting.locked:
        return _call(language, view.rules.ladder, view.betting.step + 1, prompt)
    if view.betting.locked and len(view.tricks) == 1:
        detail = special_hand(language, view.rules.ladder[0], view.iron, view.blind)
    elif view.must_play_highest and len(view.tricks) == 2:
        detail = _highest_card(language)
    else:
        detail = last_trick(language, view)
    return _status(language, mood, prompt, detail)


def last_trick(language: str, view: SeatView) -> str:
    """Who took the trick that has just ended, if one has."""
    done = view.finished_tricks
    if not done or view.history[-1][1].kind not in (Kind.PLAY, Kind.COVER, Kind.BLIND):
        return ""
    if view.tricks[-1].plays and view.tricks[-1] is not done[-1]:
        return ""
    standing = done[-1].standing
    return _trick(language, None if standing.tied else standing.first)


@localized
def whose_move(deciding: tuple[Seat, ...], answering: bool) -> str:
    """With no seats named, it is the viewer's."""
    if not deciding:
        return _("Your answer") if answering else _("Your turn")
    names = {"name": get_text_list([NAMES[seat] for seat in deciding], _("or"))}
    return (_("%(name)s to answer") if answering else _("%(name)s to play")) % names


@localized
def special_hand(hand_value: int, iron: bool, blind: bool) -> str:
    name = {"hand": words.special_hand(hand_value, iron=iron)}
    if blind:
        return _("%(hand)s: played blind, for the match") % name
    return (_("%(hand)s: it decides the match") if iron else _("%(hand)s: no calls")) % name


@localized
def _highest_card() -> str:
    return _("Tied trick: highest card!")


@localized
def _trick(taker: Seat | None) -> str:
    if taker is None:
        return _("Tied trick!")
    return _("%(name)s took the trick") % {"name": NAMES[taker]}


@localized
def ending(rules: Rules, outcome: Outcome, us: Side | None) -> tuple[str, str]:
    """Who scored, and why."""
    if outcome.side is None:
        return _("Nobody scores"), words.why_ended(rules, outcome)
    values = {"points": words.points(outcome.points), "name": team(rules, outcome.side)}
    if us is None or rules.seats == 2:
        headline = _("%(name)s: +%(points)s")
    else:
        headline = _("We take %(points)s") if outcome.side == us else _("They take %(points)s")
    return headline % values, words.why_ended(rules, outcome)


@fragment("status")
def _status(mood: str, headline: str, detail: str) -> Context:
    return {"mood": mood, "headline": headline, "detail": detail}


@fragment("status")
def _call(ladder: tuple[int, ...], step: int, prompt: str) -> Context:
    return {"mood": "called", "call": words.call(ladder, step), "step": step, "detail": prompt}
