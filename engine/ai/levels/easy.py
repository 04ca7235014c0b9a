"""Easy counts its strong cards, and slips now and then."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Final

from engine.actions import ACCEPT, FOLD, RAISE, Action, Kind
from engine.cards import THREE, Card, strengths
from engine.rules import side_of
from engine.view import SeatView

SLIP: Final = 0.45
NERVE: Final = 0.5


def choose(view: SeatView, options: Sequence[Action], rng: Random) -> Action:
    """One of `options`, which must not be empty. A 3 is strong, and so is a trick taken."""
    if len(options) == 1 or view.seat is None:
        return options[0]
    if rng.random() < SLIP:
        return rng.choice([action for action in options if action != RAISE])
    side, strength = side_of(view.seat), strengths(view.rules, view.vira)
    standing = view.tricks[-1].standing
    count = sum(strength[card] >= THREE for card in view.hand)
    count += standing.side == side and standing.top >= THREE
    count += sum(trick.standing.side == side for trick in view.finished_tricks)
    if count >= 2 + view.betting.pending and RAISE in options:
        return RAISE
    if view.betting.pending:
        accepts = count > 0 or rng.random() < NERVE
        wanted = ACCEPT if accepts else FOLD
        return wanted if wanted in options else options[0]
    return _card(view, options, strength, is_ahead=standing.side == side)


def _card(
    view: SeatView, options: Sequence[Action], strength: Mapping[Card, int], *, is_ahead: bool
) -> Action:
    """The best card to lead; else the cheapest that takes the trick; else the weakest."""
    plays = {strength[each.card]: each for each in options if each.card and each.kind is Kind.PLAY}
    if not plays:
        return options[0]
    trick = view.tricks[-1]
    if not trick.plays:
        return plays[max(plays)]
    winners = [] if is_ahead else [each for each in plays if each > trick.standing.top]
    return plays[min(winners or plays)]
