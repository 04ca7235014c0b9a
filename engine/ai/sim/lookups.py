"""The rules' own functions, tabulated for the batch simulator.

Seats count from the mão, so the last seat deals. Tuples list the states that the tables number.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, Final

import numpy as np

from engine import betting
from engine.ai.sim.arrays import Array
from engine.betting import TOP_STEP, Betting
from engine.cards import ZAP, Card, deck, ranks, strengths
from engine.deal import Situation
from engine.outcome import hand_winner
from engine.rules import (
    GOAL,
    LADDERS,
    OPTIONS,
    Rules,
    Seat,
    Side,
    is_one_hand_away,
    seats_after,
    side_of,
)
from engine.trick import Standing, after_card, must_play_highest, next_leader

MOST_SEATS: Final = 6
SIDES: Final = (0, 1)
SEAT_RANGE: Final = range(MOST_SEATS)
STRENGTHS: Final = range(ZAP + 1)
POINTS: Final = range(GOAL + 1)
# Beside a side, the winner of a trick or of a hand can be:
NOBODY: Final = 2
UNDECIDED: Final = 3


def tabulate(function: Callable[..., Any], *domains: Sequence[Any]) -> Array:
    values = np.array([function(*arguments) for arguments in product(*domains)])
    return values.reshape(*map(len, domains), *values.shape[1:])


def _numbered(side: Side | None) -> int:
    return NOBODY if side is None else side


RULES: Final = tuple(Rules(*options) for options in product(*OPTIONS.values()))
RULES_NUMBER: Final = {rules: number for number, rules in enumerate(RULES)}
# For each option, the index of its value in each of `RULES`.
OPTION: Final = dict(
    zip(OPTIONS, np.indices(list(map(len, OPTIONS.values()))).reshape(-1, len(RULES)), strict=True)
)


def by_rules(
    function: Callable[..., Any], options: Sequence[str], *domains: Sequence[Any]
) -> Array:
    """A table by rules, then by `domains`, of a function that reads only these of the options."""
    values = product(*(OPTIONS[name] for name in options))
    distinct = [Rules(**dict(zip(options, each, strict=True))) for each in values]
    sizes = [len(OPTIONS[name]) for name in options]
    which = np.ravel_multi_index([OPTION[name] for name in options], sizes)
    return tabulate(function, distinct, *domains)[which]


SEATS: Final = by_rules(lambda rules: rules.seats, ["seats"])
LADDER: Final = by_rules(lambda rules: rules.ladder, ["ladder"])
COVERING: Final = by_rules(lambda rules: rules.covered, ["covered"])
ONE_HAND_AWAY: Final = by_rules(is_one_hand_away, ["ladder"], POINTS).astype(np.int8)

_ORDINARY_AND_IRON: Final = ((0, 0), (GOAL - 1, GOAL - 1))
BLIND: Final = by_rules(
    lambda rules, score: Situation(rules, rules.seats - 1, score, None).blind,
    ["iron"],
    _ORDINARY_AND_IRON,
)
ALL_TIED_WINNER: Final = by_rules(
    lambda rules, score: _numbered(Situation(rules, rules.seats - 1, score, None).all_tied_winner),
    ["all_tied"],
    _ORDINARY_AND_IRON,
)

# Thirty viras, so that both ten ranks and six come up evenly.
VIRAS: Final = 30


def stock(rules: Rules, vira: Card | None) -> list[int]:
    """The strengths that can be dealt."""
    return [strength for card, strength in strengths(rules, vira).items() if card != vira]


def _padded_stock(variant: Any, kind: Any, number: int) -> list[int]:
    rules = Rules(variant, deck=kind)
    rank = ranks(rules)[number % len(ranks(rules))]
    cards = stock(rules, Card(f"{rank}c") if variant == "paulista" else None)
    return cards + [0] * (len(deck(Rules())) - len(cards))


STOCK: Final = tabulate(_padded_stock, OPTIONS["variant"], OPTIONS["deck"], range(VIRAS)).astype(
    np.int32
)

BETTINGS: Final = tuple(
    Betting(*fields)
    for fields in product(range(TOP_STEP + 1), (None, *SIDES), (False, True), (False, True))
)
_BETTING: Final = {bet: number for number, bet in enumerate(BETTINGS)}
OPENING: Final = tabulate(lambda *away: _BETTING[betting.opening(away)], *[(False, True)] * 2)
MAY_CALL: Final = tabulate(lambda bet, side: not betting.call_refusal(bet, side), BETTINGS, SIDES)
CALL: Final = tabulate(lambda bet, side: _BETTING.get(betting.call(bet, side), 0), BETTINGS, SIDES)
ACCEPT: Final = tabulate(lambda bet: _BETTING.get(betting.accept(bet), 0), BETTINGS)
STEP: Final = tabulate(lambda bet: bet.step, BETTINGS)
PENDING: Final = tabulate(lambda bet: bet.pending, BETTINGS)
ASKED: Final = tabulate(lambda bet: _numbered(bet.asked), BETTINGS)
CALL_GAINS_NOTHING: Final = tabulate(betting.call_gains_nothing, LADDERS, BETTINGS, POINTS)
FOLD_LOSES_MATCH: Final = tabulate(betting.fold_loses_match, LADDERS, BETTINGS, POINTS)
PARTNERS_SHOWN: Final = tabulate(betting.partners_shown, BETTINGS, SIDES)


def _next_to_answer(seats: Any, seat: Seat, folded: int) -> Seat:
    """After `seat` folds, or -1 once its whole side has. `folded` has a bit for each seat."""
    order = seats_after(Rules(seats=seats), seat % seats)
    return next((s for s in order if side_of(s) == side_of(seat) and not folded >> s & 1), -1)


NEXT_TO_ANSWER: Final = tabulate(
    _next_to_answer, OPTIONS["seats"], SEAT_RANGE, range(1 << MOST_SEATS)
)

STANDINGS: Final = (
    Standing(),
    *(
        Standing(top, first, last, tied)
        for top, first, last, tied in product(STRENGTHS[1:], SEAT_RANGE, SEAT_RANGE, (False, True))
        if tied or side_of(first) == side_of(last)
    ),
)
_STANDING: Final = {standing: number for number, standing in enumerate(STANDINGS)}
AFTER_CARD: Final = tabulate(
    lambda *arguments: _STANDING[after_card(*arguments)], STANDINGS, SEAT_RANGE, STRENGTHS
)
NEXT_LEADER: Final = tabulate(next_leader, STANDINGS, SEAT_RANGE, OPTIONS["tie_lead"])
TOP: Final = tabulate(lambda standing: standing.top, STANDINGS)
TAKER: Final = tabulate(lambda standing: _numbered(standing.side), STANDINGS)

_TAKERS: Final = (*SIDES, None)
RESULTS: Final = tuple(each for count in range(4) for each in product(_TAKERS, repeat=count))
AFTER_TRICK: Final = tabulate(
    lambda tricks, side: RESULTS.index((*tricks, side)[:3]), RESULTS, _TAKERS
)
TRICK: Final = tabulate(len, RESULTS)
MUST_PLAY_HIGHEST: Final = tabulate(must_play_highest, OPTIONS["after_tie"], RESULTS)
WINNER: Final = tabulate(
    lambda tricks: _numbered(decided[0]) if (decided := hand_winner(tricks)) else UNDECIDED, RESULTS
)
