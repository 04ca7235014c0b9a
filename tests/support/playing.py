"""Playing at the table in a browser."""

import json
import time

from tests.support.party import SECRET, Party
from truco.tables.setup import Setup, to_choices

# Computers answer at once, and hands follow each other within a tenth of a second.
FAST = {"TRUCO_CLOCK_SPEED": "30", "TRUCO_SECRET_KEY": SECRET}
# Nothing moves but the test.
FROZEN = {"TRUCO_CLOCK_SPEED": "0.001", "TRUCO_SECRET_KEY": SECRET}
AVAILABLE = 'button[name="action"]:not([aria-disabled="true"])'


def state(page):
    """The actions on offer, or None once the match is over."""
    return page.evaluate(
        """(selector) => {
            if (document.getElementById("result")) return null;
            if (document.querySelector(".pressed")) return [];
            return [...document.querySelectorAll(selector)].map((button) => button.value);
        }""",
        AVAILABLE,
    )


def bold(actions):
    """Raises, or else accepts, whenever it can, which makes for short matches."""
    return next((each for each in ("raise", "accept") if each in actions), actions[0])


def tap(page, action):
    """A real click, where the control is: so it fails if anything lies over it.

    It doesn't wait for the guard against double taps.
    """
    centre = page.evaluate(
        """(value) => {
            const button = document.querySelector(`[name=action][value="${value}"]`);
            button?.getAnimations().forEach((animation) => animation.finish());
            document.documentElement.classList.remove("shielded");
            const box = button?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        action,
    )
    if centre:
        page.mouse.click(*centre)


def play_on(pages, *, until=lambda: False, choose=bold, press=tap, seconds=180):
    """Plays for every page until the match is over on all of them, or `until` holds."""
    deadline = time.monotonic() + seconds
    while not until():
        assert time.monotonic() < deadline, "the match is stuck"
        offers = [state(page) for page in pages]
        if all(actions is None for actions in offers):
            return
        for page, actions in zip(pages, offers, strict=True):
            if actions:
                press(page, choose(actions))
                break
        pages[0].wait_for_timeout(25)


def stored(page, prefix):
    entries = page.evaluate("() => ({ ...localStorage })")
    return [json.loads(text) for key, text in entries.items() if key.startswith(f"truco:{prefix}")]


def position(page):
    """The cards, score and stake that the page shows."""
    return page.evaluate(
        """() => [...document.querySelectorAll("#table .card, .score b, .stake b")]
            .map((each) => each.ariaLabel ?? each.textContent)"""
    )


def open_as(page, url, browser, slot):
    """Opens the page with what this browser of a `Party` has stored, its table under `slot`."""
    kept = browser.kept
    saved = {"id": kept.table, "stamp": kept.stamp, "snapshot": kept.snapshot, "ledger": kept.pages}
    entries = {"truco:token": browser.token, f"truco:table:{slot}": browser.has["table"] | saved}
    texts = json.dumps({key: json.dumps(value) for key, value in entries.items()})
    # Stored as the page starts, since visiting the site first would cost as much again.
    with page.add_init_script(f"Object.assign(localStorage, {texts})"):
        page.goto(url)


def open_at(page, server, hand, **choices):
    """Opens a solo table at this hand, by way of a saved match."""
    party = Party()
    party.rng.seed()
    me = party.solo(**to_choices(Setup(hand.deal.rules)) | choices)
    party.rig(hand)
    open_as(page, f"{server.lan_url}/play/", me, "solo")
    page.wait_for_selector("#table")


def lobby(new_page, server, guests, **device):
    """A host's page, then one for each guest, all seated."""
    host = new_page(**device)
    host.goto(server.lan_url)
    host.click("#friends")
    pages = [host]
    for name in guests:
        pages.append(guest := new_page(**device))
        guest.goto(host.get_attribute("#invite", "href"))
        guest.fill("#nickname", name)
        guest.click("#sit")
        guest.wait_for_selector("#everyone")
    return pages
