import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.records import record
from engine.rules import Rules
from tests.review.samples import mangled, play_match, records
from tests.support.hands import hands, play
from truco.review.labels import labelled
from truco.review.matches import MAX_RECORD_BYTES
from truco.web.failures import MAX_AT_ONCE
from truco.workers import REVIEWS, WorkerError

URL = "/review/analyse/"
COVERED = play("3c 4d 5d | Kc 7h 5s", "3c Kc cover:4d 7h 5s 5d")
THROWN_AWAY = play("3c 4d 5d | Jc Jh 5s", "raise fold")


def cards(html):
    return set(re.findall(r'aria-label="(\w+ of \w+)', html))


def test_a_match_arrives_hand_by_hand_with_its_progress(post):
    played = play_match(Rules("mineiro", 4), Random(4))
    answer = post(URL, records(played))
    progress = [part["progress"] for part in answer.parts if "progress" in part]
    assert len(answer.html("hands")) == len(played) == len(progress) - 1
    assert progress == sorted(set(progress))
    assert answer.parts[-1]["progress"] == 1
    assert ("Player 1</bdi> won" in answer.html("heading")[0]) == (played[-1].score_after[0] == 12)


def test_a_full_record_shows_every_card_and_a_redacted_one_only_those_seen(post):
    full, hidden = post(f"{URL}?seat=1", records([COVERED])), post(URL, records([COVERED], seat=1))
    assert cards(full.html("hands")[0]) - cards(hidden.html("hands")[0]) == {"4 of diamonds"}
    assert full.html("chart") == hidden.html("chart")
    assert 'id="seat"' in full.html("heading")[0]
    assert 'id="seat"' not in hidden.html("heading")[0]


def test_a_decision_to_try_again_shows_only_what_could_be_seen_then(post):
    (puzzle,) = post(f"{URL}?seat=1", records([THROWN_AWAY])).html("puzzles")
    assert cards(puzzle) == {"Queen of hearts", "Jack of clubs", "Jack of hearts", "5 of spades"}
    assert re.findall(r'data-try="(\w+)"', puzzle) == ["accept", "fold", "raise"]


def test_only_the_owner_of_a_file_is_told_that_they_won_or_lost(post):
    last = play("3c 2d 5d | Kc 7h 5s", "accept 3c 5s 2d 7h", score=(11, 0))
    text = labelled(record(last), 1, ["<i>Ana</i>", "Bia"])
    answer = post(URL, text)
    assert "You lost" in answer.html("heading")[0]
    assert "&lt;i&gt;Ana" in answer.html("hands")[0]
    assert "<i>Ana" not in "".join(part.get("html", "") for part in answer.parts)
    assert "Ana&lt;/i&gt;</bdi> won" in post(f"{URL}?seat=0", text).html("heading")[0]
    (unowned,) = post(URL, records([last])).html("heading")
    assert "You won" not in unowned
    assert "doesn't say whose" in unowned


def test_an_unfinished_match_is_reviewed_as_far_as_it_goes(post):
    answer = post(URL, records([play("3c 4d 5d | Kc 7h 5s", "3c")]))
    assert "Unfinished match" in answer.html("heading")[0]
    assert "The record ends here." in answer.html("hands")[0]


def test_the_chart_has_no_decimal_comma_in_portuguese(post):
    (chart,) = post(f"{URL}?seat=1", records([THROWN_AWAY]), "pt-BR").html("chart")
    assert "Sorte" in chart
    assert "<circle" in chart
    assert not re.search(r'="\d+,\d+%"', chart)


@pytest.mark.parametrize(
    ("query", "body", "status", "why"),
    [
        ("", records([COVERED]) + "\n<b>", 400, "Line 3 is cut short, or isn't JSON."),
        ("", "\n" * (MAX_RECORD_BYTES + 1), 413, "This file is larger than 1 MB."),
        ("?seat=x", records([COVERED]), 400, "This file has no such match or seat."),
    ],
    ids=["line", "size", "seat"],
)
def test_a_refusal_says_why(post, query, body, status, why):
    answer = post(URL + query, body)
    assert answer.status == status
    assert answer.text.startswith(why)


def test_a_busy_server_says_so_at_once(post, monkeypatch):
    monkeypatch.setitem(REVIEWS.waiting, "127.0.0.1", MAX_AT_ONCE)
    answer = post(URL, records([COVERED]))
    assert answer.status == 503
    assert "busy" in answer.text


def test_a_worker_lost_in_mid_review_ends_the_stream_with_a_message(post, monkeypatch):
    async def run(function, *arguments, **limits):
        if function.__name__ == "review_hand":
            raise WorkerError("review_hand: EOFError")
        return function(*arguments)

    monkeypatch.setattr(REVIEWS, "run", run)
    assert "Try again" in post(URL, records([COVERED])).parts[-1]["error"]


@settings(max_examples=25)
@given(hand=hands(), is_redacted=st.booleans())
def test_any_hand_can_be_reviewed(post, hand, is_redacted):
    answer = post(f"{URL}?seat=1", records([hand], seat=1 if is_redacted else None))
    assert answer.parts[-1]["progress"] == 1
    assert answer.html("hands")[0].count("data-step=") == len(hand.history) + 1


@given(body=st.one_of(mangled(records([COVERED], seat).encode()) for seat in (None, 1)))
def test_no_upload_is_a_server_error(post, body):
    answer = post(URL, body)
    assert answer.status == 400 or answer.parts[-1]["progress"] == 1
