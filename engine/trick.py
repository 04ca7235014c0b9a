"""Who takes a trick, and who leads the next."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.cards import COVERED, Card
from engine.rules import AfterTie, Seat, Side, TieLead, side_of


class Standing(Struct, frozen=True):
    """The top strength so far, the first and last seats to play it, and whether both sides did."""

    top: int = COVERED
    first: Seat = 0
    last: Seat = 0
    tied: bool = True

    @property
    def side(self) -> Side | None:
        return None if self.tied else side_of(self.first)


def after_card(standing: Standing, seat: Seat, strength: int) -> Standing:
    if strength > standing.top:
        return Standing(strength, seat, seat, tied=False)
    if strength == standing.top != COVERED:
        return Standing(strength, standing.first, seat, standing.side != side_of(seat))
    return standing


def next_leader(standing: Standing, leader: Seat, tie_lead: TieLead) -> Seat:
    if not standing.tied:
        return standing.first
    if standing.top == COVERED or tie_lead == "leader":
        return leader
    return standing.first if tie_lead == "first" else standing.last


def must_play_highest(after_tie: AfterTie, tricks: Sequence[Side | None]) -> bool:
    """Whether a seat must play its highest strength, face up, after these finished tricks."""
    return after_tie == "highest" and len(tricks) > 0 and tricks[0] is None


class Play(Struct, frozen=True):
    """A card on the table. It is None where it is covered and unknown."""

    seat: Seat
    card: Card | None
    covered: bool = False

    def shown(self, order: Mapping[Card, int]) -> int:
        """The strength that the whole table sees."""
        return order[self.card] if self.card and not self.covered else COVERED


class Trick(Struct, frozen=True):
    leader: Seat
    plays: tuple[Play, ...] = ()
    standing: Standing = Standing()
