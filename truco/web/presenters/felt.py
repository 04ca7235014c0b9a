"""The seats, what they say, and the trick between them."""

from typing import Final

from django.utils.translation import gettext as _

from engine.actions import Kind
from engine.ai.level import Level
from engine.cards import Card, manilha_place
from engine.rules import Seat
from engine.trick import Trick
from engine.view import SeatView
from truco.tables.match import Player
from truco.web.presenters import words
from truco.web.presenters.fragments import INITIALS, NAMES, Context, fragment
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer

SHOUT_SECONDS: Final = 4.0

Shown = tuple[tuple[Card, int], ...]


def felt(scene: Scene, viewer: Viewer, view: SeatView) -> str:
    match, language = scene.table.match, viewer.language
    assert match
    shown, parts = dict(view.shown), []
    for seat, player in enumerate(match.players):
        position = viewer.position(view, seat)
        parts.append(
            _seat(
                language,
                seat,
                position,
                player.level if player.person is None else None,
                _absence(scene, player),
                "mao" if seat == view.leader else "pe" if seat == view.dealer else "",
                seat in scene.deciding,
                0 if seat == viewer.seat else view.cards_left(seat),
                _still_held(view, seat, shown[seat]) if seat in shown else (),
                saying(scene, view, seat),
            )
        )
        shout = scene.room.shouts.get(seat)
        if shout and scene.room.now < shout.at + SHOUT_SECONDS:
            parts.append(_shout(language, seat, position, shout.phrase, shout.number % 4))
    number, trick = trick_on_show(view)
    standing = trick.standing
    for play in trick.plays:
        card = None if play.covered else play.card
        place = manilha_place(view.rules, view.vira, card)
        best = not standing.tied and play.seat == standing.first
        position = viewer.position(view, play.seat)
        parts.append(_play(language, number, play.seat, position, card, place, best))
    return "".join(parts)


def trick_on_show(view: SeatView) -> tuple[int, Trick]:
    """A finished trick stays on the felt until the next one is led."""
    number = len(view.tricks) - 1
    if number and not view.tricks[number].plays:
        number -= 1
    return number, view.tricks[number]


def _absence(scene: Scene, player: Player) -> str:
    if player.person is None:
        return ""
    if not player.human:
        return "stand-in"
    return "" if player.person in scene.present else "away"


def _still_held(view: SeatView, seat: Seat, dealt: tuple[Card, ...]) -> Shown:
    """A covered card stays among them, since nobody learns which it was."""
    played = [play.card for play in view.plays_of(seat)]
    return tuple(
        (card, manilha_place(view.rules, view.vira, card)) for card in dealt if card not in played
    )


def saying(scene: Scene, view: SeatView, seat: Seat) -> tuple[str, int, tuple[int, ...]] | None:
    """What the seat is saying: a kind of speech, and the ladder's step and values for a call."""
    room = scene.room
    # Partners' folds come after a call without ending it, so the caller goes on shouting.
    index = len(view.history) - 1 - len(view.folded)
    last = view.history[index][1].kind if index >= 0 and view.history[index][0] == seat else None
    if seat in view.folded:
        speech = "fold"
    elif seat in room.moment.advice:
        speech = f"advice {room.moment.advice[seat].kind}"
    elif last in (Kind.RAISE, Kind.ACCEPT, Kind.CONCEDE):
        speech = str(last)
    elif seat in room.moment.conceding:
        speech = "conceding"
    elif seat in room.suggesting:
        speech = "suggesting"
    else:
        return None
    return speech, view.betting.step + 1 if last is Kind.RAISE else 0, view.rules.ladder


def speech_words(speech: str, step: int, ladder: tuple[int, ...]) -> str:
    if speech == "raise":
        return words.call(ladder, step)
    phrases = {f"advice {kind}": phrase for kind, phrase in words.ADVICE.items()} | {
        "accept": _("I accept"),
        "fold": _("I fold"),
        "concede": _("I give up"),
        "conceding": _("Give up?"),
        "suggesting": _("Call it!"),
    }
    return str(phrases[speech])


@fragment("seat")
def _seat(
    seat: Seat,
    position: int,
    level: Level | None,
    absence: str,
    role: str,
    deciding: bool,
    cards_left: int,
    shown: Shown,
    saying: tuple[str, int, tuple[int, ...]] | None,
) -> Context:
    return {
        "seat": seat,
        "position": position,
        "ours": position % 2 == 0,
        "name": NAMES[seat],
        "initial": INITIALS[seat],
        "level": level and words.LEVELS[level],
        "absence": absence,
        "role": role,
        "deciding": deciding,
        "backs": range(0 if shown else cards_left),
        "shown": shown,
        "speech": saying and saying[0],
        "saying": saying and speech_words(*saying),
    }


@fragment("shout")
def _shout(seat: Seat, position: int, phrase: str, number: int) -> Context:
    return {"seat": seat, "position": position, "words": words.PHRASES[phrase], "number": number}


@fragment("play")
def _play(
    trick: int, seat: Seat, position: int, card: Card | None, place: int, best: bool
) -> Context:
    return {
        "trick": trick,
        "name": NAMES[seat],
        "position": position,
        "card": card,
        "place": place,
        "best": best,
    }
