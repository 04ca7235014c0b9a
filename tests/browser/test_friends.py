import json
import re

from playwright.sync_api import expect

from engine.cards import FULL_DECK
from engine.view import view
from tests.support.browser import PHONE, assert_accessible
from tests.support.party import SECRET
from tests.support.playing import AVAILABLE, FAST, lobby, play_on, position, state, stored
from truco.tables.storage.snapshot import Sealer
from truco.web.templatetags.cards import card_html, card_name

PHONES = PHONE | {"reduced_motion": "reduce"}


def recording(new_page, frames):
    """Like `new_page`, and adds to `frames` a list of all that each page's sockets receive."""

    def make(**options):
        page, received = new_page(**options), []
        frames.append(received)
        page.on("websocket", lambda ws: ws.on("framereceived", lambda text: received.append(text)))
        return page

    return make


def cards_in(frame):
    """Every card that a frame names, draws or spells, outside what is sealed or always public."""
    push = {
        key: value for key, value in frame.items() if key not in ("snapshot", "ledger", "review")
    }
    regions = re.split(r'(?=<div id="[\w-]+" hx-swap-oob)', push.pop("content", ""))
    text = json.dumps(push) + "".join(r for r in regions if not r.startswith('<div id="order-body'))
    text = re.sub(r'<path [^>]*>|<button id="vira".*?</button>', "", text)
    return {
        card
        for card in FULL_DECK
        if card_name(card) in text or card_html(card) in text or re.search(rf"\b{card}\b", text)
    }


def entitled(hand, seat):
    seen = view(hand, seat)
    played = (play.card for trick in seen.tricks for play in trick.plays)
    return {seen.vira, *seen.dealt, *played, *(card for _, cards in seen.shown for card in cards)}


def test_four_phones_and_a_tv_play_a_match_through_a_restart_and_a_dropped_phone(
    new_page, start_server
):
    server, frames = start_server(env=FAST), []
    device = recording(new_page, frames)
    phones = lobby(device, server, ["Bia", "<b>Caio</b>", "Duda 😀"], **PHONES)
    host, tv = phones[0], device()
    tv.goto(host.get_attribute("#tv", "href"))
    expect(tv.locator("#chairs")).to_contain_text("<b>Caio</b>")
    host.click("#start")

    def quietly(actions):
        return next((each for each in actions if each.startswith("cover")), actions[0])

    play_on(phones, until=lambda: host.locator(".in-hand").count() == 1, choose=quietly)
    play_on(phones, until=lambda: host.locator(".in-hand").count() == 3, choose=quietly)
    play_on(phones, until=lambda: host.locator(".in-hand").count() == 2, choose=quietly)
    server.kill()
    for page in (*phones, tv):
        expect(page.locator("#offline")).to_be_visible()
    # A last move may have reached only some of the phones.
    furthest = max(phones, key=lambda page: stored(page, "table:")[0]["stamp"])
    before = position(furthest)
    server.start()
    for page in (*phones, tv):
        expect(page.locator("#offline")).to_be_hidden()
        page.wait_for_selector("#table:not(:has(.offer#offer-revival))")
    assert position(furthest) == before
    assert len({page.locator(".play").count() for page in (*phones, tv)}) == 1

    before = position(phones[2])
    phones[2].context.set_offline(True)
    expect(phones[2].locator("#offline")).to_be_visible()
    phones[2].context.set_offline(False)
    expect(phones[2].locator("#offline")).to_be_hidden()
    assert position(phones[2]) == before

    play_on(phones)
    expect(tv.locator("#result")).to_contain_text("Victory for")
    host.click("#good-game")
    expect(tv.locator("#news")).to_contain_text("Good game!")
    outcomes = [result["outcome"] for page in phones for result in stored(page, "result:")]
    assert outcomes in (["won", "lost"] * 2, ["lost", "won"] * 2)

    # Each frame is judged against the table as it stood then, taken from the sealed snapshots.
    pushes = [[json.loads(text) for text in received] for received in frames]
    tables = {}
    for push in (each for received in pushes for each in received if "snapshot" in each):
        table = Sealer(SECRET).open(push["snapshot"]).table
        tables[table.match.position if table.match else "0.0"] = table
    for seat, received in zip([0, 1, 2, 3, None], pushes, strict=True):
        match, shown = None, set()
        for push in received:
            if "decision" in push:
                match = tables[push["decision"].partition(".")[2]].match
            shown |= (cards := cards_in(push))
            assert cards <= (entitled(match.hand, seat) if match else set())
            if "review" in push:
                records = push["review"]["records"].splitlines()
                for hand, record in zip(match.hands.all(), records, strict=True):
                    assert cards_in({"record": record}) <= entitled(hand, seat)
        assert len(shown) > 8
    assert not any("snapshot" in push for push in pushes[-1])


def test_a_code_can_be_typed_and_the_host_arranges_the_table(new_page, start_server):
    server = start_server(env=FAST)
    [host] = lobby(new_page, server, [], **PHONES)
    guest = new_page(**PHONES)
    guest.goto(server.lan_url)
    guest.click("#play")
    guest.wait_for_selector("#table")
    guest.goto(server.lan_url)
    guest.fill("#code", f" {host.inner_text('#inviting .code').lower()} ")
    guest.click("#join")
    guest.fill("#nickname", "Bi")
    host.check('[name="variant"][value="mineiro"]')
    expect(guest.locator("#house")).to_contain_text("Mineiro")
    guest.keyboard.type("a\n")
    host.fill("#nickname", "Ana")
    host.evaluate("() => { navigator.share = async ({ url }) => { window.shared = url; } }")
    host.click("#invite")
    assert host.evaluate("() => window.shared") == host.get_attribute("#invite", "href")
    expect(guest.locator("#chairs")).to_contain_text("Ana")
    host.select_option("#chair-2", label="Bia")
    host.select_option("#chair-1", label="Computer: Easy")
    expect(guest.locator("#chairs .us")).to_contain_text("Bia")
    expect(guest.locator("#chairs .them")).to_contain_text("Easy")
    host.click("#start")
    play_on([host, guest])
    host.click("#to-lobby")
    host.click("#end-evening")
    expect(guest.locator("#standings .tally")).to_contain_text("Bia")
    assert_accessible(guest)
    guest.goto(server.lan_url)
    expect(guest.locator("#continue")).to_be_visible()
    guest.click("#rejoin")
    expect(guest.locator("#standings")).to_be_visible()


def test_a_dead_phones_seat_goes_to_a_computer_and_then_to_another_browser(new_page, start_server):
    server = start_server(env=FAST)
    host, dying = lobby(new_page, server, ["Bia"], **PHONES)
    link = host.get_attribute("#invite", "href")
    host.click("#start")
    dying.wait_for_selector("#table")
    dying.context.close()
    host.click("#offer-stand-in:has-text('is away') #stand-in")
    expect(host.locator("#seat-1")).to_contain_text("stand-in")
    spare = new_page(**PHONES)
    spare.goto(link)
    spare.get_by_role("button", name="I am Bia").click()
    host.wait_for_selector("#offer-claim")
    assert_accessible(host)
    host.get_by_role("button", name="Allow").click()
    expect(host.locator("#toast")).to_contain_text("Bia now plays from another browser")

    def meekly(actions):
        return "fold" if "fold" in actions else actions[0]

    play_on([host], until=lambda: state(spare) != [], choose=meekly)
    expect(spare.locator(AVAILABLE).first).to_be_visible()


def test_with_a_tv_a_phone_shows_just_its_hand_and_shouts_can_be_muted(new_page, frozen):
    host, guest = lobby(new_page, frozen, ["Bia"], **PHONES)
    tv = new_page()
    tv.goto(host.get_attribute("#tv", "href"))
    host.check('[name="seats"][value="2"]')
    expect(tv.locator(".chair")).to_have_count(2)
    host.click("#start")
    small = guest.locator(".in-hand").first.bounding_box()["width"]
    guest.click("#open-menu")
    guest.check("#hand-only")
    guest.keyboard.press("Escape")
    expect(guest.locator("#felt")).to_be_hidden()
    assert guest.locator(".in-hand").first.bounding_box()["width"] > 1.5 * small
    host.click("#open-menu")
    host.get_by_label("Hide shouts").check()
    host.keyboard.press("Escape")
    guest.click("#open-shouts")
    guest.get_by_role("button", name="Bring it on!").click()
    expect(tv.locator(".shout")).to_have_css("display", "block")
    expect(host.locator(".shout")).to_have_css("display", "none")
    guest.click("#open-menu")
    guest.get_by_role("button", name="Leave the table").click()
    guest.click("#leave")
    guest.wait_for_selector("#play")
    assert [result["outcome"] for result in stored(guest, "result:")] == ["abandoned"]
    expect(guest.locator("#rejoin")).to_be_hidden()
    guest.click("#friends")
    expect(guest.locator("#chairs .occupant").first).to_contain_text("Bia")
