"""Where a chart's marks go, in percent of its width and of its height from the top."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct

from truco.review.analysis import HandReview

SMALLEST_SCALE: Final = 0.1


class Bar(Struct, frozen=True):
    y: float
    height: float


class Column(Struct, frozen=True):
    """One hand. Its bars grow from the middle, and its cost hangs below any bad luck."""

    x: float
    width: float
    luck: Bar
    cost: Bar

    @property
    def middle(self) -> float:
        return self.x + self.width / 2


class Chart(Struct, frozen=True):
    """`points` has one list for each hand: before its deal, then one for each of its chances."""

    points: list[list[tuple[float, float]]]
    columns: list[Column]

    @property
    def line(self) -> str:
        return polyline(point for hand in self.points for point in hand)


def polyline(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:.1f}" for x, y in points)


def spread(chances: Sequence[float], x: float = 0, width: float = 100) -> list[tuple[float, float]]:
    gap = width / (len(chances) - 1)
    return [(x + place * gap, 100 * (1 - chance)) for place, chance in enumerate(chances)]


def match_chart(reviews: Sequence[HandReview]) -> Chart:
    width = 100 / len(reviews)
    reach = max(max(each.luck, each.cost, -each.swing) for each in reviews)
    scale = 50 / max(reach, SMALLEST_SCALE)
    points, columns = [], []
    for index, review in enumerate(reviews):
        points.append(spread([review.before, *review.chances], index * width, width))
        luck = Bar(50 - max(review.luck, 0) * scale, abs(review.luck) * scale)
        cost = Bar(luck.y + luck.height, review.cost * scale)
        columns.append(Column(index * width, width, luck, cost))
    return Chart(points, columns)
