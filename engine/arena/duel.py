"""Two sides play each sequence of deals twice, swapping seats."""

import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from random import Random
from typing import Final

from msgspec import Struct

from engine.actions import BLIND
from engine.arena.players import BUILT_IN, Player
from engine.arena.program import ArenaError, Program
from engine.hand import Hand, act, waiting_on
from engine.match import first_hand, next_hand, winner
from engine.rules import Rules, Score
from engine.view import view

PROGRAM: Final = "cmd:"

Pair = tuple[Score, Score]
"""The final scores of one sequence's two matches, each with side A's points first."""


class Duel(Struct, frozen=True):
    """A side is one player's name, or names joined by `+`, the last filling any seats left."""

    a: str
    b: str
    rules: Rules = Rules()
    seed: int = 0
    timeout: float = 30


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


def play_pairs(duel: Duel, numbers: Iterable[int]) -> Generator[Pair, None, None]:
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
            seed = f"{duel.seed} {number}"
            first = play_match(duel.rules, _seated(a, b), Random(seed), Random(f"{seed} first"))
            second = play_match(duel.rules, _seated(b, a), Random(seed), Random(f"{seed} second"))
            yield first, (second[1], second[0])


def play_match(rules: Rules, players: Sequence[Player], deals: Random, choices: Random) -> Score:
    hand = _play_hand(first_hand(rules, deals), players, choices)
    while winner(hand.score_after) is None:
        hand = _play_hand(next_hand(hand, deals), players, choices)
    return hand.score_after


def _play_hand(hand: Hand, players: Sequence[Player], rng: Random) -> Hand:
    blind = hand.deal.blind
    while not hand.outcome:
        seat = waiting_on(hand)[0]
        hand = act(hand, seat, BLIND if blind else players[seat].choose(view(hand, seat), rng))
    for seat, player in enumerate(players):
        if player.watches and not blind:
            player.watch(view(hand, seat))
    return hand


def _player(name: str, duel: Duel) -> Player:
    if name in BUILT_IN:
        return BUILT_IN[name]()
    return Program(name.removeprefix(PROGRAM), duel.timeout)


def _seated(even: Sequence[Player], odd: Sequence[Player]) -> list[Player]:
    return [player for neighbours in zip(even, odd, strict=True) for player in neighbours]
