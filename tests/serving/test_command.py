import signal
import stat
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.serving.wire import dial, fetch, open_socket
from tests.support.server import TRUCO, Server
from truco.management.commands.serve import origin
from truco.serving.key import load_key


def test_pages_static_files_and_health_are_served(server):
    assert "default-src 'none'" in fetch(server).headers["Content-Security-Policy"]
    assert "<svg" in fetch(server, "/static/icons/icon.svg").text
    assert fetch(server, "/healthz").text == "ok\n"
    assert fetch(server, "/static/../pyproject.toml").status == 404


def test_busy_port_is_a_one_line_error(server):
    command = [*TRUCO, "--port", str(server.port)]
    second = subprocess.run(command, env=server.env, capture_output=True, text=True, timeout=60)
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr == (
        f"CommandError: Port {server.port} is in use. Choose another with --port.\n"
    )


def test_ctrl_c_is_clean_and_the_key_is_all_that_stays(start_server):
    server = start_server()
    with open_socket(server), dial(server) as unfinished:
        unfinished.sendall(b"GET / HTTP/1.1\r\n")
        fetch(server)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(20) == 0
    assert not server.log
    assert [path.name for path in server.files.iterdir()] == ["secret.key"]


def test_key_is_private_and_lasts(tmp_path, monkeypatch):
    monkeypatch.setenv("TRUCO_DATA_DIR", str(tmp_path / "new"))
    key = load_key()
    path = tmp_path / "new" / "secret.key"
    assert len(key) >= 64
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert load_key() == key
    path.write_bytes(b"\xef\xbb\xbf" + key.encode() + b"\r\n")
    assert load_key() == key


def test_blank_key_file_is_never_used_as_the_key(tmp_path, monkeypatch):
    monkeypatch.setenv("TRUCO_DATA_DIR", str(tmp_path))
    (tmp_path / "secret.key").write_text("\n")
    assert len(load_key()) >= 64


def test_key_from_the_environment_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TRUCO_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("TRUCO_SECRET_KEY", "given by the host")
    assert load_key() == "given by the host"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("key", ["a", "hunter2hunter2", "ab" * 40])
def test_a_key_that_could_be_guessed_is_refused_with_the_way_to_upgrade(key, monkeypatch, settings):
    monkeypatch.setenv("TRUCO_SECRET_KEY", key)
    with pytest.raises(CommandError, match=r"in TRUCO_SECRET_KEY .* TRUCO_OLD_SECRET_KEY"):
        call_command("serve", "--port", "0")


def test_errors_are_in_portuguese_where_the_system_is(server):
    command, env = [*TRUCO, "--open", "--port", str(server.port)], server.env | {"LANGUAGE": "pt"}
    second = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=60)
    assert f"já está aberto em outra janela, jogue em {server.url}/" in second.stderr


def test_a_header_that_is_not_utf8_is_no_error(server):
    for path in (b"/", b"/static/icons/icon.svg"):
        with dial(server) as client:
            client.sendall(b"GET %s HTTP/1.1\r\nHost: a\r\nX-Name: Z\xe9\r\n\r\n" % path)
            assert client.recv(100).startswith(b"HTTP/1.1 200")


def test_unusable_data_folder_names_the_way_out(tmp_path, monkeypatch, settings):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TRUCO_DATA_DIR", str(tmp_path / "file" / "truco"))
    with pytest.raises(CommandError, match="Set TRUCO_DATA_DIR"):
        call_command("serve", "--port", "0")


@pytest.mark.parametrize("command", ["replay", "bot", "arena"])
def test_other_commands_leave_out_the_server_and_its_key(command, tmp_path):
    idle = Server(tmp_path)
    line = [sys.executable, "-X", "importtime", *TRUCO[1:], command, "--help"]
    done = subprocess.run(line, env=idle.env, capture_output=True, text=True, check=True)
    assert "django.core.management" in done.stderr
    assert not [name for name in ("twisted", "daphne", "truco.web") if name in done.stderr]
    assert not list(idle.files.iterdir())


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--port", "70000", "from 0 to 65535"),
        ("--public-url", "truco.test", "scheme and host"),
        ("--public-url", "https://truco.test/truco", "no path"),
        ("--proxy", "nginx", "IP address or network"),
    ],
)
def test_bad_option_says_what_is_wanted(option, value, message):
    with pytest.raises(CommandError, match=message):
        call_command("serve", option, value)


def test_public_url_is_written_as_browsers_write_an_origin():
    assert origin("HTTPS://Truco.test:443/") == "https://truco.test"
    assert origin("https://truco.test:8443") == "https://truco.test:8443"
