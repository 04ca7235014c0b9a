"""What is settled before a tournament's first match."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

# A side's place in the list of those who entered.
Entrant = int
Format = Literal["knockout", "league", "pools"]

MIN_ENTRANTS: Final = 3
MAX_ENTRANTS: Final = 32
EVERY_ROUND: Final = 99
QUALIFIERS_PER_POOL: Final = 2


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """In a "league" all play all. With "pools", they do so in groups, and a knockout follows.

    `draw` lists the entrants as they were drawn: it places them, and is the last tie-break.
    The last `long_rounds` rounds are best of three.
    """

    format: Format
    draw: Annotated[tuple[Entrant, ...], Meta(min_length=MIN_ENTRANTS, max_length=MAX_ENTRANTS)]
    long_rounds: Annotated[int, Meta(ge=0, le=EVERY_ROUND)] = 0
    third_place: bool = True

    def __post_init__(self) -> None:
        if sorted(self.draw) != list(range(len(self.draw))):
            raise ValueError("the draw must list each entrant once")

    @property
    def pools(self) -> list[tuple[Entrant, ...]]:
        """Pools hold three to six, and there are 1, 2, 4 or 8, so their knockout has no byes."""
        if self.format == "knockout":
            return []
        count = 1
        while self.format == "pools" and len(self.draw) >= 6 * count:
            count *= 2
        return [self.draw[start::count] for start in range(count)]
