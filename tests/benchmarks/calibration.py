"""Whether the review's numbers hold: `python -m tests.benchmarks.calibration`.

Positions given a chance should be won that often, and weaker levels should lose more to each
decision. It exits 1 if either fails. A gap counts against it only beyond its margin.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from engine.ai.levels.level import Level
from engine.arena.intervals import Z
from engine.match import winner
from engine.rules import Rules
from tests.review.samples import play_match
from truco.review.analysis import review_hand

TABLES = [Rules(variant, seats) for variant in ("paulista", "mineiro") for seats in (2, 4)]
TOLERANCE = 0.05


def reviewed(level, seed, number):
    """A match of the level against itself: each chance with how it ended, and each cost.

    Both sides are reviewed, so that one side's luck over the run can't pass for a bias.
    """
    positions, costs = [], []
    with threadpool_limits(1):
        rng = Random(f"{seed} {level} {number}")
        hands = play_match(TABLES[number % len(TABLES)], rng, (level, level))
        for seat in (0, 1):
            reviews = [review_hand(hand, seat) for hand in hands]
            *chances, _ = (chance for review in reviews for chance in review.chances)
            positions += [(chance, winner(hands[-1].score_after) == seat) for chance in chances]
            costs += [each.played.cost for review in reviews for each in review.decisions]
    return positions, costs


def ratio(pairs):
    """The sum of the first over the sum of the second, and its 95% margin.

    Each pair is one match, since the positions of a match share its result.
    """
    size = fmean(count for _, count in pairs)
    mean = fmean(total for total, _ in pairs) / size
    spread = stdev(total - mean * count for total, count in pairs)
    return mean, Z * spread / size / len(pairs) ** 0.5


def report_calibration(matches):
    print("| Given | Positions | Mean given | Won | Gap |\n|---|---|---|---|---|")
    holds = True
    for tenth in range(10):
        found = [
            [(chance, won) for chance, won in positions if min(9, int(10 * chance)) == tenth]
            for positions, _ in matches
        ]
        given = [chance for positions in found for chance, _ in positions]
        if given:
            won, margin = ratio([(sum(won for _, won in each), len(each)) for each in found])
            gap = won - fmean(given)
            holds &= abs(gap) <= max(TOLERANCE, margin)
            print(
                f"| {10 * tenth}–{10 * tenth + 10}% | {len(given):,} | {fmean(given):.1%} "
                f"| {won:.1%} | {100 * gap:+.1f} ± {100 * margin:.1f} |"
            )
    return holds


def report_costs(by_level):
    print("\n| Level | Matches | Decisions | Cost of each, in points |\n|---|---|---|---|")
    means = []
    for level, matches in by_level.items():
        pairs = [(sum(costs), len(costs)) for _, costs in matches]
        mean, margin = ratio(pairs)
        means.append(mean)
        print(
            f"| {level.title()} | {len(matches):,} | {sum(count for _, count in pairs):,} "
            f"| {100 * mean:.3f} ± {100 * margin:.3f} |"
        )
    return all(weaker > stronger for weaker, stronger in pairwise(means))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000, help="matches for Master")
    parser.add_argument("--others", type=int, default=150, help="matches for each other level")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    counts = dict.fromkeys(Level, options.others) | {Level.MASTER: options.matches}
    jobs = [(level, options.seed, number) for level in Level for number in range(counts[level])]
    by_level = {level: [] for level in Level}
    with ProcessPoolExecutor(options.jobs) as pool:
        matches = tqdm(pool.map(reviewed, *zip(*jobs, strict=True)), total=len(jobs), disable=None)
        for (level, _, _), match in zip(jobs, matches, strict=True):
            by_level[level].append(match)
    holds = [report_calibration(by_level[Level.MASTER]), report_costs(by_level)]
    return 0 if all(holds) else 1


if __name__ == "__main__":
    sys.exit(main())
