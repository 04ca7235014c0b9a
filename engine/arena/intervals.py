"""A side's results, with 95% intervals. The two matches on the same deals are one sample."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, variance
from typing import Final

from msgspec import Struct

from engine.arena.duel import Pair
from engine.match import winner
from engine.rules import GOAL, Side

Z: Final = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


class SideResult(Struct, frozen=True):
    """`conceded` is the other side's final score, on average."""

    player: str
    wins: int
    share: float
    interval: Interval
    conceded: float
    conceded_interval: Interval


def side_result(player: str, side: Side, pairs: Sequence[Pair]) -> SideResult:
    wins = [sum(winner(score) == side for score in pair) for pair in pairs]
    shares = [each / 2 for each in wins]
    conceded = [(first[1 - side] + second[1 - side]) / 2 for first, second in pairs]
    return SideResult(
        player, sum(wins), fmean(shares), _wilson(shares), fmean(conceded), _normal(conceded)
    )


def _wilson(shares: Sequence[float]) -> Interval:
    """Wilson's interval, for as many independent matches as would vary this much."""
    share, size = fmean(shares), float(len(shares))
    if len(set(shares)) > 1:
        size *= share * (1 - share) / variance(shares)
    middle = share + Z**2 / (2 * size)
    margin = Z * sqrt(share * (1 - share) / size + (Z / (2 * size)) ** 2)
    scale = 1 + Z**2 / size
    return max(0.0, (middle - margin) / scale), min(1.0, (middle + margin) / scale)


def _normal(points: Sequence[float]) -> Interval:
    margin = Z * sqrt(variance(points) / len(points)) if len(points) > 1 else GOAL
    return max(0.0, fmean(points) - margin), min(float(GOAL), fmean(points) + margin)
