"""Talking to a test's own server, byte by byte where need be."""

import http.client
import json
import socket
import sys
import time
from contextlib import closing, suppress

import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

SECONDS = 20


def echoing(env=None, **limits):
    """Options for `start_server`: see echo.py."""
    command = (sys.executable, "-m", "tests.serving.echo")
    return {"command": command, "env": {"LIMITS": json.dumps(limits)} | (env or {})}


def fetch(server, path="/", headers=None, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, SECONDS)) as connection:
        connection.request("POST" if body else "GET", path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), SECONDS)


def read_to_end(connection):
    received = b""
    with suppress(ConnectionError):
        while data := connection.recv(65536):
            received += data
    return received


def open_socket(server, headers=None, **options):
    options = {"origin": server.url, "max_size": None, "proxy": None} | options
    return connect(server.socket_url, additional_headers=headers, **options)


def ask(websocket, text):
    websocket.send(text)
    return websocket.recv(SECONDS)


def close_code(websocket):
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
        while True:
            websocket.recv(SECONDS)
    return closed.value.rcvd and closed.value.rcvd.code


def wait_until(condition):
    deadline = time.monotonic() + SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
