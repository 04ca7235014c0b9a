import json
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.actions import MalformedError
from engine.arena.protocol import format_message, parse_message
from engine.hand import send, send_true_signals, signal_refusal
from engine.match import first_hand
from engine.records import format_record, parse_record, record, redacted, restore
from engine.refusals import Refusal
from engine.rules import Rules
from engine.signals import Signal
from engine.view import view
from tests.support.hands import play, then

PAIRS = "Jc Jd 3c | 3h 3s 3d | 6c 6d 2h | 4c 4h Js"


def secret(actions="", **options):
    return play(PAIRS, actions, signals="secret", **options)


def test_true_signals_name_each_manilha_and_count_the_threes():
    said = [view(send_true_signals(secret(), seat), seat).card_signals(seat) for seat in range(4)]
    assert said == [("zap", "pica-fumo", "three"), ("threes",), ("nothing",), ("espadilha",)]


def test_a_three_that_is_a_manilha_is_no_three():
    assert view(send_true_signals(secret(vira="2c"), 0), 2).card_signals(0) == ("zap",)


def test_a_signal_changes_nothing_but_what_partners_know():
    hand = send(secret(), 2, Signal.ZAP)
    assert replace(hand, signals=()) == secret()
    assert view(hand, 0).card_signals(2) == (Signal.ZAP,)
    for seat in 1, 3, None:
        assert view(hand, seat) == view(secret(), seat)


def test_a_seat_has_each_card_signal_once_and_a_request_each_trick():
    hand = send(send(secret(), 0, Signal.ZAP), 0, Signal.CALL)
    assert signal_refusal(hand, 0, Signal.TAKE_IT) is Refusal.ALREADY_SIGNALLED
    assert not signal_refusal(hand, 0, Signal.NOTHING)
    assert not signal_refusal(hand, 2, Signal.ZAP)
    hand = then(hand, "Jc 3h 6c 4c")
    assert not signal_refusal(hand, 0, Signal.TAKE_IT)
    assert signal_refusal(hand, 0, Signal.ZAP) is Refusal.ALREADY_SIGNALLED


@pytest.mark.parametrize(
    "hand", [play(PAIRS), secret(score=(11, 11)), play("3c 4d 5d | Kc 7h 5s", signals="risky")]
)
def test_no_signals_where_they_are_off_or_blind_or_one_on_one(hand):
    assert signal_refusal(hand, 0, Signal.ZAP) is Refusal.NO_SIGNALS
    assert send_true_signals(hand, 0) == hand


def test_a_request_stands_until_its_trick_is_played_and_a_call_until_it_could_be_made():
    asked = send(secret("Jc"), 0, Signal.LEAVE_IT)
    assert [view(asked, seat).request for seat in range(4)] == [None, None, "leave-it", None]
    assert view(then(asked, "3h 6c"), 2).request is None
    assert view(then(send(secret("Jc 3h"), 2, Signal.TAKE_IT), "6c 4c"), 0).request is None
    late = then(send(secret("Jc 3h"), 2, Signal.CALL), "6c 4c")
    assert view(late, 0).request is Signal.CALL
    assert view(then(late, "raise accept"), 0).request is None


def test_each_opponent_catches_one_risky_signal_in_ten_and_a_restart_draws_no_new_luck():
    rng, caught = Random(1), Counter()
    for _ in range(3000):
        hand = first_hand(Rules(seats=4, signals="risky"), rng)
        sent = send(hand, 0, Signal.ZAP)
        caught[sent.signals[0].seen_by] += 1
        assert send(restore(parse_record(format_record(record(hand)))), 0, Signal.ZAP) == sent
        assert view(sent, 0).signals[0].seen_by == ()
    assert caught[1, 2] == pytest.approx(270, abs=50)
    assert caught[2, 3] == pytest.approx(270, abs=50)
    assert caught[1, 2, 3] == pytest.approx(30, abs=17)


def test_records_hold_the_signals_that_their_reader_may_know():
    hand = send(play(PAIRS, signals="risky"), 2, Signal.ZAP, seen_by=(0, 1))
    hand = send(then(hand, "Jc"), 3, Signal.CALL, seen_by=(1,))
    assert json.loads(format_record(record(hand)))["signals"] == [
        {"after": 0, "seat": 2, "signal": "zap", "seen_by": [0, 1]},
        {"after": 1, "seat": 3, "signal": "call", "seen_by": [1]},
    ]
    assert restore(record(hand)) == hand
    line = format_record(redacted(view(hand, 3)))
    assert json.loads(line)["signals"] == [{"after": 1, "seat": 3, "signal": "call"}]
    for seat in range(4):
        assert view(restore(redacted(view(hand, seat))), seat) == view(hand, seat)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"after": 2}, "must count the actions"),
        ({"seat": 4}, "seats are numbered"),
        ({"signal": "wink"}, "wink"),
        ({"seen_by": [1]}, "only partners"),
        ({"signal": "copas"}, "once a hand"),
    ],
)
def test_a_record_with_an_impossible_signal_is_malformed(change, problem):
    fields = json.loads(format_record(record(send(secret("Jc"), 0, Signal.COPAS))))
    fields["signals"].append({"after": 1, "seat": 0, "signal": "zap"} | change)
    with pytest.raises(MalformedError, match=problem):
        restore(parse_record(json.dumps(fields)))


def test_a_bot_is_told_of_signals_only_where_they_are_on():
    assert "signals" not in json.loads(format_message(view(play(PAIRS), 0)))
    assert json.loads(format_message(view(secret(), 0)))["signals"] == []
    message = format_message(view(send(secret(), 2, Signal.NOTHING), 0))
    assert json.loads(message)["signals"] == [[2, "nothing"]]
    assert parse_message(message).card_signals(2) == (Signal.NOTHING,)


def test_a_bot_does_not_take_an_earlier_tricks_request_for_a_new_one():
    hand = send(secret(), 2, Signal.TAKE_IT)
    first = parse_message(format_message(view(hand, 0)))
    assert first.request is Signal.TAKE_IT
    assert parse_message(format_message(view(then(hand, "Jc 3h 6c 4c"), 0)), first).request is None
