"""How the trick in play can end after a card, and what that does to the hand."""

from engine.actions import Action, Kind
from engine.cards import COVERED, Card, strengths
from engine.outcome import hand_winner
from engine.rules import Seat, Side
from engine.trick import Standing, after_card
from engine.view import SeatView


def unseen_cards(view: SeatView) -> list[Card]:
    seen = {view.vira, *view.dealt, *(card for _, cards in view.shown for card in cards)}
    seen.update(play.card for trick in view.tricks for play in trick.plays)
    return [card for card in strengths(view.rules, view.vira) if card not in seen]


def standing_after(view: SeatView, action: Action) -> Standing:
    """The trick once the seat whose turn it is has put this card down."""
    assert action.card
    is_open = action.kind is Kind.PLAY
    shown = strengths(view.rules, view.vira)[action.card] if is_open else COVERED
    return after_card(view.tricks[-1].standing, view.turn, shown)


def takers(view: SeatView, action: Action) -> set[Side | None]:
    """The sides that may yet take the trick after this card. None stands for a tie."""
    standings = {standing_after(view, action)}
    for later in range(1, view.rules.seats - len(view.tricks[-1].plays)):
        seat = (view.turn + later) % view.rules.seats
        playable = _may_show(view, seat)
        standings |= {after_card(each, seat, shown) for each in standings for shown in playable}
    return {standing.side for standing in standings}


def goes_on(view: SeatView, taker: Side | None) -> bool:
    """Whether another trick follows, if this one goes to `taker`."""
    return _decided(view, taker) is None


def winners(view: SeatView, action: Action) -> set[Side | None]:
    """Who may win the hand after this card, if it must end with this trick. Else it is empty."""
    found = [_decided(view, taker) for taker in takers(view, action)]
    if None in found:
        return set()
    return {view.all_tied_winner if each[0] is None else each[0] for each in found if each}


def _decided(view: SeatView, taker: Side | None) -> tuple[Side | None, object] | None:
    return hand_winner([*(trick.standing.side for trick in view.tricks[:-1]), taker])


def _may_show(view: SeatView, seat: Seat) -> set[int]:
    played = [play.card for play in view.plays_of(seat)]
    cards = dict(view.shown).get(seat) or unseen_cards(view)
    return {strengths(view.rules, view.vira)[card] for card in cards if card not in played}
