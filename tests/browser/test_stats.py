import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.review.samples import profile, result, varied_results
from tests.support.backup import backed_up
from tests.support.browser import PHONE, assert_accessible
from truco.profile.results import Result

FIXTURE = (Path(__file__).parent.parent / "fixtures" / "profile-v1.json").read_bytes()
FILL_STORAGE = """() => {
  for (let size = 2 ** 20, key = 0; size; ) {
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def visit(page, server):
    page.goto(f"{server.lan_url}/stats/")
    expect(page.locator("#stats[aria-busy]")).to_have_count(0)
    return page


def upload(page, body):
    page.set_input_files("#import", {"name": "p.json", "mimeType": "text/plain", "buffer": body})


def load(page, body, new):
    upload(page, body)
    expect(page.locator("#done")).to_have_text(f"Imported. New matches: {new}")


def export(page):
    with page.expect_download() as download:
        page.click("#export")
    return download.value.path().read_bytes()


def stored(page):
    """With the token that the backup is about to make, if there is anything to back up."""
    page.evaluate("() => Store.keys().length && Identity.token()")
    return page.evaluate("() => ({ ...localStorage })")


def record(page, results):
    page.evaluate("(results) => results.forEach(Profile.record)", results)


def test_a_result_counts_once_and_a_finish_replaces_an_abandonment(page, server):
    record(visit(page, server), [result(1, "abandoned"), result(1), result(1), result(2, "lost")])
    record(page, [result(1, "abandoned")])
    load(page, profile([result(2)]), 0)
    figures = page.locator("#played, #won, #lost, #abandoned")
    expect(figures).to_have_text(["2", "1", "1", "0"])
    # Unlike a file, a table can correct a result: an earlier ending may have come back to it.
    record(page, [result(2)])
    page.reload()
    expect(figures).to_have_text(["2", "2", "0", "0"])


def test_two_tabs_lose_no_result(page, server):
    tabs = [visit(page, server), visit(page.context.new_page(), server)]
    script = "(all) => all.forEach((each, at) => setTimeout(Profile.record, 200 + at, each))"
    for first, tab in enumerate(tabs):
        tab.evaluate(script, [result(0), *map(result, range(1 + first, 301, 2))])
    for tab in tabs:
        tab.wait_for_function("() => Store.keys('result:').length === 301")
    # A tab redraws for what the other stores, and the two may not have finished together.
    for number, (writer, reader) in enumerate([tabs, tabs[::-1]], start=301):
        record(writer, [result(number)])
        expect(reader.locator("#played")).to_have_text(str(number + 1))


def test_importing_twice_and_merging_two_devices_double_nothing(new_page, server):
    phone, laptop = visit(new_page(), server), visit(new_page(), server)
    load(phone, FIXTURE, 3)
    once = stored(phone)
    load(phone, FIXTURE.decode().replace("\n", "\r\n").encode("utf-16"), 0)
    assert stored(phone) == once

    record(laptop, [result(1), result(0xA3, "lost")])
    laptop.evaluate("() => Profile.setHabits({ hands: 1 }) && Settings.update({ muted: false })")
    load(laptop, export(phone), 2)
    load(phone, export(laptop), 1)
    for device in (phone, laptop):
        expect(device.locator("#played, #abandoned")).to_have_text(["4", "0"])
        merged = json.loads(export(device))
        assert merged["habits"] == json.loads(FIXTURE)["habits"]
        assert merged["reviews"] == json.loads(FIXTURE)["reviews"]
        assert merged["settings"] == {"muted": device is phone, "choices": {"variant": "mineiro"}}


def test_a_bad_file_changes_nothing_and_says_why(page, server):
    load(visit(page, server), FIXTURE, 3)
    before = stored(page)
    upload(page, profile([result(1), result(2, variant="<b>gaucho</b>")]))
    expect(page.get_by_role("alert")).to_contain_text("Result 2 in this profile is damaged")
    upload(page, b" " * 5_000_000)
    expect(page.get_by_role("alert")).to_contain_text("larger than 4 MB")
    assert stored(page) == before


def test_resetting_master_and_erasing_ask_first_and_work_by_keyboard(page, server):
    load(visit(page, server), FIXTURE, 3)
    page.evaluate("() => Store.set('table:ABCD', {})")
    before = stored(page)
    for way_out in ("Enter", "Escape"):
        page.press("#erase", "Enter")
        page.keyboard.press(way_out)
        expect(page.locator("#erase")).to_be_focused()
    assert stored(page) == before

    def confirm(button):
        page.press(button, "Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")

    confirm("#forget")
    expect(page.get_by_text("Master knows nothing about you yet")).to_be_visible()
    expect(page.locator("#done")).to_be_focused()
    assert before.keys() - stored(page).keys() == {"truco:habits"}
    confirm("#erase")
    expect(page.locator("#empty")).to_be_visible()
    assert stored(page) == {}


def test_reviews_are_capped_and_a_full_storage_drops_the_oldest_first(page, server):
    record(visit(page, server), [result(1)])
    page.evaluate("""() => {
      for (let at = 10; at < 35; at++) Profile.keepReview(at, { at, records: "x".repeat(5000) });
    }""")
    reviews = "() => Store.keys('review:').map((key) => Store.get(key).at).sort()"
    assert page.evaluate(reviews) == [*range(15, 35)]
    page.evaluate(FILL_STORAGE)
    record(page, [result(2)])
    assert page.evaluate(reviews) == [*range(16, 35)]
    page.reload()
    expect(page.locator("#played")).to_have_text("2")


def test_an_import_that_does_not_fit_says_so(page, server):
    visit(page, server).evaluate(FILL_STORAGE)
    upload(page, FIXTURE)
    expect(page.locator("#done")).to_contain_text("not everything was imported. New matches: 0")


def test_what_can_never_fit_costs_no_review(page, server):
    load(visit(page, server), FIXTURE, 3)
    before = stored(page)
    assert not page.evaluate("() => Store.set('huge', 'x'.repeat(6e6))")
    assert stored(page) == before


def test_the_newest_review_stays_when_the_clock_has_gone_back(page, server):
    visit(page, server).evaluate("""() => {
      for (let id = 0; id < 20; id++) Profile.keepReview(id, { at: 4e9 + id, records: "" });
      for (const id of [20, 21]) Profile.keepReview(id, { records: "" });
    }""")
    kept = page.evaluate("() => Profile.oldestReviews().map(([, key]) => Store.get(key).id)")
    assert kept == [*range(2, 22)]


def characters(page):
    return page.evaluate("() => Object.entries(localStorage).flat().join('').length")


def test_imported_results_are_stored_packed_and_come_back_out(page, server):
    results = varied_results(5000)
    assert set(results[0]) == set(Result.__struct_fields__), "Profile.packed must hold every field"
    load(visit(page, server), profile(results), 5000)
    assert characters(page) < 5000 * 90
    assert sorted(json.loads(export(page))["results"], key=lambda each: each["at"]) == results


def test_results_as_first_released_are_packed_by_two_tabs_at_once(page, server):
    results = varied_results(2000)
    page.goto(f"{server.lan_url}/healthz")
    page.evaluate(
        """(all) => all.forEach((each) => {
          localStorage[`truco:result:${each.id}`] = JSON.stringify({ version: 1, ...each });
        })""",
        results,
    )
    other = visit(page.context.new_page(), server)
    backed_up(visit(page, server))
    assert characters(page) < 2000 * 100
    abandoned = next(each for each in results if each["outcome"] == "abandoned")
    abandoned |= {"outcome": "won"}
    record(other, [abandoned, results[0] | {"outcome": "abandoned"}])
    assert sorted(json.loads(export(other))["results"], key=lambda each: each["at"]) == results


@pytest.mark.parametrize(("scheme", "locale"), [("light", "pt-BR"), ("dark", "en-US")])
def test_every_state_is_accessible_at_320_px(new_page, server, scheme, locale):
    page = visit(new_page(**PHONE, color_scheme=scheme, locale=locale), server)
    upload(page, b"oops")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)
    upload(page, FIXTURE)
    expect(page.locator("#recent a")).to_have_count(1)
    assert_accessible(page)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 320
    page.click("#erase")
    assert_accessible(page)
