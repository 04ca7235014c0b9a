"""Signals on screen. They all come from the viewer's own `SeatView`, so none is unseen."""

from itertools import takewhile
from typing import Final

from engine.actions import tricks_finished
from engine.cards import SUITS, strengths
from engine.rules import Seat, side_of
from engine.signals import MANILHA_SIGNALS, REQUESTS, Sent, Signal, true_signals
from engine.view import SeatView
from truco.web.presenters.fragments import Context, fragment, slots
from truco.web.presenters.signal_words import SIGNALS

# Each signal, and whether it is over: a request whose time has passed.
Tags = tuple[tuple[Signal, bool], ...]

# How a card signal is drawn where there is no room for its name.
_SUITS: Final = dict(zip(MANILHA_SIGNALS.values(), SUITS, strict=True))
_SHORT: Final = {Signal.THREE: "3", Signal.THREES: "3+3"}


def seat_signals(language: str, view: SeatView, seat: Seat, position: int, portrait: str) -> str:
    """For a seat that was seen to signal. An opponent's signals, at odd positions, were caught.

    Its tags are all that it said of its cards, and its last request.
    """
    sent = [each for each in view.signals if each.seat == seat]
    tags: list[tuple[Signal, bool]] = [
        (each.signal, False) for each in sent if each.signal not in REQUESTS
    ]
    requests = [each for each in sent if each.signal in REQUESTS]
    tags += [(each.signal, _is_over(view, each)) for each in requests[-1:]]
    html = _tags(language, position, tuple(tags))
    if sent[-1].after > len(view.history) - view.rules.seats:
        for wait, each in enumerate(_sent_together(sent)):
            gesture = _gesture(language, position, each.signal, wait)
            html += gesture.format(portrait=portrait or "blank", after=each.after)
    return html


def _sent_together(sent: list[Sent]) -> list[Sent]:
    """The last signal, with the card signals that came with it. They are acted out one by one."""
    last = sent[-1]
    together = takewhile(lambda s: s.after == last.after and s.signal not in REQUESTS, sent[::-1])
    return list(together)[::-1] or [last]


def signal_tools(language: str, view: SeatView, hand_name: str) -> str:
    """The one-tap button and the picker's, or "" where this seat can't signal."""
    if view.seat is None or not view.rules.has_signals or view.blind or view.outcome:
        return ""
    spent = view.card_signals(view.seat)
    asked = [sent for sent in view.signals if sent.seat == view.seat and sent.signal in REQUESTS]
    if asked and _is_of_this_trick(view, asked[-1]):
        spent += REQUESTS
    order = strengths(view.rules, view.vira)
    untold = not set(true_signals(order[card] for card in view.dealt)).issubset(spent)
    return _tools(language, untold, len(view.tricks) - 1, spent).format(hand=hand_name)


def _is_over(view: SeatView, request: Sent) -> bool:
    if request.signal is Signal.CALL:
        return view.betting.caller == side_of(request.seat)
    return not _is_of_this_trick(view, request)


def _is_of_this_trick(view: SeatView, sent: Sent) -> bool:
    return tricks_finished(view.history[: sent.after], view.rules.seats) == len(view.tricks) - 1


@fragment("talk/signal-tools")
def _tools(untold: bool, trick: int, spent: tuple[Signal, ...]) -> Context:
    return {"untold": untold, "trick": trick, "spent": " ".join(spent), **slots("hand")}


@fragment("talk/tags")
def _tags(position: int, seen: Tags) -> Context:
    tags = [
        (SIGNALS[signal], signal in REQUESTS, over, _SUITS.get(signal), _SHORT.get(signal))
        for signal, over in seen
    ]
    return {"position": position, "caught": position % 2 == 1, "tags": tags}


@fragment("talk/gesture")
def _gesture(position: int, signal: Signal, wait: int) -> Context:
    values = {"position": position, "caught": position % 2 == 1, "signal": signal, "wait": wait}
    return values | {"meaning": SIGNALS[signal].meaning} | slots("portrait", "after")
