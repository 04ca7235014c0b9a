"""Each signal in words. Gestures differ between regions, so the meaning is always shown too."""

from typing import Final, NamedTuple

from django.utils.translation import pgettext_lazy

from engine.signals import Signal


class SignalWords(NamedTuple):
    """`tag` is short enough to stay beside a seat."""

    tag: object
    meaning: object
    gesture: object


SIGNALS: Final = {
    Signal.ZAP: SignalWords(
        "Zap", pgettext_lazy("signal", "I have the zap"), pgettext_lazy("signal", "A wink")
    ),
    Signal.COPAS: SignalWords(
        "Copas",
        pgettext_lazy("signal", "I have the copas"),
        pgettext_lazy("signal", "Raised eyebrows"),
    ),
    Signal.ESPADILHA: SignalWords(
        "Espadilha",
        pgettext_lazy("signal", "I have the espadilha"),
        pgettext_lazy("signal", "Tongue in cheek"),
    ),
    Signal.PICA_FUMO: SignalWords(
        "Pica-fumo",
        pgettext_lazy("signal", "I have the pica-fumo"),
        pgettext_lazy("signal", "The tip of the tongue"),
    ),
    Signal.THREE: SignalWords(
        pgettext_lazy("signal", "One 3"),
        pgettext_lazy("signal", "I have one 3"),
        pgettext_lazy("signal", "One shoulder up"),
    ),
    Signal.THREES: SignalWords(
        pgettext_lazy("signal", "Two 3s"),
        pgettext_lazy("signal", "I have two 3s or more"),
        pgettext_lazy("signal", "Both shoulders up"),
    ),
    Signal.NOTHING: SignalWords(
        pgettext_lazy("signal", "Nothing"),
        pgettext_lazy("signal", "I have nothing"),
        pgettext_lazy("signal", "Closed eyes"),
    ),
    Signal.TAKE_IT: SignalWords(
        pgettext_lazy("signal", "Take it"),
        pgettext_lazy("signal", "Take this trick"),
        pgettext_lazy("signal", "A closed fist"),
    ),
    Signal.LEAVE_IT: SignalWords(
        pgettext_lazy("signal", "Leave it"),
        pgettext_lazy("signal", "Leave it to me"),
        pgettext_lazy("signal", "A touch to the chest"),
    ),
    Signal.CALL: SignalWords(
        pgettext_lazy("signal", "Call"),
        pgettext_lazy("signal", "Call truco"),
        pgettext_lazy("signal", "A hand across the throat"),
    ),
}
