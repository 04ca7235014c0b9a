import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.review.samples import mangled, profile, result
from truco.profile.files import MAX_PROFILE_BYTES, MAX_RESULTS, read_profile
from truco.review.matches import read_matches

FIXTURE = (Path(__file__).parent.parent / "fixtures" / "profile-v1.json").read_bytes()
PATHS = ["/stats/report/", "/stats/import/", "/stats/export/"]


def test_the_first_format_opens_whole(post):
    assert json.loads(post("/stats/import/", FIXTURE).text) == json.loads(FIXTURE)
    (review,) = read_profile(FIXTURE).reviews
    assert max(read_matches(review.records.encode())[0].hands[-1].score_after) == 12


def test_a_profile_saved_on_windows_reads_the_same():
    saved = b"\xef\xbb\xbf\r\n" + FIXTURE.replace(b"\n", b"\r\n") + b"\r\n\r\n"
    assert read_profile(saved) == read_profile(FIXTURE)


def test_keys_from_a_later_release_are_ignored():
    assert read_profile(profile([result(1, later=1)], later=[])) == read_profile(
        profile([result(1)])
    )


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (b" \r\n", "is empty"),
        (b"\x89PNG\r\n", "isn't a profile"),
        (b'{"dealer":1}', "isn't a profile"),
        (FIXTURE[:200], "cut short"),
        (FIXTURE.decode().encode("utf-16"), "isn't a profile"),
        (
            (Path(__file__).parents[1] / "fixtures/hands-v1.jsonl").read_bytes(),
            "a match, not a profile",
        ),
        (profile(version=2, results=[7]), "newer version"),
        (profile([result(1), result(2, seats=3)]), "Result 2"),
        (FIXTURE.replace(b"dealer", b"banker"), "Saved match 1"),
        (profile(habits={"hands": -1}), "The habits"),
        (profile(settings={"pace": [1]}), "The settings"),
        (profile()[:-1] + b',"x":' + b"[" * 100_000, "no longer JSON"),
        (profile([result(1)] * (MAX_RESULTS + 1)), "past a limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_reason(post, body, why):
    answer = post("/stats/import/", body)
    assert answer.status == 400
    assert why in answer.text


def test_the_most_results_fit_the_largest_body():
    longest = result(1, "abandoned", calls={"made": 10, "accepted": 10, "folded": 10})
    assert len(profile([longest] * MAX_RESULTS)) < MAX_PROFILE_BYTES - 300_000


def test_an_oversized_profile_is_refused(post):
    answer = post("/stats/import/", b" " * (MAX_PROFILE_BYTES + 1))
    assert answer == (413, "This file is larger than 4 MB.")


@given(path=st.sampled_from(PATHS), body=mangled(FIXTURE))
def test_no_profile_is_a_server_error(post, path, body):
    assert post(path, body).status in (200, 400)
