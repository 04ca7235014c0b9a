"""Medium plays the obvious card, and bets only on a strong hand. It believes every call."""

from collections.abc import Sequence
from random import Random
from typing import Final

from engine.actions import ACCEPT, FOLD, RAISE, Action, Kind
from engine.ai.levels.certainty import Knowledge
from engine.ai.levels.pruning import card_options
from engine.ai.levels.showdown import prospects
from engine.ai.sim.position import Position
from engine.cards import RANKS, THREE, ZAP

DEALS: Final = 16
# The share of those deals that it must win.
TO_BET: Final = 0.9
TO_PLAY_ELEVEN: Final = 0.55

_TWO: Final = RANKS.index("2") + 1


def choose(position: Position, options: Sequence[Action], rng: Random) -> Action:
    view = position.view
    assert view.seat is not None
    known, bet = Knowledge(view, view.seat), view.betting
    action = ACCEPT if bet.pending else _card(options, known)
    if RAISE not in options and FOLD not in options:
        return action
    _, chance = prospects(position, [action], DEALS, rng)
    if RAISE in options and chance >= (1 if bet.pending else TO_BET):
        return RAISE
    goes_on = chance >= (TO_PLAY_ELEVEN if bet.locked else TO_BET) or _too_good_to_fold(known)
    return FOLD if FOLD in options and not (goes_on and action in options) else action


def _card(options: Sequence[Action], known: Knowledge) -> Action:
    """Its highest plain card that puts its side ahead, else its lowest manilha that does.

    Failing that, its weakest. The pruning has already made the last seat win cheaply.
    """
    cards = sorted(card_options(options, known), key=lambda each: each.spent)
    cards = [each for each in cards if each.action.kind is Kind.PLAY] or cards
    standing = known.trick.standing
    winners = [each for each in cards if each.shown > standing.top and standing.side != known.side]
    plain = [each for each in winners if each.shown <= THREE]
    return (plain[-1] if plain else (winners or cards)[0]).action


def _too_good_to_fold(known: Knowledge) -> bool:
    """To a first call: a manilha with a 2 or better beside it, or the zap in the first trick."""
    own = known.alone[known.seat]
    if known.view.betting.step or len(own) < 2:
        return False
    return (own[-1] > THREE and own[-2] >= _TWO) or (own[-1] == ZAP and not known.results)
