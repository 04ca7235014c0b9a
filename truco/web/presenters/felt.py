"""The seats, what they say, and the trick between them."""

from collections.abc import Callable
from typing import Final

from django.utils.translation import gettext as _

from engine.actions import Kind
from engine.ai.levels.level import Level
from engine.cards import Card, manilha_place
from engine.rules import Seat
from engine.trick import Trick
from engine.view import SeatView
from truco.tables.state.match import Player
from truco.web.presenters import words
from truco.web.presenters.fragments import INITIALS, NAMES, Context, fragment
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer

SHOUT_SECONDS: Final = 4.0
SPOKEN: Final = (Kind.RAISE, Kind.ACCEPT, Kind.FOLD, Kind.CONCEDE)

Shown = tuple[tuple[Card, int], ...]
# Its kind; and for a call, the step asked for and the ladder.
Speech = tuple[str, int, tuple[int, ...]]


def felt(scene: Scene, viewer: Viewer, view: SeatView) -> str:
    """Position 0 is the bottom of the screen, and the rest follow anticlockwise."""
    language, bottom, seats = viewer.language, viewer.seat or 0, view.rules.seats
    held: list[int | Shown] = [*scene.once(_cards_left)]
    if viewer.seat is not None:
        held[viewer.seat] = 0
    for seat, dealt in view.shown:
        held[seat] = _still_held(view, seat, dealt)
    named = viewer.names.of_seat
    parts = [
        named(seat, _seat(language, seat, (seat - bottom) % seats, held[seat], *facts))
        for seat, facts in enumerate(scene.once(_seats))
    ]
    for draw, seat, facts in scene.once(_plays_and_shouts):
        parts.append(named(seat, draw(language, seat, (seat - bottom) % seats, *facts)))
    return "".join(parts)


def _cards_left(scene: Scene) -> list[int]:
    return [scene.public.cards_left(seat) for seat in range(scene.public.rules.seats)]


def _seats(scene: Scene) -> list[tuple[Level | None, str, str, bool, Speech | None]]:
    assert scene.table.match
    roles = {scene.public.leader: "mao", scene.public.dealer: "pe"}
    speeches = scene.once(sayings)
    return [
        (
            player.level if player.person is None else None,
            _absence(scene, player),
            roles.get(seat, ""),
            seat in scene.deciding,
            speeches.get(seat),
        )
        for seat, player in enumerate(scene.table.match.players)
    ]


def _plays_and_shouts(scene: Scene) -> list[tuple[Callable[..., str], Seat, tuple[object, ...]]]:
    view, room = scene.public, scene.room
    number, trick = trick_on_show(view)
    best = None if trick.standing.tied else trick.standing.first
    plays = [(play, manilha_place(view.rules, view.vira, play.card)) for play in trick.plays]
    return [
        *[
            (_play, play.seat, (number, play.card, place, play.seat == best))
            for play, place in plays
        ],
        *[
            (_shout, seat, (shout.phrase, shout.number % 4))
            for seat, shout in room.shouts.items()
            if room.now < shout.at + SHOUT_SECONDS
        ],
    ]


def trick_on_show(view: SeatView) -> tuple[int, Trick]:
    """A finished trick stays on the felt until the next one is led."""
    number = len(view.tricks) - 1
    if number and not view.tricks[number].plays:
        number -= 1
    return number, view.tricks[number]


def _absence(scene: Scene, player: Player) -> str:
    if player.person is None:
        return ""
    if not player.human and not scene.over:
        return "stand-in"
    return "" if player.person in scene.present else "away"


def _still_held(view: SeatView, seat: Seat, dealt: tuple[Card, ...]) -> Shown:
    """A covered card stays among them, since nobody learns which it was."""
    played = [play.card for play in view.plays_of(seat)]
    return tuple(
        (card, manilha_place(view.rules, view.vira, card)) for card in dealt if card not in played
    )


def sayings(scene: Scene) -> dict[Seat, Speech]:
    """What each seat is saying."""
    room, view = scene.room, scene.public
    said = dict.fromkeys(room.suggesting, "suggesting")
    said |= dict.fromkeys(room.moment.conceding, "conceding")
    # Partners' folds come after a call without ending it, so the caller goes on shouting.
    for seat, action in view.history[-1 - len(view.folded) :]:
        if action.kind in SPOKEN:
            said[seat] = action.kind
    for seat, action in room.moment.advice.items():
        if seat not in view.folded:
            said[seat] = f"advice {action.kind}"
    return {seat: speech(view, kind) for seat, kind in said.items()}


def speech(view: SeatView, kind: str) -> Speech:
    return kind, view.betting.step + 1 if kind == Kind.RAISE else 0, view.rules.ladder


def speech_words(kind: str, step: int, ladder: tuple[int, ...]) -> str:
    if kind == Kind.RAISE:
        return words.call(ladder, step)
    phrases = {f"advice {each}": phrase for each, phrase in words.ADVICE.items()} | {
        "accept": _("I accept"),
        "fold": _("I fold"),
        "concede": _("I give up"),
        "conceding": _("Give up?"),
        "suggesting": _("Call it!"),
    }
    return str(phrases[kind])


@fragment("seat")
def _seat(
    seat: Seat,
    position: int,
    held: int | Shown,
    level: Level | None,
    absence: str,
    role: str,
    deciding: bool,
    saying: Speech | None,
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
        "backs": range(held if isinstance(held, int) else 0),
        "shown": () if isinstance(held, int) else held,
        "speech": saying and saying[0],
        "saying": saying and speech_words(*saying),
    }


@fragment("shout")
def _shout(seat: Seat, position: int, phrase: str, number: int) -> Context:
    return {"seat": seat, "position": position, "words": words.PHRASES[phrase], "number": number}


@fragment("play")
def _play(
    seat: Seat, position: int, trick: int, card: Card | None, place: int, best: bool
) -> Context:
    return {
        "trick": trick,
        "name": NAMES[seat],
        "position": position,
        "card": card,
        "place": place,
        "best": best,
    }
