"""The manual's own nginx configuration and service command, on loopback with HTTPS."""

import re
import shutil
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from tests.serving.proxy import free_port, nginx, post
from tests.serving.wire import SECONDS
from tests.support.backup import backed_up, real_results
from tests.support.server import Server
from truco.serving.limits import BODY_BYTES, WRONG_PASSPHRASES

MANUAL = (Path(__file__).parents[2] / "docs" / "self-hosting.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")


def from_manual(pattern, changes):
    text = re.search(pattern, MANUAL, re.DOTALL)[1]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The Truco server, with the proxy's port as `public_port`."""
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    options = from_manual(r"ExecStart=\S+ (.*?)\n", {"truco.example.com": f"truco.test:{port}"})
    with Server(folder, *options.split(), env={"TRUCO_PASSPHRASE": "coxinha"}) as server:
        changes = {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/truco.example.com": str(folder),
            "truco.example.com": "truco.test",
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        }
        with nginx(folder, port, from_manual(r"```nginx\n(.*?)```", changes)):
            server.public_port = port
            yield server
        assert not server.log


def test_guest_joins_in_one_tap_and_the_match_outlives_an_upgrade(site, new_page):
    host, guest = (new_page(ignore_https_errors=True) for _ in range(2))
    host.goto(f"https://localhost:{site.public_port}/")
    host.fill("#passphrase", "coxinha")
    host.click("#enter")
    host.click("#friends")
    invitation = host.get_attribute("#invite", "href")
    assert invitation.startswith(f"https://truco.test:{site.public_port}/t/")
    assert "coxinha" not in invitation
    guest.goto(invitation)
    guest.fill("#nickname", "Zefinha")
    guest.click("#sit")
    expect(host.locator("#lobby")).to_contain_text("Zefinha")
    host.click("#start")
    expect(guest.locator("#table")).to_be_visible()
    assert {cookie["secure"] for cookie in guest.context.cookies()} == {True}

    hand = "() => [...document.querySelectorAll('.in-hand')].map((card) => card.value)"
    cards = guest.evaluate(hand)
    assert len(cards) == 3
    site.process.terminate()
    assert site.process.wait(SECONDS) == 0
    expect(guest.locator("#offline")).to_be_visible()
    site.start()
    for page in (host, guest):
        expect(page.locator("#offline")).to_be_hidden()
    assert guest.evaluate(hand) == cards
    guest.click("#open-shouts")
    shout = guest.locator("#shouts .chip").first
    words = shout.text_content()
    shout.click()
    expect(host.locator("#news")).to_contain_text(words)


def test_the_backup_fits_the_default_limits_on_headers(site, new_page):
    page = new_page(ignore_https_errors=True)
    page.goto(f"https://truco.test:{site.public_port}/stats/")
    page.fill("#passphrase", "coxinha")
    page.click("#enter")
    expect(page.locator("#empty")).to_be_visible()
    page.evaluate("(all) => Profile.merge(all)", {"results": real_results(200)})
    backed_up(page)
    page.evaluate("() => localStorage.clear()")
    page.reload()
    expect(page.locator("#recent")).to_be_visible()
    assert page.evaluate("() => Profile.results().length") == 200

    put = "(text) => fetch('/backup/1/habits', { method: 'PUT', body: new Uint8Array(text) })"
    for size, status in [(2385, 200), (2385, 200), (2400, 413)]:
        noise = list(Random(size).randbytes(size))
        assert page.evaluate(put + ".then(({ status }) => status)", noise) == status


def test_limits_see_the_real_client_whatever_it_claims(site):
    for guess in range(WRONG_PASSPHRASES.burst + 1):
        claim = {"X-Forwarded-For": f"127.0.1.{guess}"}
        status = post(site, "/", "passphrase=pastel", "127.0.0.2", **claim).status
    assert status == 429
    assert post(site, "/", "passphrase=coxinha", "127.0.0.3").status == 303


def test_largest_upload_passes_without_touching_the_disk(site):
    assert post(site, "/language/", b"x" * BODY_BYTES).status == 302
