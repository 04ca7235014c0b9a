"""Who can sit in an arena seat. A player keeps what it learns, whichever seat it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Final

from engine.actions import FOLD, RAISE, Action
from engine.ai.habits.counts import Habits, observe
from engine.ai.levels import easy, player
from engine.ai.levels.level import Level
from engine.ai.levels.pruning import sensible
from engine.rules import seats_of, side_of
from engine.view import SeatView


class Agent(ABC):
    """One that `watches` is shown each finished hand, except a blind one."""

    watches = False

    @abstractmethod
    def choose(self, view: SeatView, rng: Random) -> Action: ...

    def watch(self, view: SeatView) -> None:
        raise NotImplementedError

    def meet(self, partners: Sequence[Agent]) -> None:  # noqa: B027
        pass

    def close(self) -> None:  # noqa: B027
        pass


class Computer(Agent):
    def __init__(self, level: Level, *, learns: bool = True) -> None:
        self.level = level
        self.watches = learns and level in (Level.HARD, Level.MASTER)
        self.habits = Habits()
        self.partners: Habits | None = None

    def meet(self, partners: Sequence[Agent]) -> None:
        alike = all(isinstance(each, Computer) and each.level is self.level for each in partners)
        adapts = self.watches and self.level is Level.MASTER
        self.partners = Habits() if adapts and not alike else None

    def choose(self, view: SeatView, rng: Random) -> Action:
        habits = self.habits if self.watches else None
        return player.choose(self.level, view, rng, habits, partners=self.partners)

    def watch(self, view: SeatView) -> None:
        assert view.seat is not None
        side = side_of(view.seat)
        self.habits = observe(self.habits, view, seats_of(view.rules, 1 - side))
        if self.partners:
            seats = [seat for seat in seats_of(view.rules, side) if seat != view.seat]
            self.partners = observe(self.partners, view, seats)


class Uniform(Agent):
    def choose(self, view: SeatView, rng: Random) -> Action:
        return rng.choice(view.legal)


class Creature(Agent):
    """A creature of habit: Easy, but for one action that it `always` or `never` takes."""

    def __init__(self, *, always: Action | None = None, never: Action | None = None) -> None:
        self.always, self.never = always, never

    def choose(self, view: SeatView, rng: Random) -> Action:
        # The hand of eleven is no call: folding every one of them could never win a match.
        if self.always and self.always in view.legal and view.eleven is None:
            return self.always
        options = [action for action in sensible(view) if action != self.never]
        if options in ([], [RAISE]):
            options = [action for action in view.legal if action != self.never]
        return easy.choose(view, options, rng)


BUILT_IN: Final[dict[str, Callable[[], Agent]]] = {
    **{level.value: partial(Computer, level) for level in Level},
    "master-fixed": partial(Computer, Level.MASTER, learns=False),
    "random": Uniform,
    "always-folds": partial(Creature, always=FOLD),
    "never-folds": partial(Creature, never=FOLD),
    "always-calls": partial(Creature, always=RAISE),
}
