import zlib

import pytest
from django.utils.http import urlsafe_base64_encode

from truco.web.profile.backup import MAX_TEXT_BYTES

URL = "/backup/8000/player"


def test_a_put_answers_with_what_it_replaces(client):
    assert client.put(URL, b"[1]").json() is None
    assert client.put(URL, b"[2]").json() == [1]
    response = client.get(URL)
    assert response.json() == [2]
    assert "no-store" in response["Cache-Control"]


def test_a_form_on_another_site_cannot_set_the_cookie(client):
    response = client.post(URL, b'{"token": "planted"}', "text/plain")
    assert (response.status_code, len(response.cookies)) == (405, 0)


def test_after_erase_nothing_comes_back_and_a_late_save_is_refused(client):
    client.put(URL, b"[1]")
    client.cookies["truco_erased"] = "1"
    response = client.put(URL, b"[2]")
    assert (response.status_code, response.json()) == (409, None)
    assert [cookie["max-age"] for cookie in response.cookies.values()] == [0] * 6


def test_too_much_text_is_refused_however_well_it_compresses(client):
    response = client.put(URL, b" " * (MAX_TEXT_BYTES + 1))
    assert (response.status_code, len(response.cookies)) == (413, 0)


@pytest.mark.parametrize("value", ["", "x", "not-zlib", "é"])
def test_a_damaged_cookie_holds_nothing(client, value):
    client.cookies["truco_player"] = value
    assert client.get(URL).json() is None


def test_a_cookie_never_unpacks_past_the_limit(client):
    client.cookies["truco_player"] = urlsafe_base64_encode(zlib.compress(b" " * 2_000_000))
    assert len(client.get(URL).content) == MAX_TEXT_BYTES
