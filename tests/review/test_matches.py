import json
from random import Random

import pytest

from engine.rules import Rules
from tests.review.samples import play_match, records
from tests.support.hands import play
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
    assert problem(OPENING + "\n{oops\n") == (Problem.NOT_A_HAND, 3)
    assert problem(OPENING + OPENING.replace('[0,"3c"]', '[1,"Kc"]')) == (Problem.ILLEGAL_ACTION, 2)


def test_a_record_that_hides_its_own_seats_cards_is_refused():
    line = json.dumps(json.loads(OPENING.replace("4d", "??")) | {"seat": 0})
    assert problem(line) == (Problem.OWN_CARDS_HIDDEN, 1)


def test_limits():
    tied = records([play("4c 5c 6c | 4d 5d 6d", "4c 4d 5c 5d 6c 6d")])
    assert problem("\n") == (Problem.EMPTY, 0)
    assert problem(OPENING * (MAX_HANDS + 1)) == (Problem.TOO_MANY_HANDS, MAX_HANDS)
    assert problem(tied * (MAX_MATCH_HANDS + 1)) == (Problem.MATCH_TOO_LONG, MAX_MATCH_HANDS)
