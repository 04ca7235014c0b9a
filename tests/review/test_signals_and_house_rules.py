import re
from html import unescape
from random import Random

from django.utils.html import strip_tags

from engine.actions import ACCEPT, FOLD, RAISE
from engine.hand import send
from engine.records import redacted, restore
from engine.signals import Signal
from engine.view import view
from tests.review.samples import records, varied_states
from tests.support.hands import play, then
from truco.review.advice import Fact, Point
from truco.review.analysis import review_hand
from truco.review.hints import advise
from truco.review.signals import SignalCount, count_signals

URL = "/review/analyse/?seat=0"
DEALT = play("4c 5d 7d | Jc 7h 5s | Jh 6d 6h | Ac 7s 7c", signals="risky")
# Seat 1 tells the truth and is caught by seat 0. Seat 3 lies, and only its partner sees that.
TALKED = send(then(send(DEALT, 1, Signal.ZAP, (0, 3)), "4c"), 3, Signal.THREES, (1,))


def accepting(hand):
    advice = advise(view(then(hand, "4c 7h 6d raise"), 0))
    return next(each.chance for each in advice.choices if each.action == ACCEPT), advice


def text(html):
    return [" ".join(unescape(strip_tags(each)).split()) for each in html]


def test_a_hint_uses_the_signals_that_its_seat_saw_and_no_others():
    silent, advice = accepting(DEALT)
    assert accepting(send(DEALT, 1, Signal.ZAP, (3,))) == (silent, advice)
    hopeful, _ = accepting(send(DEALT, 2, Signal.COPAS, (0,)))
    assert hopeful > accepting(send(DEALT, 2, Signal.NOTHING, (0,)))[0] + 0.02
    _, warned = accepting(send(DEALT, 1, Signal.ZAP, (0, 3)))
    assert (warned.best.action, warned.fact) == (FOLD, Fact(Point.OPPONENT_SIGNALLED, "Jc"))


def test_doing_as_a_partner_asks_costs_nothing():
    hand = play("4c 5d 6c | Jc 7h 5s | Jh 6d 6h | Ac 7s 7c", signals="secret", score=(0, 9))
    assert review_hand(then(hand, "raise"), 0).cost > 0
    assert review_hand(then(send(hand, 2, Signal.CALL), "raise"), 0).cost == 0


def test_a_move_is_not_judged_by_a_signal_that_came_after_it():
    played = then(DEALT, "4c")
    late = send(played, 2, Signal.COPAS, (0,))
    assert review_hand(late, 0).decisions == review_hand(played, 0).decisions
    early = then(send(DEALT, 2, Signal.COPAS, (0,)), "4c")
    assert review_hand(early, 0).decisions != review_hand(played, 0).decisions


def test_a_redacted_record_gets_the_same_review_under_any_rules(monkeypatch):
    monkeypatch.setattr("truco.review.choices.EFFORT", 48)
    rng = Random(2)
    for hand in varied_states(60, rng):
        seat = rng.randrange(hand.deal.rules.seats)
        assert review_hand(restore(redacted(view(hand, seat))), seat) == review_hand(hand, seat)


def test_a_full_record_shows_who_lied_and_who_caught_what(post):
    answer = post(URL, records([TALKED]))
    assert text(re.findall(r"<li data-since.*", answer.html("hands")[0])) == [
        "Opponent 1: I have the zap Caught by: You",
        "Opponent 2: I have two 3s or more A lie",
    ]
    assert 'id="signallers"' in answer.html("hand-list")[0]
    assert count_signals([TALKED]) == [
        SignalCount(sent=0, lies=0, catches=1),
        SignalCount(sent=1, lies=0, catches=0),
        SignalCount(sent=0, lies=0, catches=0),
        SignalCount(sent=1, lies=1, catches=0),
    ]


def test_a_redacted_record_shows_only_the_signals_that_its_seat_saw(post):
    answer = post(URL, records([TALKED], seat=0))
    notes = text(re.findall(r"<li data-since.*", answer.html("hands")[0]))
    assert notes == ["Opponent 1: I have the zap Caught by: You"]
    assert 'id="signallers"' not in answer.html("hand-list")[0]


def test_a_call_out_of_turn_is_weighed_against_waiting(post):
    hand = play("3c 2d 3s | 4c 4d 5h", "3c 4c raise accept 1>raise", calls="anytime")
    decision = review_hand(hand, 1).decisions[-1]
    assert [each.action for each in decision.advice.choices] == [RAISE, None]
    assert (decision.played.action, decision.advice.best.action) == (RAISE, None)
    assert decision.played.cost > 0.02
    assert 'data-try="wait"' in "".join(
        post(URL.replace("0", "1"), records([hand])).html("puzzles")
    )


def test_a_card_that_the_rules_force_is_no_decision():
    hand = play("Kc 3d 4s | Kh 7h 5s", "accept Kc Kh 3d", after_tie="highest", score=(11, 0))
    assert [each.step for each in review_hand(hand, 0).decisions] == [0, 1]
