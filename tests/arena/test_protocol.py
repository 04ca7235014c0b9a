import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.actions import ACCEPT, FOLD, MalformedError
from engine.ai.levels.level import Level
from engine.arena.players import Computer
from engine.arena.protocol import format_message, parse_message
from engine.hand import waiting_on
from engine.view import view
from tests.support.damage import damaged
from tests.support.hands import hands, play

PAIRS = "3c 2d 5d | Kc 6h 5s | 4h 5h 6c | 4d 6d 6s"
CALLED = {
    "rules": {"variant": "paulista", "seats": 2},
    "seat": 1,
    "dealer": 1,
    "score": [0, 0],
    "vira": "Ks",
    "hand": ["4c", "7h", "2d"],
    "shown": {},
    "history": [[0, "raise"]],
    "legal": ["accept", "fold", "raise"],
}
sent = hands().filter(lambda hand: not hand.deal.blind)


def test_a_message_has_the_documented_keys():
    hand = play(PAIRS, "accept 3c Kc 4h 4d cover:2d cover:6h", score=(11, 3))
    message = json.loads(format_message(view(hand, 2)))
    assert message.pop("rules")["seats"] == 4
    assert message == {
        "seat": 2,
        "dealer": 3,
        "score": [11, 3],
        "vira": "Qh",
        "hand": ["5h", "6c"],
        "shown": {"0": ["3c", "2d", "5d"]},
        "history": [
            *([0, "accept"], [0, "3c"], [1, "Kc"], [2, "4h"], [3, "4d"]),
            *([0, "cover"], [1, "cover"]),
        ],
        "legal": ["5h", "6c", "cover 5h", "cover 6c"],
    }


@given(sent)
def test_a_message_gives_back_the_view_but_for_the_order_of_the_deal(hand):
    for seat in range(hand.deal.rules.seats):
        seen = view(hand, seat)
        again = parse_message(format_message(seen))
        assert sorted(again.dealt) == sorted(seen.dealt)
        assert replace(again, dealt=seen.dealt) == seen


def test_a_referee_may_offer_less_than_the_rules_allow():
    line = json.dumps(CALLED | {"legal": ["fold", "accept"], "clock": 5})
    assert parse_message(line).legal == (ACCEPT, FOLD)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seat": 2}, "seats are numbered"),
        ({"hand": ["4c"]}, "must add up to 3"),
        ({"hand": ["4c", "7h", "Ks"]}, "Ks is dealt twice"),
        ({"history": [[1, "raise"]]}, "the history breaks the rules"),
        ({"legal": ["4c"]}, "none of the actions"),
        ({"score": [11, 11], "history": []}, "blind iron hand"),
    ],
)
def test_a_bad_message_is_refused_with_its_cause(change, cause):
    with pytest.raises(MalformedError, match=cause):
        parse_message(json.dumps(CALLED | change))


messages = sent.map(lambda hand: format_message(view(hand, (*waiting_on(hand), 0)[0])))


@settings(max_examples=300)
@given(damaged(messages) | st.binary())
def test_any_line_gets_a_legal_answer_or_a_one_line_error(line):
    try:
        seen = parse_message(line)
    except MalformedError as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        Computer(Level.MASTER).watch(seen)
        assert not seen.legal or Computer(Level.EASY).choose(seen, Random(1)) in seen.legal
