"""Chances of winning the match, for hints and reviews. They use only the seat's view."""

from random import Random
from typing import Final

import numpy as np
from msgspec import Struct

from engine.actions import Action
from engine.ai.levels.pruning import sensible
from engine.ai.master import decide, features, odds, search
from engine.ai.master.network import forward, shipped
from engine.ai.master.seat_models import own_network, self_play
from engine.ai.sim import lookups
from engine.ai.sim.position import Position, generator
from engine.rules import Rules, Score, Seat, Side, side_of
from engine.view import SeatView

DEALS: Final = 128


class Option(Struct, frozen=True):
    """`error` is the standard error of the gap to the best option. `share` is Master's mix."""

    action: Action
    chance: float
    error: float
    share: float


class Evaluation(Struct, frozen=True):
    """One option for each legal action, in the view's order."""

    options: tuple[Option, ...]

    @property
    def best(self) -> Option:
        return max(self.options, key=lambda option: (option.chance, option.share))

    def of(self, action: Action) -> Option:
        return next(option for option in self.options if option.action == action)

    def cost(self, action: Action) -> float:
        """The chance that the action gives up, less what sampling noise could explain."""
        option = self.of(action)
        return max(0, self.best.chance - option.chance - decide.NOISE_MARGIN * option.error)


def evaluate(view: SeatView, rng: Random, deals: int = DEALS) -> Evaluation:
    """The seat must have a legal action. Equal cards get equal chances; the first has the share."""
    if not view.legal:
        raise ValueError("the seat has nothing to decide")
    if view.blind:
        return Evaluation((Option(view.legal[0], chance(view), 0, 1),))
    position = Position(view)
    network = own_network(view.rules.seats)
    tried = sorted({position.number(action) for action in view.legal})
    chances = search.outcomes(position, self_play(), tried, deals, generator(rng))
    gaps, errors = search.gaps(chances)
    sound = {position.number(action): action for action in reversed(sensible(view, strict=True))}
    shares = decide.checked(decide.mix(position, network, list(sound))[tried], gaps, errors)

    def option(action: Action) -> Option:
        row = tried.index(position.number(action))
        share = shares[row] if action in sound.values() else 0
        return Option(action, float(chances[row].mean()), float(errors[row]), float(share))

    return Evaluation(tuple(map(option, view.legal)))


def chance(view: SeatView) -> float:
    """The chance for the seat's side, on turn or not, if everyone plays on like Master."""
    if view.seat is None:
        raise ValueError("a watcher has no side")
    if view.outcome:
        return between_hands(view.rules, view.score_after, view.leader, side_of(view.seat))
    position, weights = Position(view), shipped()
    now, place = position.now, np.array([position.place])
    gain = forward(weights.value, features.seen_by(now, place))[:, 0]
    before = odds.before(weights.odds, now.rules, now.score, place % 2)
    return float(np.clip(before + gain * odds.worth(weights.odds, now, place % 2), 0, 1)[0])


def between_hands(rules: Rules, score: Score, dealer: Seat, side: Side) -> float:
    """The side's chance before `dealer` deals at this score: 1 or 0 once the match is over."""
    number, by_order = lookups.RULES_NUMBER[rules], score[:: 1 if side_of(dealer) else -1]
    is_dealing = np.array([int(side == side_of(dealer))])
    return float(
        odds.before(shipped().odds, np.array([number]), np.array([by_order]), is_dealing)[0]
    )
