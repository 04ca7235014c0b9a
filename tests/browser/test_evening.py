"""What people really do to a match or an evening, and what it must survive."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.hands import play
from tests.support.party import Party
from tests.support.playing import FAST, FROZEN, lobby, open_as, open_at, play_on, position, stored
from truco.ledger.facts import PAGE_SPAN
from truco.tables import commands

PHONES = PHONE | {"reduced_motion": "reduce"}
CARDS = "3c 4d 5d | Kc 7h 5s"


def come_back_as(page, server, browser):
    table = browser.has["table"]
    open_as(page, f"{server.lan_url}/t/{table['code']}/", browser, table["id"])
    return page


def tally(page):
    rows = page.locator("#menu table.tally tbody tr")
    return rows.evaluate_all(
        "(all) => all.map((row) => [...row.querySelectorAll('bdi, td')].map((c) => c.textContent))"
    )


def test_a_phone_that_slept_all_evening_goes_on_alone_and_nothing_is_lost(new_page, start_server):
    party, matches = Party(), PAGE_SPAN + 6
    ana, bia, caio = party.started("Ana Bia Caio", seats="2")
    caio.send(commands.Rest, True)
    caio.disconnect()
    for _ in range(matches):
        party.win(0)
        ana.send(commands.Start)
    server = start_server(env=FAST)
    sleeper = come_back_as(new_page(**PHONES), server, caio)
    expect(sleeper.locator("#go-on")).to_contain_text("this hand is dealt again")
    sleeper.click("#go-on")
    phones = [come_back_as(new_page(**PHONES), server, each) for each in (bia, ana)]
    expect(phones[0].locator(".in-hand")).to_have_count(3)
    rows = [["Ana", str(matches), "0", "0", "0"], ["Bia", "0", str(matches), "0", "0"]]
    assert tally(phones[0]) == rows
    expect(sleeper.locator("#menu table.tally tbody tr").first).to_contain_text(str(matches))
    for page in phones:
        page.context.close()
    server.restart()
    sleeper.reload()
    sleeper.wait_for_selector("#go-on")
    assert tally(sleeper) == rows


def test_with_no_snapshot_the_deal_is_new_and_after_a_lost_key_nobody_waits(new_page, start_server):
    server = start_server(env=FROZEN)
    host, guest = lobby(new_page, server, ["Bia"], **PHONES)
    host.click("#start")
    guest.wait_for_selector(".in-hand")
    before, address = position(guest), host.url
    host.goto(f"{server.lan_url}/healthz")
    host.evaluate(
        "() => Object.keys(localStorage).filter((key) => key.includes(':table:'))"
        ".forEach((key) => localStorage.removeItem(key))"
    )
    server.restart()
    guest.wait_for_selector("#offer-revival")
    host.goto(address)
    expect(guest.locator("#toast")).to_contain_text("dealt again")
    assert position(guest) != before
    server.env["TRUCO_SECRET_KEY"] = "another key, since the first was lost"
    server.restart()
    expect(guest.locator("#no-table")).to_contain_text("can’t come back")
    assert stored(guest, "table:")


@pytest.mark.parametrize(
    ("hand", "button", "price", "question"),
    [
        (play(CARDS), "#concede", "they get 1", "They get 1, and the match goes on"),
        (play(CARDS, "3c raise accept Kc", score=(0, 9)), "#concede", "loses", "loses the match"),
        (play(CARDS, "raise raise", score=(0, 9)), "#fold", "loses the match", "loses the match"),
    ],
)
def test_giving_up_says_its_price_and_asks(new_page, frozen, hand, button, price, question):
    page = new_page(**PHONES)
    open_at(page, frozen, hand)
    expect(page.locator(button)).to_contain_text(price)
    page.click(button)
    expect(page.locator("#confirm")).to_contain_text(question)
    assert_accessible(page)
    page.click("#confirm-no")
    assert stored(page, "table:")[0]["unfinished"]["score"] == list(hand.deal.score)
    page.click(button)
    page.click("#confirm-yes")
    page.wait_for_selector("#result" if "loses" in price else ".status.over")


def test_removing_asks_and_the_table_is_told(new_page, server):
    host, bia, caio = lobby(new_page, server, ["Bia", "Caio"], **PHONES)
    host.get_by_role("button", name="Remove Caio").click()
    caio.get_by_role("button", name="Leave the table").click()
    caio.click("#leave")
    expect(host.locator("#confirm")).to_be_hidden()
    host.get_by_role("button", name="Remove Bia").click()
    expect(host.locator("#confirm")).to_contain_text("Remove Bia from the table?")
    host.click("#confirm-yes")
    expect(host.locator("#toast")).to_contain_text("The host removed Bia")
    expect(bia.locator("#toast")).to_contain_text("The host removed you")


def test_a_series_stays_on_offer_between_games_and_starting_over_abandons_it(page, start_server):
    server = start_server(env=FROZEN)
    open_at(page, server, play(CARDS, "raise raise", score=(0, 9)), best_of="3")
    page.keyboard.press("f")
    page.click("#confirm-yes")
    page.wait_for_selector("#result")
    with page.expect_websocket() as opened:
        page.reload()
    page.click("#open-menu")
    with opened.value.expect_event("framereceived", lambda frame: '"snapshot"' in frame):
        page.check('[name="pace"][value="slow"]')
    page.goto(server.lan_url)
    expect(page.locator("#continue")).to_have_text("Continue game 2 of 3")
    page.click("#play")
    page.click("#abandon")
    page.wait_for_selector("#table")
    assert sorted(each["outcome"] for each in stored(page, "result:")) == ["abandoned", "lost"]


def test_a_tab_that_missed_the_start_over_cannot_bring_the_old_match_back(page, start_server):
    server = start_server(env=FROZEN)
    page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation(), true)")
    open_at(page, server, play(CARDS))
    [old] = stored(page, "table:")
    other = page.context.new_page()
    other.goto(server.lan_url)
    other.click("#play")
    other.click("#abandon")
    other.wait_for_selector("#table")
    [new] = stored(other, "table:")
    page.click('[value="3c"]')
    page.wait_for_selector("#felt .play")
    assert new["id"] != old["id"]
    assert [each["id"] for each in stored(page, "table:")] == [new["id"]]
    page.evaluate("() => Connection.reconnect()")
    page.wait_for_selector("#continue")


def test_a_match_played_out_from_an_old_copy_takes_its_first_result_back(new_page, start_server):
    party = Party()
    ana, bia = party.started("Ana Bia", seats="2")
    party.rig(play(CARDS, score=(3, 9)))
    bia.disconnect()
    party.win(0)
    server = start_server(env=FAST)
    stale = come_back_as(new_page(**PHONES), server, bia)
    stale.click("#go-on")
    play_on([stale])
    come_back_as(new_page(**PHONES), server, ana)
    stale.wait_for_function("() => Profile.results()[0].score.join() === '5,12'")
    assert [each["outcome"] for each in stored(stale, "result:")] == ["lost"]
