import json
from random import Random

import pytest

from engine.records import record
from engine.rules import Rules
from tests.review.samples import play_match, profile, records
from tests.support.hands import play
from truco.review.labels import labelled
from truco.review.matches import MAX_HANDS, MAX_MATCH_HANDS, open_match, read_matches
from truco.review.problems import BadFileError, Problem

SOLO = play_match(Rules(), Random(1))
PAIRS = play_match(Rules("mineiro", 4), Random(2))
OPENING = records([play("3c 4d 5d | Kc 7h 5s", "3c")])


def problem(text):
    with pytest.raises(BadFileError) as raised:
        read_matches(text.encode())
    return raised.value.problem, raised.value.number


def test_a_file_saved_on_windows_reads_the_same():
    saved = "\ufeff\r\n" + records(SOLO).replace("\n", "\r\n\r\n")
    assert [match.hands for match in read_matches(saved.encode())] == [tuple(SOLO)]


def test_a_file_may_hold_several_matches_and_parts_of_them():
    text = records(SOLO) + records(SOLO[:2]) + OPENING * 2 + records(PAIRS[1:], seat=3)
    found = [(len(match.hands), match.seat) for match in read_matches(text.encode())]
    assert found == [(len(SOLO), None), (2, None), (1, None), (1, None), (len(PAIRS) - 1, 3)]


def test_a_full_record_opens_for_any_seat_and_a_redacted_one_for_its_own():
    assert open_match(records(PAIRS).encode(), 0, 2).seat == 2
    assert open_match(records(PAIRS, seat=1).encode(), 0, 2).seat == 1


@pytest.mark.parametrize(("index", "seat"), [(1, 0), (-1, 0), (0, 2), (0, -1)])
def test_a_match_or_seat_that_is_not_there_is_refused(index, seat):
    with pytest.raises(BadFileError):
        open_match(records(SOLO).encode(), index, seat)


def test_a_broken_file_names_its_line_counting_blank_ones():
    assert problem(OPENING + "\n{oops\n") == (Problem.NOT_JSON, 3)
    assert problem(OPENING + OPENING.replace('[0,"3c"]', '[1,"Kc"]')) == (Problem.ILLEGAL_ACTION, 2)


def test_a_record_that_hides_its_own_seats_cards_is_refused():
    line = json.dumps(json.loads(OPENING.replace("4d", "??")) | {"seat": 0})
    assert problem(line) == (Problem.OWN_CARDS_HIDDEN, 1)


def test_limits():
    tied = records([play("4c 5c 6c | 4d 5d 6d", "4c 4d 5c 5d 6c 6d")])
    assert problem("\n") == (Problem.EMPTY, 0)
    assert problem(OPENING * (MAX_HANDS + 1)) == (Problem.TOO_MANY_HANDS, MAX_HANDS)
    assert problem(tied * (MAX_MATCH_HANDS + 1)) == (Problem.MATCH_TOO_LONG, MAX_MATCH_HANDS)


def test_a_file_opens_for_its_owner_with_the_names_that_it_knows():
    text = "".join(f"{labelled(record(hand), 3, ['Ana', None, 'Tatu', 'Bia'])}\n" for hand in PAIRS)
    opened = open_match(text.encode(), 0, None)
    assert (opened.seat, opened.match.seat, opened.match.hands) == (3, None, tuple(PAIRS))
    assert opened.match.names[0] == ("Ana", None, "Tatu", "Bia")
    assert open_match(text.encode(), 0, 0).seat == 0


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({"owner": "Ana", "names": {"0": "Ana"}}, (None, None)),
        ({"owner": 2, "names": ["Ana"]}, (None, None)),
        ({"owner": True, "names": ["\x1b[2J" + "a" * 99, 7]}, ("[2J" + "a" * 27, None)),
    ],
)
def test_labels_of_another_shape_are_ignored_like_any_unknown_key(keys, names):
    (match,) = read_matches(json.dumps(json.loads(OPENING) | keys).encode())
    assert (match.owner, match.names) == (None, (names,))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (profile().decode(), Problem.PROFILE_NOT_MATCH),
        (json.dumps(json.loads(profile()), indent=2), Problem.PROFILE_NOT_MATCH),
        (json.dumps(json.loads(OPENING), indent=2), Problem.NOT_JSON),
        ("[]", Problem.NOT_A_HAND),
        (OPENING.replace("paulista", "gaucho"), Problem.UNKNOWN_RULES),
        (OPENING.replace("4d", "5d"), Problem.IMPOSSIBLE_HAND),
    ],
)
def test_a_refusal_names_its_cause(text, why):
    assert problem(text)[0] == why
