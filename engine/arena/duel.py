"""Two sides play each sequence of deals twice, swapping seats."""

import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from random import Random
from typing import Final, Literal

from msgspec import Struct

from engine.actions import BLIND
from engine.arena.players import BUILT_IN, Agent
from engine.arena.program import ArenaError, Program
from engine.hand import Hand, act, send_true_signals, waiting_on
from engine.match import first_hand, next_hand, winner
from engine.rules import Rules, Score, Side, side_of
from engine.view import view

PROGRAM: Final = "cmd:"

Pair = tuple[Score, Score]
"""The final scores of one sequence's two matches, each with side A's points first."""


class Duel(Struct, frozen=True):
    """A side is one player's name, or names joined by `+`, the last filling any seats left.

    Where signals are on, every seat sends its true card signals, except on the `silent` side.
    """

    a: str
    b: str
    rules: Rules = Rules()
    seed: int = 0
    timeout: float = 30
    silent: Literal["a", "b"] | None = None


def lineup(side: str, rules: Rules) -> list[str]:
    """The name of the player in each of the side's seats, or `ArenaError`."""
    # A command may hold a plus sign, so only one that starts another player divides.
    names = re.split(rf"\+(?={PROGRAM}|(?:{'|'.join(BUILT_IN)})(?:\+|$))", side)
    for name in names:
        if name not in BUILT_IN and not (name.startswith(PROGRAM) and name[len(PROGRAM) :].strip()):
            known = ", ".join(BUILT_IN)
            raise ArenaError(f"unknown player {name!r}: choose {known} or '{PROGRAM}PROGRAM ARGS'")
    spare = rules.seats // 2 - len(names)
    if spare < 0:
        raise ArenaError(f"{side!r} is {len(names)} players, which needs {2 * len(names)} seats")
    return names + names[-1:] * spare


def play_pairs(duel: Duel, numbers: Iterable[int]) -> Generator[Pair]:
    """The same players sit through all of these sequences, and keep what they learn."""
    with ExitStack() as stack:
        a, b = (
            [stack.enter_context(closing(_player(name, duel))) for name in lineup(side, duel.rules)]
            for side in (duel.a, duel.b)
        )
        for side in a, b:
            for player in side:
                player.meet([each for each in side if each is not player])
        for number in numbers:
            seed, scores = f"{duel.seed} {number}", []
            for name, order, seats in (
                ("first", "ab", _seated(a, b)),
                ("second", "ba", _seated(b, a)),
            ):
                silent = order.index(duel.silent) if duel.silent else None
                rngs = Random(seed), Random(f"{seed} {name}")
                scores.append(play_match(duel.rules, seats, *rngs, silent))
            first, second = scores
            yield first, (second[1], second[0])


def play_match(
    rules: Rules,
    players: Sequence[Agent],
    deals: Random,
    choices: Random,
    silent: Side | None = None,
) -> Score:
    hand = _play_hand(first_hand(rules, deals), players, choices, silent)
    while winner(hand.score_after) is None:
        hand = _play_hand(next_hand(hand, deals), players, choices, silent)
    return hand.score_after


def _play_hand(hand: Hand, players: Sequence[Agent], rng: Random, silent: Side | None) -> Hand:
    blind = hand.deal.blind
    for seat in range(len(players)):
        if side_of(seat) != silent:
            hand = send_true_signals(hand, seat)
    while not hand.outcome:
        seat = waiting_on(hand)[0]
        hand = act(hand, seat, BLIND if blind else players[seat].choose(view(hand, seat), rng))
    for seat, player in enumerate(players):
        if player.watches and not blind:
            player.watch(view(hand, seat))
    return hand


def _player(name: str, duel: Duel) -> Agent:
    if name in BUILT_IN:
        return BUILT_IN[name]()
    return Program(name.removeprefix(PROGRAM), duel.timeout)


def _seated(even: Sequence[Agent], odd: Sequence[Agent]) -> list[Agent]:
    return [player for neighbours in zip(even, odd, strict=True) for player in neighbours]
