"""What has happened since a browser last looked: in words for a screen reader, and in sounds."""

from django.utils import translation
from django.utils.translation import gettext as _

from engine.actions import Kind
from engine.cards import Card, manilha_place
from engine.rules import Seat, side_of
from engine.signals import Signal
from engine.view import SeatView
from truco.web.presenters import status, talk
from truco.web.presenters.fragments import NAMES, localized
from truco.web.presenters.scene import Scene
from truco.web.presenters.signal_words import SIGNALS
from truco.web.presenters.talk import SPOKEN, Speech, speech, speech_words
from truco.web.presenters.viewer import Viewer
from truco.web.presenters.words import PHRASES, person_name
from truco.web.templatetags.cards import card_name


class Announcer:
    """Remembers what one browser was told, so that it hears each thing once."""

    def __init__(self) -> None:
        self._hand: object = None
        self._moves = 0
        self._prompted: object = None
        self._said: dict[object, object] = {}
        self._signals = 0
        self._shouts: int | None = None

    def news(self, scene: Scene, viewer: Viewer, view: SeatView) -> tuple[str, list[str]]:
        room, match, language = scene.room, scene.table.match, viewer.language
        assert match
        lines: list[str] = []
        sounds: list[str] = []
        hand = room.stamp.epoch, match.id, len(match.hands.past)
        if hand != self._hand:
            self._hand, self._moves = hand, max(0, len(view.history) - 1)
            self._said.clear()
            self._signals = 0
            lines.append(_deal(language, view, viewer))
            sounds.append("deal")
        if len(view.history) > self._moves:
            lines.append(scene.once(_moves, language, self._moves))
            if view.outcome:
                us = None if viewer.seat is None else viewer.side
                lines += status.ending(language, view.rules, view.outcome, us)
            self._moves = len(view.history)
            sounds.append(_sound(viewer, view, match.winner if scene.over else None))
        for sent in view.signals[self._signals :]:
            caught = side_of(sent.seat) != viewer.side
            lines.append(_signal(language, sent.seat, sent.signal, caught))
            if caught and "caught" not in sounds:
                sounds.append("caught")
        self._signals = len(view.signals)
        for seat, saying in scene.once(talk.sayings, viewer.own_side).items():
            if saying[0] not in SPOKEN and self._is_new(seat, (saying, view.stake)):
                lines.append(_speech(language, seat, saying))
        for seat, excuse in talk.excuses(scene, viewer.own_side).items():
            if self._is_new(("excuse", seat), excuse):
                words = talk.excuse_words(language, excuse.request, excuse.too_late)
                lines.append(f"{NAMES[seat]}: {words}")
        if viewer.seat in scene.deciding and self._prompted != room.moment.decision:
            self._prompted = room.moment.decision
            lines.append(status.whose_move(language, (), view.betting.pending))
            sounds.append("turn")
        return viewer.names.in_speech(_sentences(lines)), sounds

    def banter(self, scene: Scene, viewer: Viewer) -> str:
        """Apart from the news, so that a browser can mute it."""
        lines = [
            f"{NAMES[seat]}: {line.in_language(viewer.language)}"
            for seat, (_, line) in scene.once(talk.banter).items()
            if self._is_new(("banter", seat), line)
        ]
        return viewer.names.in_speech(" ".join(lines)) if lines else ""

    def shouts(self, scene: Scene, viewer: Viewer) -> str:
        """Apart from the news too."""
        heard, self._shouts = self._shouts, scene.room.talk.shouted
        if heard is None or heard == self._shouts:
            return ""
        roster, lines = scene.room.roster, []
        with translation.override(viewer.language):
            for person, shout in scene.room.talk.shouts.items():
                if shout.number > heard:
                    name = _("You") if person == viewer.person else person_name(roster, person)
                    lines.append(f"{name}: {PHRASES[shout.phrase]}")
        return _sentences(lines)

    def _is_new(self, speaker: object, said: object) -> bool:
        is_new = self._said.get(speaker) != said
        self._said[speaker] = said
        return is_new


def _sentences(lines: list[str]) -> str:
    return ". ".join(filter(None, lines)).replace("!.", "!")


def _deal(language: str, view: SeatView, viewer: Viewer) -> str:
    def named(cards: tuple[Card, ...]) -> str:
        return ", ".join(
            _name(language, each, manilha_place(view.rules, view.vira, each)) for each in cards
        )

    new_hand, vira, yours = _deal_words(language)
    us = viewer.side
    lines = [new_hand % {"us": view.score[us], "them": view.score[1 - us]}]
    if view.betting.locked:
        lines.append(status.special_hand(language, view.rules.ladder[0], view.iron, view.blind))
    if view.vira:
        lines.append(vira % {"card": named((view.vira,))})
    if view.hand:
        lines.append(yours % {"cards": named(view.hand)})
    lines += [f"{NAMES[seat]}: {named(cards)}" for seat, cards in view.shown]
    return ". ".join(lines)


def _moves(scene: Scene, language: str, start: int) -> str:
    view, lines = scene.public, []
    for seat, action in view.history[start:]:
        if action.kind in (Kind.PLAY, Kind.COVER, Kind.BLIND):
            card = view.plays_of(seat)[-1].card if action.kind is Kind.BLIND else action.card
            lines.append(_played(language, seat, card, manilha_place(view.rules, view.vira, card)))
        else:
            lines.append(_speech(language, seat, speech(view, action.kind)))
    return _sentences([*lines, status.last_trick(language, view)])


def _sound(viewer: Viewer, view: SeatView, winner: int | None) -> str:
    if winner is not None:
        return "win" if viewer.seat is None or winner == viewer.side else "lose"
    return "call" if view.history[-1][1].kind is Kind.RAISE else "card"


_name = localized(card_name)


@localized
def _deal_words() -> tuple[str, str, str]:
    return _("New hand, %(us)s to %(them)s"), _("Vira: %(card)s"), _("Your cards: %(cards)s")


@localized
def _played(seat: Seat, card: Card | None, place: int) -> str:
    values = {"name": NAMES[seat], "card": card_name(card, place)}
    return (_("%(name)s played %(card)s") if card else _("%(name)s covered a card")) % values


@localized
def _speech(seat: Seat, saying: Speech) -> str:
    return f"{NAMES[seat]}: {speech_words(*saying)}"


@localized
def _signal(seat: Seat, signal: Signal, caught: bool) -> str:
    values = {"name": NAMES[seat], "meaning": SIGNALS[signal].meaning}
    if caught:
        return _("Caught! %(name)s signalled: %(meaning)s") % values
    return _("%(name)s signalled: %(meaning)s") % values
