"""What real phones do to a page: notches, big text, sleep, and an old Safari."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, in_each_font
from tests.support.hands import play
from tests.support.playing import lobby, open_at

DUEL = "3c 4d 5d | Kc 7h 5s"
LAST_MOVE = play(DUEL, "3c Kc 4d 7h 5s", score=(11, 11), iron="open")
PAGES = ["", "rules/", "rules/first-hand/", "stats/", "review/", "friends/", "play/", "t/NOPE/"]
UNDER_THE_NOTCH = """(notch) => [...document.querySelectorAll("a, button, h1, h2, .card")]
    .filter((each) => {
        const { left, right, width } = each.getBoundingClientRect();
        return width > 1 && (left < notch || right > innerWidth - notch);
    }).map((each) => each.outerHTML.slice(0, 60))"""
# There, a dialog is an unknown element, and a submit event doesn't say which button was pressed.
SAFARI_15_0 = """
  window.HTMLUnknownElement = HTMLDialogElement;
  delete HTMLDialogElement.prototype.showModal;
  delete HTMLDialogElement.prototype.close;
  delete window.HTMLDialogElement;
  delete SubmitEvent.prototype.submitter;
  delete Element.prototype.replaceChildren;
"""
WAKE_AFTER_AN_HOUR = """() => {
  const now = Date.now;
  Date.now = () => now() + 3600_000;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WAKE_LOCK = """
  window.locks = 0;
  Object.defineProperty(navigator, "wakeLock", { value: {
    request: async () => (locks++, { release: () => locks-- }),
  } });
"""


def test_no_page_puts_anything_under_a_notch(new_page, frozen):
    page = new_page(viewport={"width": 844, "height": 390}, reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}})
    for path in PAGES:
        page.goto(f"{frozen.lan_url}/{path}")
        page.wait_for_selector(".shuffling", state="detached")
        assert page.evaluate(UNDER_THE_NOTCH, 47) == [], path


@pytest.mark.parametrize("path", ["", "friends/"])
def test_text_at_twice_its_size_scrolls_no_set_up_sideways(new_page, frozen, path):
    page = new_page(viewport=PHONE["viewport"], locale="pt-BR", reduced_motion="reduce")
    page.goto(f"{frozen.lan_url}/{path}")
    page.click("#house-rules summary")
    page.evaluate("() => (document.documentElement.style.fontSize = '200%')")
    for font in in_each_font(page):
        assert page.evaluate("() => document.documentElement.scrollWidth") == 320, font


def test_a_match_can_be_started_from_any_house_rule(new_page, frozen):
    page = new_page(**PHONE)
    page.goto(frozen.lan_url)
    page.click("#house-rules summary")
    for name in "deck", "pace":
        page.locator(f"[name={name}]").last.check()
        expect(page.locator("#deal")).to_be_in_viewport(ratio=0.9)
    page.click("#deal")
    expect(page.locator(".in-hand")).to_have_count(3)


def test_a_link_pasted_as_a_code_finds_its_table(new_page, frozen):
    [host], guest = lobby(new_page, frozen, []), new_page()
    guest.goto(frozen.lan_url)
    guest.fill("#code", f"Bora jogar? {host.get_attribute('#invite', 'href')} !")
    guest.click("#join")
    expect(guest.locator("#inviting .code")).to_have_text(host.inner_text("#inviting .code"))


def test_the_screen_stays_awake_until_the_match_ends(page, frozen):
    page.add_init_script(WAKE_LOCK)
    open_at(page, frozen, LAST_MOVE)
    page.wait_for_function("() => locks === 1")
    page.click(".in-hand")
    page.wait_for_function("() => document.getElementById('result') && locks === 0")


def test_cards_and_dialogs_work_without_what_safari_15_0_lacks(page, frozen):
    page.add_init_script(SAFARI_15_0)
    open_at(page, frozen, play(DUEL))
    page.click("#open-menu")
    expect(page.locator(".no-dialogs #menu")).to_be_visible()
    page.mouse.click(5, 300)
    expect(page.locator("#menu")).to_be_hidden()
    page.click("#hand-3c")
    expect(page.locator(".in-hand")).to_have_count(2)
    page.goto(frozen.lan_url)
    page.click("#play")
    page.get_by_text("Keep it").click()
    expect(page.locator("#start-over")).to_be_hidden()
    page.click("#play")
    page.click("#abandon")
    expect(page.locator(".in-hand")).to_have_count(3)


def test_the_csp_names_the_socket_for_old_safari_and_takes_no_odd_host(page, frozen):
    def policy(host):
        answer = page.request.get(frozen.url, headers={"Host": host})
        return answer.headers["content-security-policy"]

    assert "connect-src 'self' ws://a.test:80 wss://a.test:80;" in policy("a.test:80")
    assert "connect-src 'self';" in policy("a.test; script-src *")


def test_a_phone_that_wakes_replaces_its_socket_at_once(page, frozen):
    page.add_init_script("window.setInterval = () => 0")
    open_at(page, frozen, play(DUEL))
    with page.expect_websocket():
        page.evaluate(WAKE_AFTER_AN_HOUR)
    expect(page.locator("#offline")).to_be_hidden()
    page.click("#hand-3c")
    expect(page.locator(".in-hand")).to_have_count(2)


def test_no_handshake_is_tried_until_the_server_answers(page, frozen):
    """Firefox would make each failed one delay the next."""
    open_at(page, frozen, play(DUEL))
    failed, handshakes = [], []
    page.route("**/healthz", lambda route: failed.append(route.fulfill(status=502)), times=3)
    page.on("websocket", lambda _: handshakes.append(len(failed)))
    with page.expect_websocket():
        page.evaluate("() => dispatchEvent(new Event('online'))")
    expect(page.locator("#offline")).to_be_hidden()
    assert handshakes == [3]


def test_on_plain_http_the_invite_link_is_copied_and_whatsapp_is_offered(new_page, frozen):
    [host] = lobby(new_page, frozen, [])
    link = host.get_attribute("#invite", "href")
    host.click("#invite")
    expect(host.locator("#toast")).to_contain_text("Link copied")
    host.press("#nickname", "ControlOrMeta+V")
    expect(host.locator("#nickname")).to_have_value(link)
    assert unquote(host.get_attribute("#whatsapp", "href")) == f"https://wa.me/?text={link}"
    assert len(host.context.pages) == 1
