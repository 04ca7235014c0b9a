"""What comes back when the browser erases all that scripts stored, and keeps HttpOnly cookies."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.test_stats import FILL_STORAGE, export, load, record, stored, visit
from tests.review.samples import profile, result
from tests.support.backup import backed_up, full_habits, real_results, wipe
from tests.support.browser import PHONE, assert_accessible
from tests.support.playing import FAST, lobby, play_on
from tests.support.server import Server


@pytest.fixture(scope="module")
def fast(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), env=FAST) as server:
        yield server


def erase(page):
    page.click("#erase")
    page.click("#erasing .danger")
    expect(page.locator("#done")).to_contain_text("Everything was erased.")


def test_the_same_player_comes_back_with_settings_habits_and_200_results(page, server):
    results = real_results(260)
    settings = {"nickname": "Zé 🃏", "choices": {"variant": "mineiro"}}
    load(visit(page, server), profile(results, habits=full_habits(), settings=settings), 260)
    backed_up(page)
    before, token = export(page), stored(page)["truco:token"]
    for _ in range(2):
        wipe(page, server)
        page.goto(server.lan_url)
        expect(page.locator("[name=variant][value=mineiro]")).to_be_checked()
        expect(page.locator("#newcomer")).to_be_hidden()
        assert stored(page)["truco:token"] == token
        after = json.loads(export(visit(page, server)))
        assert after == json.loads(before) | {"results": results[:-201:-1]}
        backed_up(page)
    load(page, before, 60)


def test_the_cookies_are_small_and_stay_off_ordinary_requests(page, server):
    load(visit(page, server), profile(real_results(200), habits=full_habits()), 200)
    backed_up(page)
    cookies = page.context.cookies()
    assert len(cookies) == 5
    assert all(each["httpOnly"] and len(each["value"]) < 2400 for each in cookies)
    assert sum(len(each["value"]) for each in cookies) < 8500
    for path in ("/", "/play/", "/ws/", "/stats/report/", "/backup/1/player"):
        assert not page.context.cookies(server.lan_url + path)


def test_huge_settings_do_not_crowd_the_token_out(page, server):
    junk = {f"key{number}": Random(number).randbytes(100).hex() for number in range(90)}
    load(visit(page, server), profile(settings=junk | {"muted": True}), 0)
    backed_up(page)
    token = stored(page)["truco:token"]
    wipe(page, server)
    assert stored(visit(page, server))["truco:token"] == token
    assert page.evaluate("Settings.all().muted")


def test_a_seat_is_taken_back_from_a_link_even_if_the_first_request_fails(new_page, fast):
    host, guest = lobby(new_page, fast, ["Bia"])
    guest.evaluate("Settings.update({ quiet: true })")
    backed_up(guest)
    link = guest.url
    wipe(guest, fast)
    guest.route("**/backup/*/player", lambda route: route.abort(), times=2)
    guest.goto(link)
    expect(guest.locator("#everyone")).to_contain_text("Bia")
    expect(guest.locator("[data-setting=quiet]")).to_be_checked()
    host.click("#start")
    expect(guest.locator(".in-hand")).to_have_count(3)


@pytest.mark.parametrize("offline", [False, True])
def test_erase_clears_the_screen_and_the_cookies_with_or_without_the_server(page, server, offline):
    load(visit(page, server), profile(real_results(3), habits=full_habits()), 3)
    backed_up(page)
    page.context.set_offline(offline)
    erase(page)
    expect(page.locator("#empty")).to_be_visible()
    expect(page.locator("#failure")).to_be_hidden()
    assert ("next visit" in page.inner_text("#done")) is offline
    assert bool(page.context.cookies()) is offline
    page.context.set_offline(False)
    expect(visit(page, server).locator("#empty")).to_be_visible()
    assert (stored(page), page.context.cookies()) == ({}, [])


def test_master_forgets_without_the_server_and_the_backup_follows(page, server):
    load(visit(page, server), profile(real_results(3), habits=full_habits()), 3)
    backed_up(page)
    page.context.set_offline(True)
    page.click("#forget")
    page.click("#forgetting .danger")
    expect(page.locator("#habits")).to_contain_text("Master knows nothing")
    page.context.set_offline(False)
    backed_up(visit(page, server))
    wipe(page, server)
    expect(visit(page, server).locator("#habits")).to_contain_text("Master knows nothing")


def test_full_storage_is_named_and_loses_no_result(page, server):
    record(visit(page, server), [result(1)])
    backed_up(page)
    page.evaluate(FILL_STORAGE)
    record(page, [result(2)])
    expect(page.locator("#unsaved:visible")).to_contain_text("Storage is full")
    backed_up(page)
    page.reload()
    expect(page.locator("#played")).to_have_text("2")
    page.evaluate("() => { localStorage.removeItem('0'); Settings.update({}); }")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert f"truco:result:{result(2)['id']}" in stored(page)


def test_an_export_is_offered_past_200_results_and_then_every_50(new_page, server):
    page = visit(new_page(**PHONE), server)

    def is_offered(first, last):
        record(page, [result(number) for number in range(first, last)])
        page.goto(server.lan_url)
        return page.is_visible("#export-offer")

    assert not is_offered(0, 200)
    assert is_offered(200, 201)
    assert_accessible(page)
    page.click("#export-offer button")
    assert not is_offered(201, 250)
    assert is_offered(250, 251)
    with page.expect_download() as download:
        page.click("#export-offer a")
    assert len(json.loads(download.value.path().read_bytes())["results"]) == 251
    expect(page.locator("#export-offer")).to_be_hidden()
    assert not is_offered(0, 0)


def test_persistent_storage_is_asked_for_once_there_is_something_to_keep(page, server):
    page.add_init_script("StorageManager.prototype.persist = () => (window.asked = true)")
    page.goto(f"http://localhost:{server.port}/stats/")
    record(page, [result(1)])
    page.wait_for_function("() => window.asked")


@pytest.mark.parametrize("hears_of_it", [True, False])
def test_an_open_table_builds_on_habits_imported_in_another_tab(page, fast, hears_of_it):
    if not hears_of_it:
        page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    page.goto(f"{fast.lan_url}/play/?seats=2&level=easy")
    page.wait_for_selector("#table")
    habits = full_habits() | {"hands": 400}
    load(visit(page.context.new_page(), fast), profile(habits=habits), 0)
    play_on([page])
    assert page.evaluate("Profile.habits().hands") > 400
