"""Redrawing the cards that a seat may not see changes nothing that it gets."""

from random import Random

import pytest
from hypothesis import given, settings

from engine.actions import COVERS, PLAYS
from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.arena.protocol import format_message
from engine.cards import FULL_DECK
from engine.hand import act, waiting_on
from engine.records import redacted
from engine.refusals import IllegalActionError
from engine.view import view
from tests.support.hands import hands, play, playouts, redraw_hidden, rngs


@given(hands(), rngs)
def test_views_messages_and_redacted_records_hold_no_hidden_card(hand, rng):
    assert view(redraw_hidden(hand, None, rng), None) == view(hand, None)
    for seat in range(hand.deal.rules.seats):
        seen, again = view(hand, seat), view(redraw_hidden(hand, seat, rng), seat)
        assert again == seen
        assert format_message(again) == format_message(seen)
        assert redacted(again) == redacted(seen)


@pytest.mark.parametrize("level", Level)
@settings(max_examples=20)
@given(playouts(), rngs)
def test_a_seeded_choice_depends_on_no_hidden_card(level, states, rng):
    hand = rng.choice(states[:-1])
    seat = waiting_on(hand)[0]
    seen, again = view(hand, seat), view(redraw_hidden(hand, seat, rng), seat)
    assert choose(level, seen, Random(1)) == choose(level, again, Random(1))


@settings(max_examples=30)
@given(hands(), rngs)
def test_trying_cards_tells_a_seat_nothing(hand, rng):
    def replies(hand, seat):
        for action in (*PLAYS.values(), *COVERS.values()):
            try:
                yield view(act(hand, seat, action), seat)
            except IllegalActionError as error:
                yield str(error)

    for seat in waiting_on(hand):
        assert list(replies(hand, seat)) == list(replies(redraw_hidden(hand, seat, rng), seat))


@given(hands())
def test_a_state_that_is_logged_shows_no_card(hand):
    text = repr((hand, hand.deal, view(hand, 0), redacted(view(hand, 0))))
    assert not any(card in text for card in FULL_DECK)


def test_redrawing_reaches_covered_cards_and_a_seats_own_iron_hand():
    covered = play("3c Jc 6d | Kc 4h 5s", "3c Kc cover:Jc")
    iron = play("3c Jc 6d | Kc 4h 5s", "blind blind", score=(11, 11))
    rng = Random(1)
    assert len({redraw_hidden(covered, 1, rng).history[-1] for _ in range(20)}) > 5
    assert len({redraw_hidden(iron, 1, rng).held[1] for _ in range(20)}) > 5
