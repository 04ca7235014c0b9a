"""Signals and advice, tapped and typed."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.support.hands import play
from tests.support.playing import lobby, open_at

PAIRS = "Jc 4d 3d | Kc 7h 5s | 3c Ad 6h | Ac Qd 4s"


def test_signals_are_sent_by_tap_and_key_and_outlast_a_restart(new_page, frozen):
    page = new_page(reduced_motion="reduce", **PHONE)
    open_at(page, frozen, play(PAIRS, signals="secret"))
    expect(page.locator("#told-2")).to_contain_text("One 3")
    page.tap("#signal-hand")
    expect(page.locator("#told-0 b > span")).to_have_text(["Zap", "One 3"])
    expect(page.locator("#news")).to_contain_text("You signalled: I have the zap")
    page.keyboard.press("g")
    expect(page.locator("[data-signal=take-it]")).to_be_focused()
    expect(page.locator("[data-signal=zap]")).to_have_attribute("aria-disabled", "true")
    tray = page.locator("#signals").bounding_box()
    felt, dock = (page.locator(each).bounding_box() for each in ("#felt", "#dock"))
    assert felt["y"] + felt["height"] <= tray["y"] + 1 < tray["y"] + tray["height"] <= dock["y"] + 1
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("#signals")).to_have_count(0)
    expect(page.locator("#open-signals")).to_be_focused()
    expect(page.locator("#told-0")).to_contain_text("Take it")
    frozen.restart()
    page.reload()
    expect(page.locator("#told-0 b > span")).to_have_text(["Zap", "One 3", "Take it"])


def test_a_setting_signals_at_the_deal_and_a_portrait_is_remembered(new_page, frozen):
    host, bia, caio = lobby(new_page, frozen, ["Bia", "Caio"])
    host.check('[name="signals"][value="secret"]')
    caio.locator("#lobby").get_by_label("Grandma").check()
    caio.click("#open-menu")
    caio.get_by_label("Signal my hand at each deal").check()
    caio.reload()
    expect(host.locator('.chair [href="#portrait-grandma"]')).to_have_count(1)
    host.click("#start")
    expect(host.locator("#told-2")).to_be_visible()
    expect(bia.locator("#told-2")).to_be_visible()
    expect(bia.locator(".told")).to_have_count(1)
