"""Players who bet by rote: they call at a fixed moment whatever they hold, and answer by a rule."""

from engine.actions import ACCEPT, FOLD, RAISE
from engine.ai.levels import player
from engine.ai.levels.level import Level
from engine.ai.levels.showdown import prospects
from engine.ai.sim.position import Position
from engine.arena.players import Agent
from engine.cards import THREE, strengths
from engine.rules import side_of


def _first_trick(view):
    """Whether the seat's side took it, or None while it is in play."""
    taken = view.finished_tricks
    return taken[0].standing.side == side_of(view.seat) if taken else None


MOMENTS = {
    "at-once": lambda view: True,
    "after-first": lambda view: _first_trick(view) is not None,
    "won-first": lambda view: _first_trick(view) is True,
    "lost-first": lambda view: _first_trick(view) is False,
    "last-trick": lambda view: len(view.finished_tricks) == 2,
}
# Whether it accepts a call. The first three believe every call, and `judges` has the best eye.
ANSWERS = {
    "folds": lambda view, rng: False,
    "manilha": lambda view, rng: any(
        strengths(view.rules, view.vira)[card] > THREE for card in view.hand
    ),
    "judges": lambda view, rng: prospects(Position(view), [ACCEPT], 24, rng)[1] > 0.8,
    "accepts": lambda view, rng: True,
}


class Rote(Agent):
    """Its cards and hands of eleven are Hard's, and it never folds the match away."""

    def __init__(self, moment, answer):
        self.is_due, self.accepts = MOMENTS[moment], ANSWERS[answer]

    def choose(self, view, rng):
        if view.betting.pending and not view.betting.locked:
            return ACCEPT if view.fold_loses_match or self.accepts(view, rng) else FOLD
        if RAISE in view.legal and not view.call_gains_nothing and self.is_due(view):
            return RAISE
        return player.choose(Level.HARD, view, rng, may_call=False)
