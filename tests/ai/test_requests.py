from random import Random

import pytest
from hypothesis import given

from engine.ai.levels.level import Level
from engine.ai.levels.player import choose
from engine.ai.levels.pruning import sensible
from engine.ai.levels.requests import obedient, unmet
from engine.hand import send, signal_refusal, waiting_on
from engine.signals import REQUESTS, Signal
from engine.view import view
from tests.support.hands import play, playouts, rngs

TAKE_IT, LEAVE_IT, CALL = REQUESTS


def asked(request, own, actions, *, may_call=True, **options):
    """What every level does with these cards when its partner asks, and what it leaves unmet."""
    others = iter(["5c 6c Kc", "5h 6h Kh", "5s 6s Ks"])
    seat = len(actions.split()) % 4
    cards = " | ".join(own if each == seat else next(others) for each in range(4))
    hand = send(play(cards, actions, signals="secret", **options), (seat + 2) % 4, request)
    seen = view(hand, seat)
    chosen = {
        choose(level, seen, Random(seed), may_call=may_call) for level in Level for seed in range(4)
    }
    return {(str(action), unmet(seen, action)) for action in chosen}


@pytest.mark.parametrize(
    ("own", "actions", "card"),
    [
        ("7d 3d Jc", "5c 5h 6s", "7d"),
        ("4d 2d Jc", "5c Kh", "2d"),
        ("7d 3d Jc", "5c 6h", "3d"),
        ("4d 7d Qd", "", "Qd"),
        ("4d 3d Jc", "5c Kh 5s", "4d"),
    ],
    ids=["last", "beats-the-king", "a-seven-would-not-hold", "leads", "already-ours"],
)
def test_a_trick_is_taken_as_cheaply_as_it_can_be(own, actions, card):
    assert asked(TAKE_IT, own, actions) == {(card, None)}


def test_a_seat_that_cannot_take_the_trick_says_so():
    assert {request for _, request in asked(TAKE_IT, "4d 7d Qd", "Kc", may_call=False)} == {TAKE_IT}


@pytest.mark.parametrize("actions", ["", "Kc"])
def test_cards_are_saved_when_the_partner_will_take_the_trick(actions):
    assert asked(LEAVE_IT, "4d 3d Jc", actions) == {("4d", None)}


def test_a_trick_is_not_left_to_a_partner_who_has_lost_it():
    hand = play(
        "5c 6c Kc | 5h 6h Kh | 5s 6s Ks | 4d 4h 2d", "Kc 5h 5s 4d 6c 6h Ks", signals="risky"
    )
    seen = view(send(hand, 1, LEAVE_IT), 3)
    for level in Level:
        action = choose(level, seen, Random(0), may_call=False)
        assert (str(action), unmet(seen, action)) == ("2d", LEAVE_IT)


@pytest.mark.parametrize("may_call", [True, False])
def test_a_call_is_made_when_asked_for(may_call):
    assert asked(CALL, "4d 7d Qd", "Kc", may_call=may_call) == {("raise", None)}


def test_a_call_that_can_gain_nothing_is_refused():
    hand = play(
        "5c 6c Kc | 5h 6h Kh | 5s 6s Ks | 4d 4h 2d",
        "raise accept Kc",
        score=(0, 9),
        signals="secret",
    )
    seen = view(send(hand, 3, CALL), 1)
    for level in Level:
        assert unmet(seen, choose(level, seen, Random(0))) is CALL


@given(playouts(), rngs)
def test_what_is_done_on_request_is_sensible_and_meets_it(states, rng):
    for hand in states[:-1]:
        seat, request = waiting_on(hand)[0], rng.choice(REQUESTS)
        partner = (seat + 2) % hand.deal.rules.seats
        if not signal_refusal(hand, partner, request):
            seen = view(send(hand, partner, request), seat)
            assert set(obedient(seen)) <= set(sensible(seen, strict=True))
            assert not any(unmet(seen, action) for action in obedient(seen))


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD])
def test_a_partners_card_signals_are_used(level):
    def accepts(*signals):
        hand = play("5c 6c Kc | 4d 5h 7d | 5s 6s Ks | Jc Jh 2d", "raise", signals="secret")
        for signal in signals:
            hand = send(hand, 3, signal)
        return sum(str(choose(level, view(hand, 1), Random(seed))) != "fold" for seed in range(20))

    assert accepts(Signal.NOTHING) < 3 < 10 < accepts(Signal.ZAP, Signal.COPAS)
