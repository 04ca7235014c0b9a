"""The hosts' guide's recipe for friends far away, with nginx standing in for Tailscale Funnel.

It sends the headers that Funnel does (ipn/ipnlocal/serve.go in Tailscale's source).
"""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving.proxy import free_port, nginx, post
from tests.support.server import Server
from truco.serving.limits import WRONG_PASSPHRASES

ROOT = Path(__file__).parents[2]
FUNNEL = """server {
    listen 127.0.0.1:%(public)s ssl;
    ssl_certificate fullchain.pem;
    ssl_certificate_key privkey.pem;
    access_log off;
    proxy_max_temp_file_size 0;
    location / {
        proxy_pass http://127.0.0.1:%(own)s;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header X-Forwarded-Host $http_host;
        proxy_set_header X-Forwarded-Proto https;
        proxy_set_header X-Forwarded-For $remote_addr;
        proxy_set_header Tailscale-Funnel-Request "?1";
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection $http_connection;
    }
}"""

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With the launchers' options, less the two that reach beyond this computer's loopback."""
    names = "Truco-Linux.sh", "Truco-Windows.bat"
    launchers = [(ROOT / name).read_text(encoding="utf-8") for name in names]
    [options] = {re.search(r'truco --lan --open (.*) ("\$@"|%\*)', each)[1] for each in launchers}
    folder, port = tmp_path_factory.mktemp("tunnel"), free_port()
    with (
        Server(folder, *options.split(), env={"TRUCO_PASSPHRASE": "coxinha"}) as server,
        nginx(folder, port, FUNNEL % {"public": port, "own": server.port}),
    ):
        server.public_port = port
        yield server
    assert not server.log


def test_a_host_at_the_tunnels_address_invites_a_friend_through_it(site, new_page):
    host, guest = (new_page(ignore_https_errors=True) for _ in range(2))
    address = f"https://truco.test:{site.public_port}/"
    host.goto(address)
    host.fill("#passphrase", "coxinha")
    host.click("#enter")
    host.click("#friends")
    invitation = host.get_attribute("#invite", "href")
    assert invitation.startswith(f"{address}t/")
    guest.goto(invitation)
    guest.fill("#nickname", "Zefinha")
    guest.click("#sit")
    expect(host.locator("#lobby")).to_contain_text("Zefinha")
    host.click("#start")
    expect(guest.locator(".in-hand")).to_have_count(3)


def test_one_visitors_guesses_do_not_shut_out_another(site):
    for _ in range(WRONG_PASSPHRASES.burst + 1):
        status = post(site, "/", "passphrase=pastel", "127.0.0.2").status
    assert status == 429
    assert post(site, "/", "passphrase=coxinha", "127.0.0.3").status == 303
