"""The socket of a real server. The `server` fixture fails a test on anything logged."""

import asyncio
import json
import secrets
from contextlib import contextmanager
from unittest.mock import AsyncMock

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from tests.support.party import Party, controls
from truco.serving.rates import Allowances, Rate
from truco.tables.handlers.flow import COMMANDS
from truco.web import sockets
from truco.web.consumer import MESSAGES
from truco.web.screen import show_all
from truco.web.sockets import WRONG_CODES


class Socket:
    def __init__(self, connection):
        self.connection, self.has = connection, {}

    def ask(self, **message):
        """All that comes of the message, up to the answer to a ping sent after it."""
        self.connection.send(json.dumps(message))
        return self.catch_up()

    def catch_up(self):
        self.connection.send('{"do":"ping"}')
        got = {}
        while "pong" not in got:
            got |= json.loads(self.connection.recv(timeout=30))
        self.has |= got
        return got

    def hello(self, mode, **fields):
        return self.ask(do="hello", mode=mode, **{"token": secrets.token_hex(16), **fields})


@contextmanager
def socket(server):
    with connect(server.socket_url, origin=server.url, proxy=None) as connection:
        yield Socket(connection)


def test_a_stale_command_gets_the_present_screen(server):
    with socket(server) as host:
        host.hello("host")
        answer = host.ask(do="start", decision="long ago")
    assert 'id="lobby"' in answer["content"]
    assert "notice" not in answer


def test_an_illegal_move_is_explained_without_naming_a_card(server):
    with socket(server) as host, socket(server) as guest:
        code = host.hello("host")["table"]["code"]
        host.ask(do="configure", choices={"seats": "2"})
        guest.hello("guest", code=code)
        guest.ask(do="sit", nickname="Bia")
        host.ask(do="start", decision=host.has["decision"])
        guest.catch_up()
        on_turn, waiting = sorted((host, guest), key=lambda each: not controls(each.has["content"]))
        theirs = controls(on_turn.has["content"])[0]
        answer = waiting.ask(do="act", action=theirs, decision=host.has["decision"])
    assert answer["notice"] == "Wait for your turn."


@pytest.mark.parametrize("snapshot", ["?", "gAAAAAB" + "x" * 500, "é", "x" * 210_000])
def test_a_bad_snapshot_gets_a_plain_message_and_a_new_game(server, snapshot):
    with socket(server) as player:
        answer = player.hello("solo", snapshot=snapshot, habits={"hands": -1})
    assert "couldn't be opened" in answer["notice"]
    assert 'id="table"' in answer["content"]


def test_guessing_codes_is_cut_short_even_for_the_right_one(start_server):
    server = start_server(env={"TRUCO_CLOCK_SPEED": "1000"})
    token = secrets.token_hex(16)
    with socket(server) as host, socket(server) as guesser, socket(server) as returning:
        table = host.hello("host", token=token)["table"]
        refusals = [guesser.hello("guest", code="BAD000")["refused"] for _ in range(40)]
        assert refusals[: WRONG_CODES.burst] == ["unknown"] * WRONG_CODES.burst
        assert guesser.hello("guest", code=table["code"])["refused"] == "guessing"
        assert returning.hello("guest", token=token, table=table["id"])["table"]["placed"]


def test_a_flood_of_messages_is_refused(server):
    with socket(server) as flooder:
        for _ in range(2 * MESSAGES.burst):
            flooder.connection.send('{"do":"ping"}')
        answers = [flooder.connection.recv(timeout=30) for _ in range(2 * MESSAGES.burst)]
    assert any("Too many tries" in answer for answer in answers)


def test_an_address_may_redraw_only_so_many_screens_but_may_always_move(monkeypatch):
    monkeypatch.setattr(sockets, "_redraws", Allowances(Rate(burst=5, per_second=0)))
    party = Party()
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig()
    consumer = sockets.TableConsumer()
    consumer.scope, consumer._seated = {"client": ("127.0.0.1", 1)}, (party.runner, ana.screen)
    ana.screen.send = to_ana = AsyncMock()
    bia.screen.send = AsyncMock()
    monkeypatch.setattr(party.runner, "_show", show_all)

    async def scenario():
        for name in "abc":
            await consumer.receive(json.dumps({"do": "sit", "nickname": name}))
        assert "Too many tries" in to_ana.call_args.args[0]["notice"]
        move = {"do": "act", "action": "raise", "decision": ana.has["decision"]}
        await consumer.receive(json.dumps(move))

    asyncio.run(scenario())
    assert party.room.roster.people[ana.person].name == "b"
    assert party.hand.betting.pending


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)
FIELDS = sorted({field for kind in COMMANDS for field in kind.__struct_fields__})
NAMES = [kind.__struct_config__.tag for kind in COMMANDS]
shaped = st.builds(
    lambda name, fields: json.dumps({"do": name, **fields}),
    st.sampled_from([*NAMES, "hello"]),
    st.dictionaries(
        st.sampled_from(
            [*FIELDS, "mode", "token", "snapshot", "ledger", "pages", "habits", "code", "table"]
        ),
        values | st.sampled_from([0, 1, True, "", "0", "fold", "nice", "fast", {"seats": "2"}]),
    ),
)
deep = st.integers(1, 60_000).map(
    lambda depth: '{"do":"ping","x":' + "[" * depth + "]" * depth + "}"
)
hellos = st.builds(
    lambda **fields: json.dumps({"do": "hello", "token": "x" * 16, **fields}),
    mode=st.sampled_from(["solo", "tv", "guest"]),
    habits=values | st.fixed_dictionaries({"hands": values, "spots": values}),
    choices=st.dictionaries(st.sampled_from(["seats", "ladder", "rules", "timer"]), st.text()),
    language=st.text(),
    table=st.text(min_size=1, max_size=30),
)


def test_no_message_from_a_stranger_breaks_the_server_or_changes_a_table(start_server):
    server = start_server(env={"TRUCO_CLOCK_SPEED": "1000"})
    quiet = server.output

    with socket(server) as host, socket(server) as stranger:
        table = host.hello("host")["table"]
        host.ask(do="lock", locked=True)
        stamp = host.has["stamp"]
        stranger.hello("guest", code=table["code"])

        @settings(max_examples=150, suppress_health_check=list(HealthCheck))
        @given(shaped | hellos | deep | st.text(min_size=1) | st.binary(min_size=1))
        def fuzz(text):
            with socket(server) as newcomer:
                for sender in stranger, newcomer:
                    sender.connection.send(text)
                    sender.connection.send('{"do":"ping"}')
                    while "pong" not in json.loads(sender.connection.recv(timeout=30)):
                        pass

        fuzz()
        host.catch_up()
        assert host.has["stamp"] == stamp
    assert server.output == quiet
