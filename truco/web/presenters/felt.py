"""The seats, what they say, and the trick between them."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils import translation

from engine.actions import Kind
from engine.ai.levels.level import Level
from engine.cards import Card, manilha_place
from engine.rules import Seat
from engine.signals import Signal
from engine.trick import Trick
from engine.view import SeatView
from truco.banter.voices import CHARACTERS, Line
from truco.tables.state.match import Player
from truco.web.presenters import signals, talk, words
from truco.web.presenters.fragments import (
    INITIALS,
    NAMES,
    Context,
    active_language,
    fragment,
    render,
    slots,
)
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer

Shown = tuple[tuple[Card, int], ...]
# A fragment that takes a language, a seat and its position; the seat; and its other arguments.
Piece = tuple[Callable[..., str], Seat, tuple[object, ...]]


class SeatFacts(NamedTuple):
    """What everyone sees of a seat."""

    has_portrait: bool
    level: Level | None
    absence: str
    role: str
    deciding: bool


def felt(scene: Scene, viewer: Viewer, view: SeatView) -> str:
    """Position 0 is the bottom of the screen, and the rest follow anticlockwise."""
    language, bottom, seats = viewer.language, viewer.seat or 0, view.rules.seats
    held: list[int | Shown] = [*scene.once(_cards_left)]
    if viewer.seat is not None:
        held[viewer.seat] = 0
    for seat, dealt in view.shown:
        held[seat] = _still_held(view, seat, dealt)
    named, said = viewer.names.of_seat, scene.once(talk.sayings, viewer.own_side)
    past, portraits = scene.once(_earlier_cards, language), scene.once(_portraits)
    signallers = {sent.seat for sent in view.signals}
    parts = [_deck(language, view.vira)] if view.vira else []
    for seat, facts in enumerate(scene.once(_seats)):
        position, told = (seat - bottom) % seats, ""
        if seat in signallers:
            told = signals.seat_signals(language, view, seat, position, portraits[seat])
        html = _seat(language, seat, position, held[seat], facts, said.get(seat), bool(told))
        html = html.format(portrait=portraits[seat], signals=told, past=past[seat])
        parts.append(named(seat, html))
    for draw, seat, more in (*scene.once(_plays), *scene.once(_remarks, viewer.own_side)):
        parts.append(named(seat, draw(language, seat, (seat - bottom) % seats, *more)))
    parts.append(scene.once(_gallery, language))
    return "".join(parts)


def _cards_left(scene: Scene) -> list[int]:
    return [scene.public.cards_left(seat) for seat in range(scene.public.rules.seats)]


def _portraits(scene: Scene) -> list[str]:
    assert scene.table.match
    return [
        CHARACTERS[seat] if player.person is None else scene.portrait_of(player.person)
        for seat, player in enumerate(scene.table.match.players)
    ]


def _seats(scene: Scene) -> list[SeatFacts]:
    assert scene.table.match
    view = scene.public
    roles = {view.leader: "mao", view.dealer: "pe"}
    return [
        SeatFacts(
            bool(scene.once(_portraits)[seat]),
            player.level if player.person is None else None,
            _absence(scene, player),
            roles.get(seat, ""),
            seat in scene.deciding,
        )
        for seat, player in enumerate(scene.table.match.players)
    ]


def _earlier_cards(scene: Scene, language: str) -> list[str]:
    """Each seat's cards of the tricks that have left the middle."""
    view = scene.public
    past = [""] * view.rules.seats
    for number, trick in enumerate(view.tricks[: trick_on_show(view)[0]], 1):
        for play in trick.plays:
            place = manilha_place(view.rules, view.vira, play.card)
            past[play.seat] += _past(language, number, play.card, place, play.seat == _best(trick))
    return past


def _best(trick: Trick) -> Seat | None:
    return None if trick.standing.tied else trick.standing.first


def _plays(scene: Scene) -> list[Piece]:
    view = scene.public
    number, trick = trick_on_show(view)
    plays = [(play, manilha_place(view.rules, view.vira, play.card)) for play in trick.plays]
    return [
        (_play, play.seat, (number, play.card, place, play.seat == _best(trick)))
        for play, place in plays
    ]


def _remarks(scene: Scene, side: int | None) -> list[Piece]:
    """The bubbles that pass by themselves, one to a seat. Banter gives way to a word in private."""
    assert scene.table.match
    said = scene.once(talk.sayings, side)
    whispering = [seat for seat in said if _is_whisper(said[seat])]
    pieces: dict[Seat, Piece] = {
        seat: (_banter, seat, (*remark, seat in said and said[seat][0] == Kind.RAISE))
        for seat, remark in scene.once(talk.banter).items()
        if seat not in whispering
    }
    for seat, excuse in talk.excuses(scene, side).items():
        if seat not in scene.room.moment.advice:
            pieces[seat] = _excuse, seat, (excuse.after, excuse.request, excuse.too_late)
    for person, shout in scene.room.talk.shouts.items():
        if (sitting := scene.table.match.seat_of(person)) is not None:
            pieces[sitting] = _shout, sitting, (shout.phrase, shout.number % 4)
    return list(pieces.values())


def _gallery(scene: Scene, language: str) -> str:
    """The latest shout from those who aren't playing."""
    match, shouts = scene.table.match, scene.room.talk.shouts
    assert match
    people = [person for person in shouts if match.seat_of(person) is None]
    if not people:
        return ""
    person = max(people, key=lambda each: shouts[each].number)
    with translation.override(language):
        name, phrase = (
            words.person_name(scene.room.roster, person),
            words.PHRASES[shouts[person].phrase],
        )
        return render(
            "talk/gallery", {"name": name, "words": phrase, "number": shouts[person].number}
        )


def _is_whisper(saying: talk.Speech) -> bool:
    return saying[0] not in talk.SPOKEN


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


@fragment("seat")
def _seat(
    seat: Seat,
    position: int,
    held: int | Shown,
    facts: SeatFacts,
    saying: talk.Speech | None,
    signalled: bool,
) -> Context:
    return facts._asdict() | {
        "position": position,
        "ours": position % 2 == 0,
        "name": NAMES[seat],
        "initial": INITIALS[seat],
        "level": facts.level and words.LEVELS[facts.level],
        "backs": range(held if isinstance(held, int) else 0),
        "shown": () if isinstance(held, int) else held,
        "speech": saying and saying[0],
        "whispered": saying and _is_whisper(saying),
        "saying": saying and talk.speech_words(*saying),
        "signalled": signalled,
        **slots("portrait", "signals", "past"),
    }


@fragment("past")
def _past(trick: int, card: Card | None, place: int, took: bool) -> Context:
    return {"trick": trick, "card": card, "place": place, "took": took}


@fragment("deck")
def _deck(vira: Card) -> Context:
    return {"vira": vira}


@fragment("talk/remark")
def _shout(seat: Seat, position: int, phrase: str, number: int) -> Context:
    return {"kind": "shout", "position": position, "words": words.PHRASES[phrase], "number": number}


@fragment("talk/remark")
def _banter(seat: Seat, position: int, after: int, line: Line, loud: bool) -> Context:
    said = line.in_language(active_language())
    return {"kind": "banter", "position": position, "words": said, "number": after, "loud": loud}


@fragment("talk/remark")
def _excuse(seat: Seat, position: int, after: int, request: Signal, too_late: bool) -> Context:
    said = talk.excuse_words(active_language(), request, too_late)
    return {"kind": "whisper", "position": position, "words": said, "number": after}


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
