"""Signals on screen. They all come from the viewer's own `SeatView`, so none is unseen."""

from typing import Final

from engine.actions import tricks_finished
from engine.cards import SUITS, strengths
from engine.rules import Seat, side_of
from engine.signals import MANILHA_SIGNALS, REQUESTS, Sent, Signal, true_signals
from engine.view import SeatView
from truco.web.presenters.fragments import Context, fragment
from truco.web.presenters.signal_words import SIGNALS

# Each signal, and whether it is over: a request whose time has passed.
Tags = tuple[tuple[Signal, bool], ...]
# Each signal, the actions that came before it, and how many gestures it waits for.
Gestures = tuple[tuple[Signal, int, int], ...]

# How a card signal is drawn where there is no room for its name.
_SUITS: Final = dict(zip(MANILHA_SIGNALS.values(), SUITS, strict=True))
_SHORT: Final = {Signal.THREE: "3", Signal.THREES: "3+3"}


def tags(view: SeatView, seat: Seat) -> Tags:
    """What stays beside a seat: all that it said of its cards, and its last request."""
    cards = [(signal, False) for signal in view.card_signals(seat)]
    last = _requests(view, seat)[-1:]
    return (*cards, *[(sent.signal, _is_over(view, sent)) for sent in last])


def gestures(view: SeatView, seat: Seat) -> Gestures:
    """The seat's last signal, if it is recent. Card signals sent together are made one by one."""
    *earlier, last = [sent for sent in view.signals if sent.seat == seat]
    if last.after <= len(view.history) - view.rules.seats:
        return ()
    together = [last]
    while earlier and earlier[-1].after == last.after:
        if last.signal in REQUESTS or earlier[-1].signal in REQUESTS:
            break
        together.insert(0, earlier.pop())
    return tuple([(sent.signal, sent.after, wait) for wait, sent in enumerate(together)])


def signal_tools(language: str, view: SeatView, hand_name: str) -> str:
    """The one-tap button and the picker's, or "" where this seat can't signal."""
    if view.seat is None or not view.rules.has_signals or view.blind or view.outcome:
        return ""
    spent = view.card_signals(view.seat)
    if any(_is_of_this_trick(view, sent) for sent in _requests(view, view.seat)):
        spent += REQUESTS
    order = strengths(view.rules, view.vira)
    untold = not set(true_signals(order[card] for card in view.dealt)).issubset(spent)
    return _tools(language, untold, len(view.tricks) - 1, spent).format(hand=hand_name)


def _requests(view: SeatView, seat: Seat) -> list[Sent]:
    return [sent for sent in view.signals if sent.seat == seat and sent.signal in REQUESTS]


def _is_over(view: SeatView, request: Sent) -> bool:
    if request.signal is Signal.CALL:
        return view.betting.caller == side_of(request.seat)
    return not _is_of_this_trick(view, request)


def _is_of_this_trick(view: SeatView, sent: Sent) -> bool:
    return tricks_finished(view.history[: sent.after], view.rules.seats) == len(view.tricks) - 1


@fragment("talk/signal-tools")
def _tools(untold: bool, trick: int, spent: tuple[Signal, ...]) -> Context:
    return {"untold": untold, "trick": trick, "spent": " ".join(spent), "hand": "{hand}"}


@fragment("talk/signals")
def seat_signals(position: int, portrait: str, seen: Tags, made: Gestures) -> Context:
    """An opponent's signal was caught."""
    return {
        "position": position,
        "portrait": portrait or "blank",
        "caught": position % 2 == 1,
        "tags": [
            (SIGNALS[signal], signal in REQUESTS, over, _SUITS.get(signal), _SHORT.get(signal))
            for signal, over in seen
        ],
        "gestures": [(signal, SIGNALS[signal], after, wait) for signal, after, wait in made],
    }
