"""The game in Firefox and WebKit, and the TV in the Chromium that TVs have."""

import json
from contextlib import suppress

import pytest
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests.support import crowded_tv
from tests.support.other_browsers import firefox, old_chromium, until, webkit
from tests.support.playing import AVAILABLE, FAST, bold, lobby

POSITION = """return [...document.querySelectorAll("#table .card, .score b, .stake b")]
    .map((each) => each.getAttribute("aria-label") ?? each.textContent)"""
MY_TURN = ".in-hand:not([aria-disabled])"
MISPLACED = """() => {
    const parts = [...document.querySelectorAll(".play .card, .seat, .chair, .score, .qr")]
        .map((each) => [each.getAttribute("class"), each.getBoundingClientRect()])
        .filter(([name, box]) => box.width || name !== "qr");
    const overlap = (a, b) => a !== b && Math.min(a.right - b.left, b.right - a.left,
        a.bottom - b.top, b.bottom - a.top) > 16;
    const misplaced = (box) => box.width < 60 || box.left < 0 || box.top < 0
        || box.right > innerWidth || box.bottom > innerHeight
        || parts.some(([, other]) => overlap(box, other));
    if (document.querySelector(".too-old").clientHeight) return ["the notice"];
    return parts.filter(([, box]) => misplaced(box)).map(([name]) => name);
}"""
# The screen changed between looking and tapping, or the guard against double taps was up.
TOO_SOON = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


def find(driver, selector):
    return driver.find_elements(By.CSS_SELECTOR, selector)


def tap(driver, selector):
    def tapped():
        with suppress(*TOO_SOON, IndexError):
            return find(driver, selector)[0].click() is None

    until(tapped)


def play_until(driver, selector, choose):
    def reached():
        if find(driver, selector):
            return True
        with suppress(*TOO_SOON):
            offered = {each.get_attribute("value"): each for each in find(driver, AVAILABLE)}
            if offered and not find(driver, ".pressed"):
                offered[choose(list(offered))].click()
        return False

    until(reached, seconds=240)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_match_outlasts_a_reload_and_its_result_goes_to_a_file_and_back(
    engine, start_server, tmp_path
):
    server = start_server(env=FAST)
    with engine(tmp_path) as driver:
        driver.get(server.url)
        tap(driver, "[value=mineiro]")
        tap(driver, "#play")
        play_until(driver, "#table.playing:has(.play):has(.in-hand:not([aria-disabled]))", min)
        before = driver.execute_script(POSITION)
        driver.refresh()
        until(lambda: driver.execute_script(POSITION) == before)
        until(lambda: find(driver, ".play .card")[0].rect["width"] > 40)
        play_until(driver, "#result", bold)

        driver.get(f"{server.url}/stats/")
        # The stats push the button down as they arrive, and a click aimed before that misses it.
        until(lambda: find(driver, "#recent li"))
        tap(driver, "#export")
        [file] = until(lambda: [each for each in tmp_path.glob("*.json") if each.stat().st_size])
        [result] = json.loads(file.read_bytes())["results"]
        assert (result["variant"], max(result["score"])) == ("mineiro", 12)
        tap(driver, "#erase")
        tap(driver, "#erasing .danger")
        until(lambda: find(driver, "#stats #empty"))
        find(driver, "#import")[0].send_keys(str(file))
        until(lambda: len(find(driver, "#recent li")) == 1)


def test_a_zoomed_webkit_scales_text_once_and_fits_a_crowded_tv(frozen, tmp_path):
    with webkit(tmp_path, GDK_DPI_SCALE="2") as driver:
        driver.set_window_size(1280, 760)
        driver.get(f"{frozen.url}/play/")
        [table] = until(lambda: find(driver, "#table"))
        assert driver.execute_script("return innerWidth") == 640
        assert 14 <= float(table.value_of_css_property("font-size").removesuffix("px")) < 16
        driver.get(f"{frozen.url}/tv/NOPE/")
        until(lambda: find(driver, "#no-table"))
        for content in crowded_tv.screens():
            driver.execute_script(f"({crowded_tv.DRAW})(arguments[0])", content)
            assert driver.execute_script(f"return ({crowded_tv.CUT_OFF})()") == []


def test_chromium_94_becomes_the_tv_by_remote_and_draws_the_table(new_page, frozen, tmp_path):
    phones = lobby(new_page, frozen, ["Bia"])
    host = phones[0]
    host.check('[name="seats"][value="2"]')

    def shows(selector):
        return until(lambda: tv.evaluate(f"() => Boolean(document.querySelector('{selector}'))"))

    def reach(selector, *keys):
        for key in keys * 8:
            if tv.evaluate(f"() => document.activeElement.matches('{selector}')"):
                return
            tv.press(key)
        raise AssertionError(f"The arrows don't reach {selector}")

    with old_chromium(tmp_path) as tv:
        assert "Chrome/94." in tv.evaluate("() => navigator.userAgent")
        tv.send("Page.navigate", url=frozen.url)
        until(lambda: tv.evaluate("() => location.port && document.readyState === 'complete'"))
        reach("#play", "ArrowDown")
        reach("#solo *", "ArrowRight")
        reach(".choice input", "ArrowUp")
        reach("#code", "ArrowDown", "ArrowDown")
        tv.send("Input.insertText", text=host.inner_text("#inviting .code"))
        reach("[name=tv]", "ArrowRight")
        tv.press("Enter")
        shows("#lobby")
        assert tv.evaluate(MISPLACED) == []
        host.click("#start")
        for played in 1, 2:
            leader = until(lambda: [each for each in phones if each.locator(MY_TURN).count()])[0]
            leader.click(MY_TURN)
            until(lambda n=played: all(each.locator(".play").count() == n for each in phones))
        shows(".play ~ .play")
        until(lambda: tv.evaluate("() => !document.getAnimations().length"))
        assert tv.evaluate(MISPLACED) == []
        reach("#open-menu", "ArrowUp", "ArrowLeft")
        tv.press("Enter")
        reach("[data-setting=muted]", "ArrowDown")
        tv.press("Enter")
        assert tv.evaluate("() => Settings.all().muted")
