"""The lobby on the server's own computer. It listens on loopback, and its adapters are made up."""

import sys

from playwright.sync_api import expect

ON_TWO_NETWORKS = """
from truco.management.commands import serve
from truco.serving import addresses
serve.EVERY_NETWORK = "127.0.0.1"
addresses.lan_addresses = lambda: ["192.168.0.20", "192.168.0.2"]
from truco.cli import main; main()
"""


def test_the_host_picks_another_address_for_the_invitation(page, start_server):
    server = start_server(command=[sys.executable, "-c", ON_TWO_NETWORKS])
    page.goto(f"{server.url}/friends/")
    inviting = page.locator("#inviting")
    expect(inviting).to_contain_text(f"192.168.0.20:{server.port}")
    first_code = inviting.locator(".qr").inner_html()
    page.select_option("#address", "192.168.0.2")
    expect(inviting).to_contain_text(f"192.168.0.2:{server.port}")
    assert inviting.locator(".qr").inner_html() != first_code
    page.reload()
    expect(page.locator("#address")).to_have_value("192.168.0.2")
    assert page.get_attribute("#invite", "href").startswith(f"http://192.168.0.2:{server.port}/t/")
