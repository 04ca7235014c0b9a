"""Every state of the table fits every screen, and passes axe."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from engine.deal import LUCKS
from engine.hand import send, send_true_signals
from engine.signals import Signal, seen_by
from tests.support import crowded_tv
from tests.support.browser import assert_accessible_in_both_schemes, in_each_font
from tests.support.hands import play
from tests.support.playing import lobby, open_at

PAIRS = "3c 4d 5d | Kc 7h 5s | Jc 6d 6h | Ac Qd 4s"
TRIOS = PAIRS + " | 2c 2d 2h | Kd Kh Ks"


def signalled(hand):
    """Everyone signals, and the bottom seat catches each opponent's lie."""
    lie, seats = Signal.PICA_FUMO, range(hand.deal.rules.seats)
    deals = (replace(hand.deal, luck=luck) for luck in LUCKS)
    lucky = (deal for deal in deals if all(0 in seen_by(deal, s, lie, 1) for s in seats[1::2]))
    hand = replace(hand, deal=next(lucky))
    for seat in seats:
        hand = send(hand, seat, lie) if seat % 2 else send_true_signals(hand, seat)
    return send(hand, 0, Signal.LEAVE_IT)


STATES = {
    "on turn": play("3c 4d Jd | Kc 7h 5s", "3c Kc"),
    "called": play(PAIRS, "3c Kc Jc raise"),
    "trios called": play(TRIOS, "3c Kc Jc Ac 2c raise"),
    "trios eleven": play(TRIOS, score=(11, 9)),
    "pairs eleven": play(PAIRS, "accept 3c Kc Jc Ac", score=(11, 9)),
    "signals": signalled(play(PAIRS, "4d Kc 6d Ac Qd 3c 7h 6h 5d raise", signals="risky")),
    "trios signals": signalled(play(TRIOS, "4d Kc 6d Ac 2c Kd 2d raise", signals="risky")),
    "iron": play(PAIRS, variant="mineiro", score=(10, 10)),
    "hand over": play(TRIOS, "3c Kc Jc Ac 2c Kd 6d Qd 2d cover:Kh 4d 7h"),
    "match over": play(PAIRS, "raise raise fold fold", score=(0, 9)),
}
SCREENS = [(320, 568), (568, 320), (390, 844), (844, 390), (1280, 720)]
# The smallest phone under its browser's bars, both ways up, and a laptop's screen at 200% zoom.
SCREENS += [(320, 454), (568, 260), (640, 360)]
FAULTS = """async () => {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const box = (each) => each.getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => box(e).width);
    const name = (each) => each.closest("[id]").id + " " + each.getAttribute("class");
    const overlap = (a, b) => Math.min(
        Math.min(a.right, b.right) - Math.max(a.left, b.left),
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) > 6;
    const belong = (a, b) => a.matches(".role, .status > *") && a.parentNode === b.parentNode;
    const faults = [];
    const vital = all("#table .card, .score b, .stake, .role, .status > *");
    for (const each of [...vital, ...all("#table :is(button, a), .bubble, .hint, .caught > *")]) {
        const { left, top, right, bottom, width, height } = box(each);
        if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
            faults.push("off the screen: " + name(each));
        if (each.matches("button, a") && Math.min(width, height) < 43.5)
            faults.push("too small: " + name(each));
    }
    for (const card of all(".play .card"))
        if (box(card).width < 26) faults.push("too small: " + name(card));
    for (const each of all("#table :not(svg, svg *, .sr-only)"))
        if (each.innerText && parseFloat(getComputedStyle(each).fontSize) < 12)
            faults.push("small print: " + name(each));
    for (const card of all("#table .card"))
        if (overlap(box(card), box(document.getElementById("toast"))) && all(".strip").length)
            faults.push("the toast covers " + name(card));
    for (const each of vital)
        for (const other of all(".bubble, .stamp, .answers, .hint, .result, .plate, .face"))
            if (!belong(each, other) && overlap(box(each), box(other)))
                faults.push(name(other) + " covers " + name(each));
    return faults;
}"""


@pytest.mark.parametrize("state", STATES)
def test_nothing_is_covered_cut_off_or_too_small(new_page, frozen, state):
    page = new_page(locale="pt-BR", reduced_motion="reduce")
    open_at(page, frozen, STATES[state])
    if state in ("on turn", "trios called"):
        page.click("#hint")
        page.wait_for_selector(".hint")
    if state.endswith("eleven"):
        page.evaluate("(text) => (toast.textContent = text)", "Ninguém pede truco nesta mão. " * 2)
    faults = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for font in in_each_font(page):
            faults[width, height, font] = page.evaluate(FAULTS)
    assert not {where: found for where, found in faults.items() if found}
    # These two only time a bubble or a gesture, and move nothing.
    running = page.evaluate("() => document.getAnimations().map((each) => each.animationName)")
    assert set(running) <= {"hush", "hold"}
    assert_accessible_in_both_schemes(page)


def test_the_bulb_closes_the_hint_and_opens_it_again(page, frozen):
    open_at(page, frozen, STATES["on turn"])
    for closer in "#hint", ".hint":
        page.click("#hint")
        expect(page.locator(".hint")).to_be_visible()
        page.click(closer)
        expect(page.locator(".hint")).to_be_hidden()


def test_the_home_page_and_the_dialogs_pass_axe(new_page, frozen):
    page = new_page(reduced_motion="reduce", viewport={"width": 320, "height": 568})
    open_at(page, frozen, STATES["on turn"])
    for key in "mo?":
        page.keyboard.press(key)
        assert_accessible_in_both_schemes(page)
        page.keyboard.press("Escape")
    page.goto(frozen.lan_url)
    page.click("#house-rules summary")
    # Until then the Deal button floats, over whichever choice the scroll has put there.
    page.locator("#join").scroll_into_view_if_needed()
    assert_accessible_in_both_schemes(page)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    page.click("#play")
    assert_accessible_in_both_schemes(page)


def test_the_lobby_the_tv_and_a_watcher_pass_axe(new_page, frozen):
    device = {"reduced_motion": "reduce", "viewport": {"width": 320, "height": 568}}
    host, guest = lobby(new_page, frozen, ["W" * 20], **device)
    tv, watcher = new_page(reduced_motion="reduce"), new_page(**device)
    tv.goto(host.get_attribute("#tv", "href"))
    watcher.goto(host.get_attribute("#invite", "href"))
    host.click("#house-rules summary")
    for screen in "#lobby", "#table":
        for page in host, tv, watcher:
            page.wait_for_selector(screen)
            assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
            assert_accessible_in_both_schemes(page)
        if screen == "#lobby":
            host.click("#start")
    guest.click("#open-menu")
    assert_accessible_in_both_schemes(guest)
    watcher.goto(f"{frozen.lan_url}/t/NOPE/")
    watcher.wait_for_selector("#no-table")
    assert_accessible_in_both_schemes(watcher)


def test_a_tv_fits_a_long_queue_the_whole_tally_and_every_name(new_page, frozen):
    tv = new_page(reduced_motion="reduce")
    tv.goto(f"{frozen.lan_url}/tv/NOPE/")
    tv.wait_for_selector("#no-table")
    for content in crowded_tv.screens():
        tv.evaluate(crowded_tv.DRAW, content)
        expect(tv.locator(".tally tbody tr:visible")).to_have_count(14)
        expect(tv.locator(".queue li:visible")).to_have_count(3)
        assert tv.evaluate(crowded_tv.CUT_OFF) == []
