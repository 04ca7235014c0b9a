import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

from playwright.sync_api import expect

from tests.groups.club import Club, grow, in_a_loop
from tests.support.browser import PHONE, assert_accessible
from tests.support.other_browsers import old_chromium, until
from tests.support.party import SECRET
from tests.support.playing import FAST, play_on
from truco.groups.limits import MAX_MATCHES, MAX_MEMBERS
from truco.groups.storage.files import exported

PHONES = PHONE | {"reduced_motion": "reduce"}
# Makes a server's clock run a week ahead.
A_WEEK_LATER = "import time; now = time.time; time.time = lambda: now() + 7 * 86400; "
# The room that 20,000 results take, with 20 reviews and 8 tables. See docs/profile.md.
FILL_THE_REST = """() => {
    localStorage.results = "x".repeat(1_650_000);
    localStorage.reviews = "x".repeat(20 * 20_000);
    localStorage.tables = "x".repeat(9 * 100_000);
}"""


def found(page, url, name="Quinta"):
    page.goto(url)
    page.click("#group")
    page.fill("#group-name", name)
    page.fill("#nickname", "Ana")
    page.click("#create")
    return "/" + page.get_attribute("#invite", "href").split("/", 3)[3]


def join(page, link, nickname):
    page.goto(link)
    page.fill("#nickname", nickname)
    page.click("#sit")
    expect(page.locator("#tabs")).to_be_visible()
    return page


def standings(page):
    return page.locator("#night-standings tbody tr")


def download(page, selector):
    with page.expect_download() as downloading:
        page.click(selector)
    return downloading.value.path()


def report(page, winner, conceded):
    page.check(f'[name=winner][value="{winner}"]')
    page.check(f'[name=conceded][value="{conceded}"]')


def test_two_nights_a_week_apart_with_a_restart_a_new_address_and_a_wiped_phone(
    new_page, start_server
):
    """The host's `localhost` keeps the group. Phones come by the LAN's address, which changes."""
    server, host = start_server(env=FAST), new_page(**PHONES)
    path = found(host, f"http://localhost:{server.port}")
    bia = join(new_page(**PHONES), server.lan_url + path, "=Bia")
    caio = join(new_page(**PHONES), server.lan_url + path, "<b>Caio</b>")
    host.click("#tab-group")
    host.click("#change-rules summary")
    host.check('[name=seats][value="2"]')
    host.click("#tab-night")
    host.click("#new-night")
    host.click("#rest")
    expect(host.locator("#lineup [data-pick]")).to_have_count(2)
    host.click("#deal")
    for phone in (bia, caio):
        phone.wait_for_selector("#table")
    play_on([bia, caio])
    expect(standings(host)).to_have_count(2)
    first_night = standings(host).all_text_contents()
    text = download(host, "#save-csv").read_bytes().decode("utf-8-sig")
    assert sorted(row[1] for row in [*csv.reader(io.StringIO(text))][1:]) == [
        "'<b>Caio</b>",
        "'=Bia",
    ]
    assert download(host, "#share-picture").read_bytes().startswith(b"\x89PNG")
    host.click("#share-text")
    expect(host.locator("#shared-text")).to_have_value(re.compile("^Quinta.*🥇 .* 1–0", re.S))
    for page in (host, bia, caio):
        page.goto("about:blank")

    server.kill()
    server.command[2] = A_WEEK_LATER + server.command[2]
    server.start()
    caio = new_page(**PHONES)
    for phone in (bia, caio):
        phone.goto(server.url + path)
        expect(phone.locator("#absent")).to_contain_text("Ask any member to open the group's link")
    host.goto(f"http://localhost:{server.port}")
    host.click("#my-group")
    expect(host.locator("#night-standings h2")).to_contain_text("How the night ended")
    expect(host.locator("#tables")).to_have_count(0)
    bia.get_by_role("button", name="=Bia").click()
    caio.fill("#nickname", "<b>caio</b>")
    caio.click("#sit")
    host.click("#vouch-all")
    for phone in (bia, caio):
        expect(standings(phone)).to_have_text(first_night)
    assert_accessible(bia)

    host.click("#new-night")
    expect(standings(bia)).to_have_count(0)
    bia.click("#real-cards")
    bia.get_by_role("button", name="<b>Caio</b>").click()
    bia.click("#open-counter")
    bia.click('[name=points][value="0:9"]')
    expect(host.locator("#tables b")).to_have_text(["9", "0"])
    bia.click('[name=points][value="0:3"]')
    expect(bia.locator("#counted")).to_contain_text("Waiting for the other side")
    caio.click(".confirm")
    expect(bia.locator("#counted")).to_contain_text("It counts")

    # The wiped phone now has it all, and alone brings it back.
    for page in (host, bia):
        page.goto("about:blank")
    server.restart()
    caio.reload()
    caio.click("#tab-ranking")
    expect(caio.locator("#ranking small")).to_have_text(
        [re.compile("2–0|1–1"), re.compile("0–2|1–1")]
    )
    caio.click("#history")
    expect(caio.locator("#nights li")).to_have_count(2)

    # An erased name leaves the other phones, the counter's own storage included.
    caio.click("#tab-group")
    caio.click("#members .mine")
    caio.click("#edit summary")
    caio.click("#erase")
    caio.click("#confirm-yes")
    expect(caio.locator("#sit")).to_be_visible()
    bia.goto(server.url + path)
    expect(standings(bia)).to_contain_text(["=Bia", "Former member"])
    assert "Caio" not in bia.evaluate("() => JSON.stringify(localStorage)")
    bia.goto(server.lan_url + path)
    expect(standings(bia)).to_contain_text(["=Bia", "Former member"])
    bia.wait_for_function("() => !Tables.withFriends().length")


def test_a_tournament_takes_phones_to_their_table_and_on_to_the_podium(new_page, start_server):
    server, ana, tv = start_server(env=FAST), new_page(**PHONES), new_page()
    link = server.lan_url + found(ana, server.lan_url)
    phones = [join(new_page(**PHONES), link, name) for name in ("Bia", "Caio")]
    ana.click("#tab-group")
    ana.click("#adding summary")
    ana.fill("#new-member", "Vô")
    ana.click("#add-member")
    tv.goto(f"{link}tv/")
    ana.click("#tab-cup")
    ana.click("#cup-of-1")
    for name in ("Bia", "Caio", "Vô"):
        ana.get_by_role("button", name=name).click()
    ana.check("[value=league]")
    ana.click("#start-cup")
    expect(tv.locator("#pools tbody tr")).to_have_count(3)
    ana.click("#entrants summary")
    ana.locator("#entrants li", has_text="Vô").locator(".withdraw").click()
    ana.click("#confirm-yes")
    for phone in phones:
        phone.wait_for_selector("#table")
    tv.click(".watch")
    tv.wait_for_selector("#table")
    play_on(phones)
    expect(phones[0].locator("#rematch")).to_have_count(0)
    expect(tv.locator("#podium")).to_be_visible()
    champion = tv.inner_text(".step-1 bdi")
    for phone in phones:
        expect(phone.locator(".step-1 bdi")).to_have_text(champion)

    assert_accessible(ana)
    ana.click(".schedule")
    ana.locator(".tie", has_not_text="Vô").click()
    ana.click("a.tie[href^='#match']")
    loser = ana.locator("[name=winner]:not(:checked)").get_attribute("value")
    report(ana, loser, 7)
    ana.click("#correct")
    expect(ana.locator(".tie")).to_contain_text("Corrected by Ana")
    expect(tv.locator(".step-2 bdi")).to_have_text(champion)


def test_a_group_moves_by_its_file_to_a_server_with_another_key(new_page, start_server, server):
    page = new_page(**PHONES)
    found(page, server.lan_url, "Sexta")
    bia = join(new_page(**PHONES), page.url, "Bia")
    bia.click("#real-cards")
    bia.click("#bench-1")
    bia.get_by_role("button", name="Ana").click()
    bia.click("#played summary")
    report(bia, 0, 0)
    bia.click("#report")
    page.click(".confirm")
    page.click("#tab-group")
    page.click("#open-file")
    file = download(page, "#export")

    bia.goto(f"{server.lan_url}/g/")
    bia.set_input_files("#import", file)
    expect(bia.locator("#failure")).to_contain_text("Only an organiser")

    other = start_server(env={"TRUCO_SECRET_KEY": SECRET})
    for first_time in (True, False):
        bia.goto(f"{other.lan_url}/g/")
        bia.set_input_files("#import", file)
        if first_time:
            bia.get_by_role("button", name="Bia").click()
        expect(bia.locator("#title")).to_have_text("Sexta")
        expect(standings(bia).first.locator("td")).to_have_text(["1", "0", "+12"])


def test_a_full_group_is_kept_beside_a_full_profile_and_refuses_more(new_page, start_server):
    @in_a_loop
    def fill(club_file):
        club = Club(1)
        grow(club.ledger, Random(1), MAX_MEMBERS, MAX_MATCHES)
        club_file.write_bytes(exported(club.ledger))

    server, page = start_server(), new_page(**PHONES)
    file = server.files.parent / "group.json"
    with ThreadPoolExecutor() as away_from_playwrights_loop:
        away_from_playwrights_loop.submit(fill, file).result()
    page.goto(f"{server.lan_url}/g/")
    page.evaluate(FILL_THE_REST)
    page.set_input_files("#import", file)
    page.get_by_role("button", name="Ana").click()
    page.wait_for_function("() => localStorage[`truco:group-page:${Group.code}:0`]")
    expect(page.locator("#unsaved")).to_be_hidden()

    page.click("#new-night")
    page.click("#deal")
    expect(page.locator("#toast")).to_contain_text("Everything in it is kept")
    server.restart()
    page.reload()
    page.click("#tab-group")
    page.click("#open-file")
    assert download(page, "#export").read_text("utf-8").count('["game"') == MAX_MATCHES


def test_a_tv_with_chromium_94_follows_a_table_by_remote(new_page, frozen, tmp_path):
    ana = new_page(**PHONES)
    path = found(ana, frozen.lan_url)
    ana.click("#new-night")
    ana.click("#deal")

    with old_chromium(tmp_path) as tv:

        def shows(selector):
            until(lambda: tv.evaluate(f"() => Boolean(document.querySelector('{selector}'))"))

        tv.send("Page.navigate", url=f"{frozen.url}{path}tv/")
        shows(".watch")
        assert tv.evaluate("() => parseFloat(getComputedStyle(tables).fontSize) > innerHeight / 40")
        for key in ("ArrowDown", "ArrowDown", "Enter"):
            tv.press(key)
        shows("#table")
