import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.hands import play
from tests.support.playing import (
    AVAILABLE,
    FAST,
    bold,
    open_at,
    play_on,
    position,
    state,
    stored,
    tap,
)
from tests.support.server import Server

DUEL = "3c 4d 5d | Kc 7h 5s"
SCROLLS = """() => { const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight; }"""


@pytest.fixture(scope="module")
def fast(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fast"), env=FAST) as server:
        quiet = server.output
        yield server
        assert server.output == quiet


def start(page, server, **choices):
    page.goto(server.lan_url)
    for name, value in choices.items():
        page.check(f'[name="{name}"][value="{value}"]')
    page.click("#play")
    page.wait_for_selector(AVAILABLE)


def play_a_card(page):
    """Gets to mid-hand, with the player to move."""
    play_on([page], until=lambda: page.locator(".in-hand").count() == 2, choose=lambda a: a[0])
    page.wait_for_selector(AVAILABLE)


def test_a_first_visit_plays_a_match_in_one_tap_and_offers_a_rematch(page, fast):
    start(page, fast)
    play_on([page])
    [result] = stored(page, "result:")
    assert (result["variant"], result["seats"], max(result["score"])) == ("paulista", 2, 12)
    page.reload()
    page.click("#rematch")
    expect(page.locator(".in-hand")).to_have_count(3)
    assert len(stored(page, "result:")) == 1


def test_a_match_in_pairs_at_320_px_never_scrolls(new_page, fast):
    page = new_page(**PHONE, locale="pt-BR")
    start(page, fast, variant="mineiro", seats="4", level="hard")

    def press(page, action):
        assert not page.evaluate(SCROLLS)
        tap(page, action)

    play_on([page], press=press)
    expect(page.locator("#result")).to_contain_text("Revanche")
    [result] = stored(page, "result:")
    assert (result["variant"], result["seats"], result["level"]) == ("mineiro", 4, "hard")
    page.click("#review")
    page.wait_for_selector("svg.chart")


def test_a_match_by_keyboard_alone_never_loses_the_focus(page, fast):
    page.goto(f"{fast.lan_url}/?")
    page.focus('[name="seats"]:checked')
    page.keyboard.press("ArrowRight")
    page.focus("#play")
    page.keyboard.press("Enter")
    page.wait_for_selector(AVAILABLE)
    page.focus(".in-hand")

    def press(page, action):
        page.wait_for_function("() => document.activeElement !== document.body")
        page.keyboard.press({"accept": "a", "raise": "t"}.get(action, "1"))

    play_on([page], press=press)
    expect(page.locator("#result-title")).to_be_focused()
    assert stored(page, "result:")[0]["seats"] == 4


def test_keys_cover_fold_and_list_themselves(page, frozen):
    open_at(page, frozen, play(DUEL, "3c Kc"))
    page.keyboard.press("?")
    expect(page.locator("#keys")).to_contain_text("Cover")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    page.keyboard.press("2")
    expect(page.locator("#news")).to_contain_text("You covered a card")
    expect(page.locator(".in-hand")).to_have_count(1)
    expect(page.locator(".in-hand")).to_have_attribute("value", "4d")
    page.keyboard.press("t")
    expect(page.locator("#toast")).to_have_text("Wait for your turn.")
    open_at(page, frozen, play(DUEL, "3c raise"))
    expect(page).to_have_title(re.compile("Your turn"))
    page.keyboard.press("f")
    expect(page.locator("#status")).to_contain_text("The call was not accepted")


def test_news_and_the_focus_wait_behind_a_dialog(page, frozen):
    open_at(page, frozen, play(DUEL, "raise accept 3c raise", score=(0, 10)), best_of="3")
    other = page.context.new_page()
    other.goto(page.url)
    page.click("#open-order")
    other.click("#fold")
    other.click("#confirm-yes")
    page.wait_for_selector("#result")
    expect(page.locator("#news")).not_to_contain_text("I fold")
    page.keyboard.press("Escape")
    expect(page.locator("#news")).to_contain_text("I fold")
    expect(page.locator("#result-title")).to_be_focused()
    page.goto(frozen.lan_url)
    expect(page.locator("#continue")).to_contain_text("game 2 of 3")


def test_a_server_killed_mid_hand_resumes_at_the_same_card(page, start_server):
    server = start_server(env=FAST)
    start(page, server, variant="mineiro", level="master")
    play_a_card(page)
    before, offered = position(page), state(page)
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    news = page.locator("#news").text_content()
    tap(page, bold(offered))
    server.start()
    expect(page.locator("#offline")).to_be_hidden()
    assert position(page) == before
    assert page.locator("#news").text_content() == news
    play_on([page])
    assert len(stored(page, "result:")) == 1


def test_reloading_going_back_and_closing_the_tab_keep_the_match(page, fast):
    start(page, fast, seats="6")
    play_a_card(page)
    before = position(page)

    def resumed(page):
        page.wait_for_selector(AVAILABLE)
        expect(page.locator("#offline")).to_be_hidden()
        return position(page) == before

    page.reload()
    assert resumed(page)
    page.click("#open-menu")
    page.click("#home")
    expect(page.locator("#continue")).to_be_visible()
    page.go_back(wait_until="commit")
    assert resumed(page)
    other = page.context.new_page()
    page.close()
    other.goto(fast.lan_url)
    expect(other.locator('[name="seats"][value="6"]')).to_be_checked()
    other.click("#continue")
    assert resumed(other)


def test_a_socket_that_goes_silent_is_replaced(page, fast):
    sockets = []

    def relay(socket):
        server = socket.connect_to_server()
        sockets.append(socket)
        server.on_message(lambda text: socket in silenced or socket.send(text))

    silenced = []
    page.route_web_socket("**/ws/", relay)
    page.clock.install()
    start(page, fast)
    silenced += sockets
    for _ in range(40):
        page.clock.run_for(500)
        if len(sockets) > 1:
            break
    assert len(sockets) > 1
    expect(page.locator("#offline")).to_be_hidden()


def test_a_server_with_no_socket_to_spare_says_so(page, fast):
    page.route_web_socket("**/ws/", lambda ws: ws.on_message(lambda _: ws.close(code=4429)))
    page.goto(f"{fast.lan_url}/play/")
    expect(page.locator("#crowded")).to_be_visible()


def test_starting_over_asks_first_and_counts_as_abandoned(page, fast):
    start(page, fast)
    [first] = stored(page, "table:")
    home = page.context.new_page()
    home.goto(fast.lan_url)
    home.click("#play")
    home.get_by_text("Keep it").click()
    assert not stored(home, "result:")
    home.click("#play")
    home.click("#abandon")
    home.wait_for_selector("#table")
    page.wait_for_selector("#play")
    assert [result["outcome"] for result in stored(home, "result:")] == ["abandoned"]
    assert stored(home, "table:")[0]["id"] != first["id"]


@pytest.mark.parametrize(
    "damage",
    [
        "text.slice(0, 200)",
        "text.replace(/(snapshot.{3}[^g]*)gAAAAA/, '$1gAAAAB')",
        "JSON.stringify({ ...JSON.parse(text), snapshot: 'x'.repeat(2e6) })",
    ],
)
def test_a_damaged_snapshot_gets_a_message_and_a_new_game(page, fast, damage):
    start(page, fast, variant="mineiro")
    page.goto(fast.lan_url)
    page.evaluate(
        f"""() => {{ const text = localStorage["truco:table:solo"];
            localStorage["truco:table:solo"] = {damage};
            Profile.record({{ id: "0123456789abcdef", outcome: "won" }}); }}"""
    )
    page.goto(f"{fast.lan_url}/play/")
    expect(page.locator("#toast")).to_contain_text("couldn't be opened")
    expect(page.locator("#vira")).to_contain_text("Zap")
    assert len(stored(page, "result:")) == 1


def test_with_storage_blocked_the_game_plays_and_says_that_it_is_not_saved(page, fast):
    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {
            get() { throw new DOMException("denied", "SecurityError"); } })"""
    )
    start(page, fast, variant="mineiro")
    expect(page.locator("#unsaved")).not_to_have_attribute("hidden", "")
    expect(page.locator("#vira")).to_contain_text("Zap")
    play_on([page])
    expect(page.locator("#rematch")).to_be_visible()


def test_with_storage_full_a_reload_still_finds_the_live_table(page, frozen):
    open_at(page, frozen, play(DUEL))
    page.evaluate(
        """() => { Storage.prototype.setItem = () => {
            throw new DOMException("full", "QuotaExceededError"); } }"""
    )
    page.keyboard.press("1")
    expect(page.locator("#unsaved")).not_to_have_attribute("hidden", "")
    page.reload()
    expect(page.locator(".in-hand")).to_have_count(2)


def test_the_language_follows_the_browser_and_can_be_switched_mid_match(new_page, fast):
    page = new_page(locale="pt-BR")
    start(page, fast)
    hand = page.locator(".in-hand").first.get_attribute("value")
    expect(page.locator(".stake")).to_contain_text("Vale")
    page.click("#open-menu")
    page.get_by_text("English").click()
    expect(page.locator(".stake")).to_contain_text("Worth")
    expect(page.locator(".in-hand").first).to_have_attribute("value", hand)


def test_a_preset_sets_the_house_rules(page, fast):
    page.goto(fast.lan_url)
    page.click("#house-rules summary")
    page.get_by_role("button", name="Old manilhas").click()
    page.reload()
    page.click("#play")
    expect(page.locator("#vira")).to_contain_text("Zap")
    expect(page.locator(".stake")).to_contain_text("Worth 1")


def test_the_clean_deck_keeps_the_game_and_shows_on_the_closed_house_rules(page, fast):
    page.goto(fast.lan_url)
    page.check('[name="variant"][value="mineiro"]')
    expect(page.locator("#house-rules summary small")).to_be_empty()
    page.click("#house-rules summary")
    page.get_by_role("button", name="Clean deck").click()
    page.reload()
    expect(page.locator('[name="variant"][value="mineiro"]')).to_be_checked()
    expect(page.locator("#house-rules summary small")).to_have_text("Deck: Clean (no 4 to 7)")


def test_a_hint_comes_by_key_and_goes_with_the_move(page, fast):
    open_at(page, fast, play(DUEL))
    page.keyboard.press("h")
    expect(page.locator(".hint")).to_contain_text("%")
    page.keyboard.press("1")
    expect(page.locator(".hint")).to_have_count(0)


def test_play_waits_behind_the_menu(page, frozen):
    sent = []
    page.on("websocket", lambda ws: ws.on("framesent", lambda text: sent.append(json.loads(text))))
    open_at(page, frozen, play(DUEL))
    page.click("#open-menu")
    page.click("[data-open=keys]")
    page.keyboard.press("Escape")
    page.click("#hand-3c")
    expect(page.locator(".in-hand")).to_have_count(2)
    assert [each["paused"] for each in sent if each["do"] == "pause"] == [True, False]
    expect(page.locator("#toast")).to_be_empty()


def test_any_face_down_card_plays_in_the_iron_hand(page, frozen):
    open_at(page, frozen, play(DUEL, score=(11, 11)))
    page.click("#dock .slot-2")
    expect(page.locator(".play")).to_have_count(1)
