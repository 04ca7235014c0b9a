import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, in_each_font
from truco.web.learn.lesson import STEPS

OVERFLOW = """() => {
  const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
  return [scrollWidth - clientWidth, scrollHeight - clientHeight];
}"""
LEARNED = "() => Settings.all().learned"
LISTEN = """
  window.heard = { notes: 0, vibrations: 0 };
  navigator.vibrate = () => heard.vibrations++;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { heard.notes++; start.call(this, at); };
"""

schemes = pytest.mark.parametrize(("scheme", "locale"), [("light", "en-US"), ("dark", "pt-BR")])


def choose_by_keyboard(page, action):
    for _ in range(4):
        page.keyboard.press("Tab")
        if page.evaluate("() => document.activeElement.value") == action:
            return page.keyboard.press("Enter")
    raise AssertionError(f"Tab does not reach {action}")


@schemes
def test_the_rules_are_accessible_and_fit_a_small_phone(new_page, server, scheme, locale):
    page = new_page(**PHONE, color_scheme=scheme, locale=locale)
    page.goto(f"{server.url}/rules/")
    assert page.evaluate(OVERFLOW)[0] == 0
    assert_accessible(page)


def test_picking_a_vira_moves_the_manilhas_and_keeps_focus(page, server):
    page.goto(f"{server.url}/rules/")
    zap = page.locator("#vira-order .manilhas").get_by_role("img", name="zap")
    page.get_by_role("radio", name="3 of").click()
    expect(zap).to_have_accessible_name("4 of clubs, zap")
    page.keyboard.press("ArrowLeft")
    expect(zap).to_have_accessible_name("3 of clubs, zap")
    expect(page.get_by_role("radio", name="2 of")).to_be_focused()


@schemes
def test_the_first_hand_plays_by_keyboard_on_a_small_phone(new_page, server, scheme, locale):
    page = new_page(**PHONE, color_scheme=scheme, locale=locale, reduced_motion="reduce")
    page.goto(f"{server.url}/rules/first-hand/")
    for number, step in enumerate(STEPS):
        expect(page.locator("[name=step]")).to_have_value(str(number))
        expect(page.locator("#coach")).to_be_focused()
        assert page.evaluate(OVERFLOW) == [0, 0]
        if number % 2 == (scheme == "dark"):
            assert_accessible(page)
        if step.instead:
            choose_by_keyboard(page, next(iter(step.instead)))
            expect(page.locator(".corrected #coach")).to_be_focused()
        if step.wanted:
            assert not page.evaluate(LEARNED)
            choose_by_keyboard(page, step.wanted)
    page.wait_for_function(LEARNED)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{server.url}/")


def test_the_first_hand_fits_a_phone_on_its_side_and_under_its_bars(new_page, server):
    page = new_page(locale="pt-BR", reduced_motion="reduce")
    for number in range(len(STEPS)):
        page.goto(f"{server.url}/rules/first-hand/?step={number}")
        for width, height in (568, 320), (568, 260), (320, 454):
            page.set_viewport_size({"width": width, "height": height})
            for font in in_each_font(page):
                assert page.evaluate(OVERFLOW) == [0, 0], (number, width, height, font)


def test_the_first_hand_steps_back_and_outlasts_a_reload(page, server):
    page.goto(f"{server.url}/rules/first-hand/?step=2")
    page.click("[value=next]")
    page.click("[value='3c']")
    expect(page).to_have_url(re.compile("step=4"))
    page.reload()
    page.get_by_role("button", name="Step back").click()
    expect(page.locator("[name=step]")).to_have_value("3")
    expect(page.locator(".lesson-hand button")).to_have_count(3)


@pytest.mark.parametrize(
    "fail", [lambda route: route.abort(), lambda route: route.fulfill(status=502, body="Gateway")]
)
@pytest.mark.parametrize(
    ("path", "control", "part"),
    [("first-hand/", "[value=next]", "#coach"), ("", "[name=vira][value^='3']", "#vira-order p")],
)
def test_a_failed_request_says_so_and_can_be_tried_again(page, server, fail, path, control, part):
    page.goto(f"{server.url}/rules/{path}")
    before = page.locator(part).first.inner_text()
    page.route("**/rules/**", fail, times=1)
    page.click(control)
    expect(page.locator("#unreachable")).to_be_visible()
    expect(page.locator(part).first).to_have_text(before)
    page.click(control)
    expect(page.locator(part).first).not_to_have_text(before)
    expect(page.locator("#unreachable")).to_be_hidden()


def test_skipping_the_first_hand_is_remembered(page, server):
    page.goto(f"{server.url}/rules/first-hand/")
    page.get_by_role("link", name="Skip").click()
    page.wait_for_url(f"{server.url}/")
    assert page.evaluate(LEARNED)


def test_sounds_wait_for_a_gesture_and_obey_the_mute(page, server):
    def play(*names):
        return page.evaluate("names => (names.forEach(Sound.play), heard)", list(names))

    page.add_init_script(LISTEN)
    page.goto(f"{server.lan_url}/rules/first-hand/")
    assert play("call") == {"notes": 0, "vibrations": 0}
    page.locator("#coach").click()
    page.wait_for_function("() => (Sound.play('card'), heard.notes)")
    heard = play("deal", "turn", "call", "shout", "win", "lose")
    assert heard["vibrations"] == 2
    page.evaluate("() => Settings.update({ muted: true })")
    assert play("call") == heard


def test_cards_keep_their_colours_in_dark_and_forced_modes(page, server):
    def middle_of_a_card():
        box = page.locator(".lesson-hand .card").last.bounding_box()
        inner = {"x": box["x"] + 9, "y": box["y"] + 9}
        return page.screenshot(clip=inner | {side: box[side] - 18 for side in ("width", "height")})

    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{server.url}/rules/first-hand/?step=2")
    plain = middle_of_a_card()
    page.emulate_media(color_scheme="dark")
    assert middle_of_a_card() == plain
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert middle_of_a_card() == plain
    page.emulate_media(forced_colors="active")
    assert middle_of_a_card() == plain
