import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible


def test_stranger_is_asked_in_their_language_and_lands_where_they_were_going(
    start_server, new_page
):
    server = start_server(env={"TRUCO_PASSPHRASE": "coxinha"})
    page = new_page(**PHONE)
    page.goto(f"{server.lan_url}/rules/#ties")
    page.get_by_role("button", name="Português").click()
    page.get_by_label("Senha").fill("pastel")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Essa não é a senha.")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_label("Senha").fill("coxinha")
    page.keyboard.press("Enter")
    expect(page.get_by_role("navigation").first).to_be_visible()
    assert "/rules/" in page.url


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_missing_page_leads_home(server, new_page, scheme):
    page = new_page(**PHONE, color_scheme=scheme)
    page.goto(f"{server.lan_url}/no/such/page")
    assert_accessible(page)
    page.get_by_role("link", name="Back to the game").click()
    expect(page).to_have_url(f"{server.lan_url}/")
