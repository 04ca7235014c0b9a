"""Doing as a partner's signal asks: take this trick, leave it to me, or call."""

from bisect import bisect_left
from typing import Final

from engine.actions import RAISE, Action
from engine.ai.levels.certainty import Knowledge
from engine.ai.levels.pruning import CardOption, card_options, sensible
from engine.signals import Signal
from engine.view import SeatView

# With an opponent still to play, a card is likely to hold if it beats this share of the unseen.
_LIKELY_TO_HOLD: Final = 0.6


def obedient(view: SeatView) -> list[Action]:
    """The actions that do as asked. None if nothing is asked, or it is impossible or foolish."""
    request = view.request
    if request is None or view.seat is None:
        return []
    options = sensible(view, strict=True)
    if request is Signal.CALL:
        return [RAISE] if RAISE in options else []
    known = Knowledge(view, view.seat)
    cards = [each for each in card_options(options, known) if _meets(request, each, known)]
    if request is Signal.TAKE_IT and cards:
        cheapest = min(_enough(cards, known))
        cards = [each for each in cards if each.spent == cheapest]
    return [each.action for each in cards]


def unmet(view: SeatView, action: Action) -> Signal | None:
    """The request that the seat fails by playing this card. It tells of the seat's hidden cards."""
    request = view.request
    if request is None or view.seat is None or action.card is None:
        return None
    known = Knowledge(view, view.seat)
    return None if _meets(request, card_options([action], known)[0], known) else request


def _meets(request: Signal, card: CardOption, known: Knowledge) -> bool:
    if request is Signal.TAKE_IT:
        return known.taker_after(card.shown) == known.side
    return request is Signal.LEAVE_IT and card.spent == known.alone[known.seat][0]


def _enough(cards: list[CardOption], known: Knowledge) -> list[int]:
    """The strengths that are likely to keep the trick for the side, or failing that the highest."""
    if len(known.to_play) == 1:
        return [each.spent for each in cards]
    top, unseen = known.trick.standing.top, known.unseen
    holding = [
        each.spent
        for each in cards
        if bisect_left(unseen, max(top, each.shown)) >= _LIKELY_TO_HOLD * len(unseen)
    ]
    return holding or [max(each.spent for each in cards)]
