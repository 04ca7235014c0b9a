"""The bar above the felt: score, stake, tricks and vira."""

from engine.cards import Card, deck, manilha_place, manilhas, strengths
from engine.deal import CARDS_EACH
from engine.rules import Rules, Side, seats_of
from truco.web.presenters import words
from truco.web.presenters.fragments import NAMES, Context, fragment
from truco.web.presenters.scene import Scene


def scoreboard(scene: Scene, language: str, us: Side, watching: bool) -> str:
    assert scene.table.match
    view = scene.public
    rules, score = view.rules, view.score_after
    games = scene.table.match.games if scene.table.setup.best_of > 1 else (None, None)
    ours, theirs = (
        _score(
            language,
            side == us,
            score[side],
            games[side],
            team(rules, side) if watching or rules.seats == 2 else "",
        )
        for side in (us, 1 - us)
    )
    tricks = tuple([_taken_by(trick.standing.side, us) for trick in view.finished_tricks])
    special = view.iron if view.betting.locked else None
    stake = _stake(language, view.stake, tricks, rules.ladder[0], special)
    return ours + stake + theirs + _vira(language, rules, view.vira)


def team(rules: Rules, side: Side) -> str:
    return " + ".join([NAMES[seat] for seat in seats_of(rules, side)])


def _taken_by(side: Side | None, us: Side) -> str:
    return "tie" if side is None else "us" if side == us else "them"


@fragment("score")
def _score(ours: bool, points: int, games: int | None, names: str) -> Context:
    return {"ours": ours, "points": points, "games": games, "names": names}


@fragment("stake")
def _stake(stake: int, tricks: tuple[str, ...], hand_value: int, iron: bool | None) -> Context:
    return {
        "stake": stake,
        "raised": stake > hand_value,
        "tricks": (*tricks, *[""] * (CARDS_EACH - len(tricks))),
        "special": iron is not None and words.special_hand(hand_value, iron=iron),
    }


@fragment("vira")
def _vira(rules: Rules, vira: Card | None) -> Context:
    return {"vira": vira, "zap": manilhas(rules, vira)[0]}


@fragment("order")
def card_order(rules: Rules, vira: Card | None) -> Context:
    """One card of each strength, strongest first."""
    order = strengths(rules, vira)
    one_of_each = {order[card]: card for card in reversed(deck(rules)) if card != vira}
    cards = [(card, manilha_place(rules, vira, card)) for _, card in sorted(one_of_each.items())]
    return {
        "vira": vira,
        "manilhas": [each for each in reversed(cards) if each[1]],
        "others": [card for card, place in reversed(cards) if not place],
    }
