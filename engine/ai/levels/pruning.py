"""The legal actions, less those that would look foolish at any table."""

from collections.abc import Iterable

from engine.actions import ACCEPT, FOLD, RAISE, Action, Kind
from engine.ai.levels.certainty import Outlook
from engine.cards import COVERED
from engine.rules import GOAL, Side, side_of
from engine.trick import after_card
from engine.view import SeatView


def sensible(view: SeatView, *, strict: bool = False) -> tuple[Action, ...]:
    """A part of `view.legal`, in its order, and never empty unless that is.

    `strict` also spends no more on a settled trick than its result needs.
    """
    if view.seat is None or len(view.legal) < 2:
        return view.legal
    outlook = Outlook(view, view.seat)
    if view.betting.pending:
        kept = _answers(view, outlook)
    else:
        kept = _cards([action for action in view.legal if action.card], outlook)
        if strict and outlook.is_trick_settled():
            kept = _cheapest(kept, outlook)
    if not view.call_gains_nothing and not outlook.is_plainly_lost():
        kept.append(RAISE)
    return tuple([action for action in view.legal if action in kept]) or view.legal


def _answers(view: SeatView, outlook: Outlook) -> list[Action]:
    # A partner who has yet to answer may fold too, so a fold is judged as if it were the last.
    if view.score[1 - side_of(outlook.seat)] + view.stake >= GOAL or outlook.cannot_lose():
        return [ACCEPT]
    return [FOLD] if outlook.is_lost() else [ACCEPT, FOLD]


def _cards(plays: list[Action], outlook: Outlook) -> list[Action]:
    # A win that needs no help comes before one that counts on a partner's shown cards.
    for helped in (False, True) if outlook.view.shown else (False,):
        if wins := [each for each in plays if outlook.wins_with(*_use(each, outlook), helped)]:
            return wins
    return [each for each in plays if not outlook.loses_with(_use(each, outlook)[1])] or plays


def _cheapest(plays: Iterable[Action], outlook: Outlook) -> list[Action]:
    """The weakest card for each result that the trick can be given."""
    standing = outlook.view.tricks[-1].standing
    by_result: dict[Side | None, dict[int, list[Action]]] = {}
    for action in plays:
        spent, shown = _use(action, outlook)
        result = after_card(standing, outlook.seat, shown).side
        by_result.setdefault(result, {}).setdefault(spent, []).append(action)
    return [action for by_cost in by_result.values() for action in by_cost[min(by_cost)]]


def _use(action: Action, outlook: Outlook) -> tuple[int, int]:
    """The strength that the action spends, and the strength that it puts on the table."""
    assert action.card
    spent = outlook.strength[action.card]
    return spent, COVERED if action.kind is Kind.COVER else spent
