"""Who meets whom."""

from collections.abc import Sequence

from truco.groups.tournaments.plan import Entrant


def round_robin(entrants: Sequence[Entrant]) -> list[list[tuple[Entrant, Entrant]]]:
    """Rounds in which everyone meets everyone once, by the circle method."""
    circle: list[Entrant | None] = [*entrants, *[None] * (len(entrants) % 2)]
    rounds = []
    for _ in circle[1:]:
        facing = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        rounds.append([(a, b) for a, b in facing if a is not None and b is not None])
        circle.insert(1, circle.pop())
    return rounds


def seeded_lines(count: int) -> list[int]:
    """The seed on each line of a bracket, from 0. Seeds from `count` up are byes.

    The first seed meets the last, so no bye meets another.
    """
    lines = [0]
    while len(lines) < count:
        lines = [seed for top in lines for seed in (top, 2 * len(lines) - 1 - top)]
    return lines


def crossed_lines(pools: int) -> list[tuple[int, int]]:
    """The pool and the place in it for each line of a bracket, from 0.

    A winner meets the next pool's runner-up, and can meet its own again only in the final.
    """
    order = [*range(0, pools, 2), *range(1, pools, 2)]
    return [line for pool in order for line in ((pool, 0), ((pool ^ 1) % pools, 1))]
