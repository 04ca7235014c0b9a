"""The legal actions, less those that would look foolish at any table.

Reviews charge a player for whatever is pruned here, so it holds no matters of taste.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.actions import ACCEPT, FOLD, RAISE, Action, Kind
from engine.ai.levels.certainty import Knowledge
from engine.cards import COVERED, THREE
from engine.view import SeatView


class CardOption(NamedTuple):
    """A way to play a card: the strength that it spends, and the strength that it shows."""

    action: Action
    spent: int
    shown: int


def sensible(view: SeatView, *, strict: bool = False) -> tuple[Action, ...]:
    """A part of `view.legal`, in its order, and never empty unless that is.

    It always leaves out what throws the hand or the match away. `strict` also leaves out the waste
    that only a beginner allows, and may leave nothing but a call.
    """
    if view.seat is None or len(view.legal) < 2:
        return view.legal
    known = Knowledge(view, view.seat)
    may_call = RAISE in view.legal and not view.call_gains_nothing and not known.is_plainly_lost()
    choices = _answers if view.betting.pending else _cards
    kept = choices(known, strict, may_call) + [RAISE] * may_call
    return tuple([action for action in view.legal if action in kept]) or view.legal


def card_options(actions: Iterable[Action], known: Knowledge) -> list[CardOption]:
    spending = [(each, known.strength[each.card]) for each in actions if each.card]
    return [
        CardOption(action, spent, COVERED if action.kind is Kind.COVER else spent)
        for action, spent in spending
    ]


def _answers(known: Knowledge, strict: bool, may_call: bool) -> list[Action]:
    if known.cannot_lose():
        # With no card left, the seat will have no turn on which to call.
        return [] if strict and may_call and not known.view.hand else [ACCEPT]
    # A partner who has yet to answer may fold too, so a fold is judged as if it were the last.
    if known.view.fold_loses_match:
        return [ACCEPT]
    if known.is_lost():
        return [FOLD]
    manilhas = sum(each > THREE for cards in known.helped for each in cards)
    return [ACCEPT] if strict and manilhas >= 2 else [ACCEPT, FOLD]


def _cards(known: Knowledge, strict: bool, may_call: bool) -> list[Action]:
    options = card_options(known.view.legal, known)
    wins = _certain_wins(options, known)
    options = wins or _preferring(options, lambda each: not known.loses_with(each.shown))
    if strict and options:
        if not wins:
            options = _taking_the_first_trick(options, known)
        options = _without_waste(_fighting_for_the_hand(options, known), known)
        if may_call:
            options = _not_ending_without_a_call(options, known)
    return [each.action for each in options]


def _certain_wins(options: list[CardOption], known: Knowledge) -> list[CardOption]:
    """A win that needs no help comes before one that counts on a partner's shown cards."""
    for helped in (False, True) if known.view.shown else (False,):
        if wins := [each for each in options if known.wins_with(each.spent, each.shown, helped)]:
            return wins
    return []


def _taking_the_first_trick(options: list[CardOption], known: Knowledge) -> list[CardOption]:
    """The last seat takes it if it can. To keep its only higher card, it may tie instead.

    If that card is a manilha, it may even let the trick go.
    """
    if known.results or len(known.to_play) > 1:
        return options
    winners = [each for each in options if known.taker_after(each.shown) == known.side]
    if len(winners) > 1:
        return winners
    if winners and winners[0].spent <= THREE:
        return [each for each in options if known.taker_after(each.shown) != 1 - known.side]
    return options


def _fighting_for_the_hand(options: list[CardOption], known: Knowledge) -> list[CardOption]:
    """In a trick that the side can't afford to lose, a card that counts is not covered.

    After a tied first trick, the highest card is not held back either.
    """
    if not known.ends_in_loss(1 - known.side):
        return options
    top, highest = known.trick.standing.top, known.alone[known.seat][-1]
    options = _preferring(options, lambda each: each.shown != COVERED or each.spent < top)
    if known.results[0] is None and len(known.to_play) > 1 and known.helps(highest):
        return _preferring(options, lambda each: each.shown == highest)
    return options


def _without_waste(options: list[CardOption], known: Knowledge) -> list[CardOption]:
    """A card that does nothing for the trick is the weakest. The last seat wins cheaply."""
    weakest = min(each.spent for each in options)
    options = [each for each in options if each.spent == weakest or known.helps(each.shown)]
    if len(known.to_play) > 1:
        return options
    results = [(known.taker_after(each.shown), each.spent) for each in options]
    return [
        option
        for option, (result, spent) in zip(options, results, strict=True)
        if not any(other == result and cost < spent for other, cost in results)
    ]


def _not_ending_without_a_call(options: list[CardOption], known: Knowledge) -> list[CardOption]:
    """A seat that can end the hand safely calls first: it risks nothing, and has no later turn."""
    going_on = [each for each in options if not known.ends_safely_with(each.shown)]
    if len(known.to_play) == 1:
        return options if going_on == options else []
    # If the cards on the table already win, nobody would accept.
    return options if known.ends_safely_with(COVERED) else going_on


def _preferring(options: list[CardOption], test: Callable[[CardOption], bool]) -> list[CardOption]:
    return [each for each in options if test(each)] or options
