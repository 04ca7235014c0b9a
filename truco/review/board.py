"""Every card of a hand, with the steps at which it is seen in each place."""

from msgspec import Struct

from engine.actions import CARD_KINDS
from engine.cards import Card, manilha_place
from engine.deal import CARDS_EACH
from engine.hand import Hand
from engine.rules import Seat
from engine.trick import Play
from engine.view import view


class Spot(Struct, frozen=True):
    """A card, or a back, that is there from step `since` until just before step `until`."""

    card: Card | None
    manilha: int
    since: int = 0
    until: int | None = None
    covered: bool = False


class TrickCard(Struct, frozen=True):
    """A seat's card in a trick. It takes the trick, or ties it, at step `settled`."""

    spot: Spot
    takes: bool
    ties: bool
    settled: int


class Row(Struct, frozen=True):
    seat: Seat
    held: list[Spot]
    turns: list[TrickCard | None]


def board(hand: Hand, seat: Seat, *, all_cards: bool) -> list[Row]:
    """A row for each seat, in playing order. Without `all_cards`, only what `seat` sees."""
    deal, seen = hand.deal, view(hand, seat)
    known = dict(enumerate(deal.cards)) if all_cards else {**dict(seen.shown), seat: seen.dealt}
    steps = (step for step, move in enumerate(hand.history, 1) if move[1].kind in CARD_KINDS)

    def spot(card: Card | None, since: int = 0, until: int | None = None) -> Spot:
        return Spot(card, manilha_place(deal.rules, deal.vira, card), since, until)

    turns: dict[Seat, list[TrickCard]] = {other: [] for other in range(deal.rules.seats)}
    for trick in hand.tricks if all_cards else seen.tricks:
        placed: list[tuple[Play, int]] = [(play, next(steps)) for play in trick.plays]
        standing, is_over = trick.standing, len(placed) == deal.rules.seats
        for play, step in placed:
            manilha = manilha_place(deal.rules, deal.vira, play.card)
            on_top = is_over and not play.covered and play.seat in (standing.first, standing.last)
            turns[play.seat].append(
                TrickCard(
                    Spot(play.card, manilha, step, covered=play.covered),
                    takes=on_top and not standing.tied and play.seat == standing.first,
                    ties=on_top and standing.tied,
                    settled=placed[-1][1],
                )
            )

    def row(other: Seat) -> Row:
        spots = [turn.spot for turn in turns[other]]
        unplayed = [None] * (CARDS_EACH - len(spots))
        if cards := known.get(other):
            left_at = {each.card: each.since for each in spots}
            held = [spot(card, until=left_at.get(card)) for card in cards]
        else:
            held = [spot(None, until=step) for step in (*unplayed, *(each.since for each in spots))]
        return Row(other, held, [*turns[other], *unplayed])

    return [row((deal.leader + place) % deal.rules.seats) for place in range(deal.rules.seats)]
