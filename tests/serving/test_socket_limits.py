from contextlib import suppress

import psutil
import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.serving.wire import ask, close_code, dial, echoing, fetch, open_socket, wait_until
from tests.support.server import Server
from truco.serving.limits import FRAMES, MESSAGE_BYTES


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("echo"), **echoing()) as server:
        yield server


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", "http://127.0.0.1:1"])
def test_socket_from_another_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match=r"40[03]"), open_socket(server, origin=origin):
        pass


def test_socket_with_an_impossibly_long_host_is_refused(server):
    host = "x." * 130 + "test"
    options = {"origin": f"http://{host}", "sock": dial(server)}
    with pytest.raises(InvalidStatus, match="403"), connect(f"ws://{host}/ws/", **options):
        pass


def test_other_socket_paths_are_refused(server):
    address = server.socket_url + "other/"
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin=server.url, proxy=None):
        pass


def test_forwarded_headers_are_ignored_unless_a_proxy_is_named(server):
    claims = {"X-Forwarded-For": "127.0.0.2", "X-Forwarded-Proto": "https"}
    with open_socket(server, claims) as socket:
        assert ask(socket, "who") == "127.0.0.1 ws"


@pytest.mark.parametrize("too_long", ["x" * (MESSAGE_BYTES + 1), ["x" * 100_000] * 30], ids=len)
def test_oversized_message_gets_its_close_code(server, too_long):
    with open_socket(server) as socket:
        assert len(ask(socket, "x" * MESSAGE_BYTES)) == MESSAGE_BYTES
        with suppress(ConnectionClosed):
            socket.send(too_long)
        assert close_code(socket) == 1009


def test_server_may_send_more_than_it_would_take(server):
    with open_socket(server) as socket:
        assert len(ask(socket, "pour 1")) > MESSAGE_BYTES


def test_flood_of_frames_ends_that_socket_alone(server):
    with open_socket(server) as neighbour, open_socket(server) as socket:
        with suppress(ConnectionClosed):
            for _ in range(100 * FRAMES.burst):
                socket.pong()
        assert close_code(socket) == 1008
        assert ask(neighbour, "still here") == "still here"


def test_unread_input_is_bounded(start_server):
    with open_socket(start_server(**echoing())) as socket:
        with suppress(ConnectionClosed):
            for text in ["stall"] + ["x" * MESSAGE_BYTES] * 6:
                socket.send(text)
        assert close_code(socket) == 1008


def test_client_that_does_not_read_is_dropped(server):
    process = psutil.Process(server.process.pid)
    before = server.memory_mb()
    with open_socket(server) as neighbour, open_socket(server, max_queue=1) as socket:
        port = socket.local_address[1]
        socket.send("pour 1000")
        wait_until(lambda: port not in [c.raddr.port for c in process.net_connections() if c.raddr])
        assert ask(neighbour, "still here") == "still here"
        assert server.memory_mb() < before + 30
        assert close_code(socket) is None


def test_sockets_are_counted_by_real_client_and_in_all(start_server):
    server = start_server("--proxy", "127.0.0.1", **echoing(SOCKETS={"each": 2, "total": 3}))

    def visit(client):
        return open_socket(server, {"X-Forwarded-For": client})

    with visit("127.0.0.2") as first, visit("127.0.0.2"), visit("127.0.0.2") as third:
        assert ask(first, "who") == "127.0.0.2 ws"
        assert close_code(third) == 4429
        with visit("127.0.0.3") as other, visit("127.0.0.4") as one_too_many:
            assert ask(other, "who") == "127.0.0.3 ws"
            assert close_code(one_too_many) == 4429
    fetch(server, "/healthz")
    with visit("127.0.0.2") as later:
        assert ask(later, "back") == "back"


def test_exception_is_logged_without_its_message_or_the_address(start_server):
    server = start_server(**echoing())
    with open_socket(server) as socket:
        socket.send("raise Zefinha")
        assert close_code(socket) == 1011
    log = server.log
    assert "ValueError" in log
    assert "in echo" in log
    assert "Zefinha" not in log
    assert "127.0.0.1" not in log
