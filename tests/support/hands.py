"""Hands for tests: written out, played at random, or with their hidden cards redrawn."""

from random import Random

import pytest
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.actions import Action, Kind, parse_action
from engine.cards import deck
from engine.deal import Deal, shuffled
from engine.hand import act, legal, replay, start, waiting_on
from engine.refusals import IllegalActionError
from engine.rules import GOAL, OPTIONS, Rules, side_of

rules = st.builds(Rules, **{key: st.sampled_from(values) for key, values in OPTIONS.items()})
rngs = st.integers(0, 2**32).map(Random)


def play(cards, actions="", *, vira="Qh", score=(0, 0), dealer=None, **options):
    """`play("3c 4d 5d | Kc 7h 5s", "3c Kc raise accept cover:4d")`: seat 0 leads.

    Each action falls to the first seat waited on; `3>accept` names another.
    The default vira makes Jacks the manilhas.
    """
    held = tuple(tuple(each.split()) for each in cards.split("|"))
    table = Rules(seats=len(held), **options)
    dealer = len(held) - 1 if dealer is None else dealer
    vira = vira if table.variant == "paulista" else None
    dealt = [card for each in held for card in each] + [vira]
    assert len(set(dealt)) == len(dealt), "a card is dealt twice"
    return then(start(Deal(table, dealer, score, vira, held)), actions)


def then(hand, actions):
    for word in actions.split():
        seat, _, text = word.rpartition(">")
        seat = int(seat) if seat else waiting_on(hand)[0]
        hand = act(hand, seat, parse_action(text.replace(":", " ")))
    return hand


def refused(hand, actions):
    """Why the last of the actions is illegal."""
    earlier, _, last = actions.rpartition(" ")
    hand = then(hand, earlier)
    with pytest.raises(IllegalActionError) as caught:
        then(hand, last)
    return caught.value.refusal


def random_start(table, rng):
    """A fresh hand at any score, often a hand of eleven or an iron hand."""
    points = range(0, GOAL, table.ladder[0])
    score = tuple(points[-1] if rng.random() < 0.25 else rng.choice(points) for _ in range(2))
    return start(shuffled(table, rng.randrange(table.seats), score, rng))


def random_states(hand, rng):
    """Every state from this one to the end. Cards are favoured, so most hands go deep."""
    states = [hand]
    while not hand.outcome:
        seat = rng.choice(waiting_on(hand))
        actions = legal(hand, seat)
        weights = [{Kind.RAISE: 0.3, Kind.COVER: 0.4}.get(each.kind, 1) for each in actions]
        hand = act(hand, seat, rng.choices(actions, weights)[0])
        states.append(hand)
    return states


@st.composite
def playouts(draw, tables=rules):
    rng = draw(rngs)
    return random_states(random_start(draw(tables), rng), rng)


def hands(tables=rules):
    """Hands at any depth, finished ones included."""
    return st.builds(lambda states, rng: rng.choice(states), playouts(tables), rngs)


def redraw_hidden(hand, seat, rng):
    """The same hand with every card that the seat (None: a watcher) may not see drawn afresh."""
    deal = hand.deal
    seen = {deal.vira}
    seen.update(each.card for trick in hand.tricks for each in trick.plays if not each.covered)
    for other, cards in enumerate(deal.cards):
        is_shown = seat is not None and deal.eleven == side_of(seat) == side_of(other)
        if is_shown or (other == seat and not deal.blind):
            seen.update(cards)
        # Having had to play its highest card, a seat can't be given a higher one.
        if hand.must_play_highest and len(hand.held[other]) < 2:
            seen.update(cards)
    hidden = [card for card in deck(deal.rules) if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    cards = tuple(tuple(swap.get(card, card) for card in each) for each in deal.cards)
    opened = {action.card for _, action in hand.history if action.kind is Kind.PLAY}
    moves = []
    for actor, action in hand.history:
        if action.kind is Kind.COVER and actor != seat:
            # Even a partner whose cards were shown keeps secret which one it covered.
            card = rng.choice([each for each in cards[actor] if each not in opened])
            opened.add(card)
            action = Action(Kind.COVER, card)
        moves.append((actor, action))
    return replace(replay(replace(deal, cards=cards), moves), signals=hand.signals)
