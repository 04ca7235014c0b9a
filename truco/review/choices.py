"""Master's evaluation, as a player should read it. This imports NumPy, so only workers load it."""

from collections.abc import Sequence
from random import Random
from typing import Final

from msgspec.structs import replace

from engine.actions import CONCEDE, Action
from engine.ai.levels.certainty import Knowledge
from engine.ai.levels.pruning import sensible
from engine.ai.levels.requests import obedient
from engine.ai.master.decide import NOISE_MARGIN
from engine.ai.master.evaluation import Estimate, after_giving_up, evaluate
from engine.records import format_record, redacted
from engine.rules import Seat
from engine.view import SeatView
from truco.review.advice import SMALLEST_COST, Advice, Choice
from truco.review.endings import winners
from truco.review.facts import explain

SMALLEST_SHARE: Final = 0.15
# Deals times seats, so that a decision takes about as long at any table.
EFFORT: Final = 600


def weigh(view: SeatView, *, last_word: bool = True) -> Advice:
    """Seeded by the view, so that a review never faults a player for following a hint.

    With the `last_word`, the seat's fold is the side's, as it is beside computer partners.
    """
    assert view.seat is not None
    rng = Random(format_record(redacted(replace(view, signals=()))))
    sound = _sound_actions(view, view.seat)
    # Master does as a partner's signal asks, so doing the same is never charged.
    asked = obedient(view) if view.seat in view.waiting_on else []
    deals = EFFORT // view.rules.seats
    estimates = evaluate(view, asked or sound, rng, deals, last_word=last_word)
    kept = [each for each in estimates if each.action is None or each.action in sound]
    top = max(each.chance for each in kept)
    # Sampling says what is worse. Among the rest, Master's own taste is the steadier guide.
    equals = [e for e in kept if top - e.chance <= max(SMALLEST_COST, NOISE_MARGIN * e.error)]
    best = max(equals, key=lambda each: (each.share, each.chance))
    mix = [each for each in kept if each is best or each.share >= SMALLEST_SHARE]
    mix += [each for each in kept if each.action in asked]
    least_sound = min(each.chance for each in mix) - SMALLEST_COST

    def choice(estimate: Estimate) -> Choice:
        action = estimate.action
        if estimate not in kept and not _ends_alike(view, action, sound):
            return _foolish(action, estimate.chance, best.chance)
        chance = best.chance if estimate in equals else min(estimate.chance, best.chance)
        cost = best.chance - chance if chance < least_sound else 0.0
        return Choice(action, chance, cost, estimate in mix)

    return Advice(
        tuple(map(choice, estimates)), choice(best), explain(view, view.seat, best.action)
    )


def conceding(view: SeatView, advice: Advice) -> Choice:
    """It is like a card that loses the hand at once: foolish, unless every card does."""
    assert view.seat is not None
    if not Knowledge(view, view.seat).is_lost():
        return _foolish(CONCEDE, after_giving_up(view), advice.best.chance)
    cards = [each for each in advice.choices if each.action and each.action.card]
    return replace(min(cards, key=lambda each: each.cost), action=CONCEDE, in_mix=False)


def _sound_actions(view: SeatView, seat: Seat) -> Sequence[Action]:
    """What the computer players would choose from. Out of turn, that may be nothing."""
    if seat in view.waiting_on:
        return sensible(view, strict=True)
    is_pointless = view.call_gains_nothing or Knowledge(view, seat).is_plainly_lost()
    return () if is_pointless else view.legal


def _foolish(action: Action | None, chance: float, best: float) -> Choice:
    """It is worse by the rules of the game, so it is charged even where sampling sees no gap."""
    cost = max(best - chance, SMALLEST_COST)
    return Choice(action, max(0, best - cost), cost)


def _ends_alike(view: SeatView, action: Action | None, sound: Sequence[Action]) -> bool:
    """Whether the hand ends with this trick, in just the way that it would after a sound card.

    Then it is the same move: winning the hand with the zap costs nothing, though a 3 would do.
    """
    if action is None or action.card is None:
        return False
    ending = winners(view, action)
    return len(ending) == 1 and any(each.card and winners(view, each) == ending for each in sound)
