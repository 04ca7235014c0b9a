"""A player's own cards and controls."""

from engine.actions import COVERS, PLAYS, Kind
from engine.cards import Card, manilha_place
from engine.deal import CARDS_EACH
from engine.hand import refusal
from engine.refusals import Refusal
from engine.rules import Seat
from engine.view import SeatView
from truco.tables.notices import Notice
from truco.tables.state.match import Match
from truco.web.presenters import words
from truco.web.presenters.fragments import Context, fragment
from truco.web.presenters.scene import Scene
from truco.web.presenters.viewer import Viewer

Why = Refusal | Notice | None


def dock(scene: Scene, viewer: Viewer, view: SeatView, match: Match, seat: Seat) -> str:
    """Each card keeps its place for the whole hand, so that nothing moves under a finger."""
    language, rules = viewer.language, view.rules
    paused = not match.players[seat].human or scene.awaited

    def why(kind: Kind) -> Why:
        return Notice.NOT_NOW if paused else refusal(match.hand, seat, kind)

    answering = not view.outcome and view.betting.asked == viewer.side
    if view.dealt:
        playing = why(Kind.PLAY)

        def why_not(card: Card) -> Why:
            return playing or (None if PLAYS[card] in view.legal else Refusal.NOT_HIGHEST)

        parts = [
            _card(language, slot, card, manilha_place(rules, view.vira, card), why_not(card))
            for slot, card in enumerate(view.dealt)
            if card in view.hand
        ]
        if rules.covered and not answering:
            covering = why(Kind.COVER)
            parts += [
                _cover(language, slot, card, covering)
                for slot, card in enumerate(view.dealt)
                if card in view.hand
            ]
    else:
        parts = [_face_down(language, view.cards_left(seat), view.blind, why(Kind.BLIND))]
    step = view.betting.step + view.betting.pending + 1
    offered = 1 if view.betting.locked else step
    call = _call(language, rules.ladder, offered, why(Kind.RAISE), view.call_gains_nothing)
    loses = match.hand.fold_loses_match(viewer.side)
    if answering:
        if len(match.humans(viewer.side)) > 1 and not why(Kind.ACCEPT):
            given = scene.room.moment.advice.get(seat)
            parts.append(_advice(language, given.kind if given else None))
        eleven = view.betting.locked
        panel = _answers(language, rules.ladder, step - 1, eleven, loses, why(Kind.ACCEPT))
        parts.append(panel.format(call=call))
    else:
        parts += call, _concede(language, view.stake, loses, why(Kind.CONCEDE))
    return "".join(parts)


def _reason(why: Why) -> str:
    if isinstance(why, Notice):
        return words.notice(why)
    return str(words.REFUSALS[why]) if why else ""


@fragment("card")
def _card(slot: int, card: Card, place: int, why: Why) -> Context:
    return {"slot": slot, "card": card, "place": place, "why": _reason(why)}


@fragment("cover")
def _cover(slot: int, card: Card, why: Why) -> Context:
    return {"slot": slot, "card": card, "action": str(COVERS[card]), "why": _reason(why)}


@fragment("face-down")
def _face_down(cards_left: int, blind: bool, why: Why) -> Context:
    slots = range(CARDS_EACH - cards_left, CARDS_EACH)
    return {"slots": slots, "blind": blind, "why": _reason(why)}


@fragment("call")
def _call(ladder: tuple[int, ...], step: int, why: Why, gains_nothing: bool) -> Context:
    return {
        "call": words.call(ladder, step),
        "value": ladder[min(step, len(ladder) - 1)],
        "why": _reason(why),
        "gains_nothing": gains_nothing and not why,
    }


@fragment("talk/advice")
def _advice(given: Kind | None) -> Context:
    keys = {Kind.ACCEPT: "v", Kind.FOLD: "x"}
    return {"given": given, "choices": [(kind, keys[kind], words.ADVICE[kind]) for kind in keys]}


@fragment("answers")
def _answers(ladder: tuple[int, ...], step: int, eleven: bool, loses: bool, why: Why) -> Context:
    values = {"plays_for": ladder[step], "costs": ladder[step - 1]}
    return {**values, "eleven": eleven, "loses": loses, "why": _reason(why), "call": "{call}"}


@fragment("concede")
def _concede(costs: int, loses: bool, why: Why) -> Context:
    return {"costs": costs, "loses": loses, "why": _reason(why)}
