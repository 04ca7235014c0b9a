from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, in_each_font


def add(page, *values):
    for value in values:
        page.click(f'button[name=points][value="{value}"]')


def expect_score(page, us, them):
    expect(page.locator("#score-0")).to_have_text(str(us))
    expect(page.locator("#score-1")).to_have_text(str(them))


def test_it_counts_undoes_announces_and_survives_a_reload(new_page, server):
    page = new_page(**PHONE)
    page.goto(server.lan_url)
    page.click("#counter")
    add(page, "0:9", "0:1", "1:6", "0:1")
    expect(page.locator("#announcement")).to_have_text("Hand of elevenUs")
    add(page, "1:3", "1:1", "1:1")
    page.reload()
    expect_score(page, 11, 11)
    expect(page.locator("#announcement")).to_contain_text("Iron hand")
    assert_accessible(page)
    add(page, "1:3")
    expect_score(page, 11, 12)
    page.click("#new-match")
    expect_score(page, 0, 0)
    page.click("#undo")
    page.click("#undo")
    expect_score(page, 11, 11)
    add(page, "0:1")
    page.evaluate("() => Scorecard.save({ ...Scorecard.load(), at: Date.now() - 864e5 })")
    page.reload()
    expect_score(page, 0, 0)
    for width, height in ((320, 454), (568, 260)):
        page.set_viewport_size({"width": width, "height": height})
        for _ in in_each_font(page):
            for control in page.locator("#board button:visible").all():
                box = control.bounding_box()
                assert min(box["width"], box["height"]) >= 44
                assert box["x"] + box["width"] <= width
                assert box["y"] + box["height"] <= height


def test_a_best_of_three_in_mineiro_shows_on_a_tv_through_a_restart(new_page, start_server):
    server, page, tv = start_server(), new_page(**PHONE), new_page()
    page.goto(f"{server.lan_url}/counter/")
    page.click("#open-menu")
    page.fill("[name=name-0]", "<b>Zé</b>")
    page.check('[value="2-4-6-8-12"]')
    page.check('[name=best_of][value="3"]')
    page.keyboard.press("Escape")
    page.click("#open-tv")
    expect(page.locator("#tv-code")).not_to_have_text("…")
    tv.goto(server.lan_url)
    tv.fill("#code", page.inner_text("#tv-code").lower())
    tv.click("[name=tv]")
    page.keyboard.press("Escape")
    add(page, "0:8", "0:2")
    expect(tv.locator("#announcement")).to_have_text("Hand of ten<b>Zé</b>")

    server.kill()
    add(page, "0:2")
    page.click("#next-game")
    add(page, "1:4")
    server.start()
    expect_score(tv, 0, 4)
    expect(tv.locator("#games-0")).to_have_text("★☆")
    add(page, "0:12")
    expect(tv.locator("#announcement")).to_contain_text("Victory!")
    expect(page.locator("#next-game")).to_be_hidden()
