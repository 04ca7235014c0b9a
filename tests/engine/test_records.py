import json
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.actions import MalformedError
from engine.recordfile import numbered_lines
from engine.records import MAX_LINE, format_record, parse_record, record, redacted, restore
from engine.refusals import IllegalActionError
from engine.view import view
from tests.support.damage import damaged
from tests.support.hands import hands, play

HAND = play("3c Jc 6d | Kc 4h 5s", "3c Kc cover:Jc 4h 5s 6d")
RECORD = json.loads(format_record(record(HAND)))
records = hands().flatmap(
    lambda hand: st.sampled_from([record(hand), redacted(view(hand, 1))]).map(format_record)
)


def test_a_redacted_record_names_its_seat_and_hides_what_it_never_saw():
    seen = json.loads(format_record(redacted(view(HAND, 1))))
    assert (seen["seat"], seen["deal"]) == (1, [["3c", "6d", "??"], ["Kc", "4h", "5s"]])
    assert seen["actions"][2] == [0, "cover"]


def test_unknown_keys_are_ignored_and_missing_rules_have_their_defaults():
    assert restore(parse_record(json.dumps(RECORD | {"rules": {}, "table": "kitchen"}))) == HAND


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": {"flor": True}}, "unknown field `flor`"),
        ({"rules": {"seats": 3}}, "rules.seats"),
        ({"rules": {"ladder": [1, 2, 3]}}, "the ladder must be"),
        ({"rules": {"seats": 4}}, "4 lists of 3 cards"),
        ({"rules": {"deck": "clean"}}, "not a card of the clean deck"),
        ({"rules": {"variant": "mineiro"}}, "Mineiro has none"),
        ({"vira": None}, "needs a vira"),
        ({"vira": "3c"}, "3c is dealt twice"),
        ({"deal": [["3c", "??", "6d"], ["Kc", "4h", "5s"]]}, "is not a card"),
        ({"score": [12, 0]}, "score"),
        ({"dealer": 2}, "seats are numbered 0 to 1"),
        ({"actions": [[-1, "3c"]]}, "seats are numbered 0 to 1"),
        ({"actions": [[0, "envido"]]}, "unknown action 'envido'"),
        ({"actions": [[0, "cover"]]}, "a cover names its card"),
        ({"note": "x" * MAX_LINE}, "longer than"),
    ],
)
def test_what_is_not_a_hand_is_refused_with_its_cause(change, cause):
    with pytest.raises(MalformedError, match=cause):
        restore(parse_record(json.dumps(RECORD | change)))


def test_deep_nesting_is_refused():
    with pytest.raises(MalformedError):
        parse_record('{"note":' + "[" * 60_000)


@settings(max_examples=300)
@given(damaged(records) | st.text() | st.binary())
def test_any_line_is_a_hand_or_a_one_line_error(line):
    try:
        hand = restore(parse_record(line))
    except (MalformedError, IllegalActionError) as error:
        reason = str(error)
    else:
        reason = repr(hand)
    assert reason.isprintable()
    assert 0 < len(reason) < 2000


def lines(data):
    return list(numbered_lines(BytesIO(data)))


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_lines_keep_their_numbers_through_marks_blanks_and_any_ending(end):
    data = end.join([b"\xef\xbb\xbf{}", b"", b" \t", b"\xef\xbb\xbf[] "])
    assert lines(data) == [(1, "{}"), (4, "[]")]


@pytest.mark.parametrize("size", [MAX_LINE, MAX_LINE + 1, 3 * MAX_LINE])
def test_an_oversized_line_is_cut_and_the_next_is_still_read(size):
    (_, first), second = lines(b"x" * size + b"\n{}\n")
    assert (len(first), second) == (min(size, MAX_LINE + 1), (2, "{}"))
