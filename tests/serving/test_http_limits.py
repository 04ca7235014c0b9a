import time
from contextlib import ExitStack, suppress

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.serving.wire import SECONDS, dial, echoing, fetch, read_to_end, wait_until
from truco.serving.limits import BODY_BYTES

POST = b"POST /language/ HTTP/1.1\r\nHost: truco.test\r\n"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


@pytest.mark.parametrize("length", [str(BODY_BYTES + 1), "9" * 5000])
def test_oversized_body_is_refused_before_it_is_sent(server, length):
    with dial(server) as connection:
        connection.sendall(
            POST + f"Expect: 100-continue\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("chunked", [False, True])
def test_client_that_sends_it_anyway_can_read_why(server, chunked):
    body = b"x" * (2 * BODY_BYTES)
    response = fetch(server, "/language/", FORM, iter([body]) if chunked else body)
    assert response.status == 413
    assert "4 MiB" in response.text


def test_largest_body_is_taken_and_never_touches_the_disk(server):
    body = b"language=pt-br&padding=".ljust(BODY_BYTES, b"x")
    head = f"Content-Type: {FORM['Content-Type']}\r\nContent-Length: {len(body)}\r\n\r\n"
    # Even a temporary file that is unlinked at once changes its folder's time.
    untouched = server.files.stat().st_mtime_ns
    with dial(server) as connection:
        connection.sendall(POST + head.encode() + body)
        assert b"django_language=pt-br" in connection.recv(4096)
    assert server.files.stat().st_mtime_ns == untouched


def test_unfinished_bodies_share_a_budget(start_server):
    server = start_server(**echoing(BODY_BYTES_HELD={"each": 1500, "total": 9000}))

    def upload():
        return fetch(server, "/language/", FORM, b"x" * 1000).status

    assert [upload(), upload()] == [302, 302]
    with dial(server) as hoarder:
        hoarder.sendall(POST + b"Content-Length: 2000\r\n\r\n" + b"x" * 1000)
        wait_until(lambda: upload() == 503)
    wait_until(lambda: upload() == 302)


def test_idle_and_dripping_connections_are_closed(start_server):
    server = start_server(**echoing(REQUEST_SECONDS=1))
    with dial(server) as idle, dial(server) as served, dial(server) as dripping:
        served.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
        with pytest.raises(ConnectionError):  # noqa: PT012
            for byte in POST.ljust(SECONDS * 10, b"x"):
                dripping.send(bytes([byte]))
                time.sleep(0.1)
        assert read_to_end(idle) == b""
        assert read_to_end(served).startswith(b"HTTP/1.1 200")


def test_connections_are_counted_and_given_back(start_server):
    server = start_server(**echoing(CONNECTIONS={"each": 3, "total": 100}))
    process = psutil.Process(server.process.pid)
    with ExitStack() as stack:
        *_, fourth = [stack.enter_context(dial(server)) for _ in range(4)]
        assert read_to_end(fourth) == b""
    wait_until(lambda: len(process.net_connections("tcp")) == 1)
    assert fetch(server, "/healthz").status == 200


def test_request_rate_follows_the_real_client(start_server):
    limit = echoing(REQUESTS={"burst": 2, "per_second": 0.001})
    server = start_server("--proxy", "127.0.0.1", **limit)

    def status(client, path="/rules/"):
        return fetch(server, path, {"X-Forwarded-For": client}).status

    assert [status("127.0.0.2") for _ in range(3)] == [200, 200, 429]
    assert status("127.0.0.9, 127.0.0.2") == 429
    assert status("127.0.0.2", "/healthz") == 200
    assert status("127.0.0.3") == 200


def test_client_cannot_choose_the_prefix_of_links(server):
    assert "/elsewhere" not in fetch(server, headers={"Daphne-Root-Path": "/elsewhere"}).text


NAMES = "Host Origin Cookie Content-Type Accept-Language Accept-Encoding Range If-Modified-Since"
NAMES += " X-Forwarded-For Sec-WebSocket-Protocol Sec-WebSocket-Extensions Referer"
ODD = [b"", b"[", b"http://[", b"\xff\xfe", b"a:b:c", b"bytes=9-1", b"multipart/form-data", b"\x85"]
ODD += [b"text/plain; charset=hex", b"text/plain; charset*=nothing''%41", b"truco_pass=\xe9"]
PATHS = [b"/", b"/ws/", b"/language/", b"/static/icons/icon.svg", b"/%ff%00", b"/?%ff=\xff", b"*"]
HANDSHAKE = {
    "Upgrade": b"websocket",
    "Connection": b"Upgrade",
    "Sec-WebSocket-Version": b"13",
    "Sec-WebSocket-Key": b"AAAAAAAAAAAAAAAAAAAAAA==",
}


def test_malformed_requests_cause_no_error(server):
    @given(
        st.sampled_from([b"GET", b"POST", b"HEAD", b"BREW"]),
        st.sampled_from(PATHS),
        st.sampled_from([{}, HANDSHAKE]),
        st.dictionaries(st.sampled_from(NAMES.split()), st.sampled_from(ODD), max_size=3),
    )
    def check(method, path, handshake, odd):
        headers = {"Host": b"truco.test", "Origin": b"http://truco.test"} | handshake | odd
        lines = [b"%s: %s\r\n" % (name.encode(), value) for name, value in headers.items()]
        with dial(server) as connection, suppress(ConnectionError):
            connection.sendall(b"%s %s HTTP/1.1\r\n%s\r\n" % (method, path, b"".join(lines)))
            assert not connection.recv(4096).startswith(b"HTTP/1.1 500")

    check()
