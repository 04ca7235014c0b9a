"""One slip of a finger, or of a key, does one thing."""

import json
from functools import partial

import pytest
from django.urls import get_resolver
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.hands import play
from tests.support.playing import open_at, stored
from truco.web.learn.lesson import STEPS

DUEL = "3c 4d 5d | Kc 7h 5s"
PAIRS = DUEL + " | Jc 6d 6h | Ac Qd 4s"
LEADING_TWICE = play("3c 2d 5d | Kc 7h 5s", "5d Kc 5s")
PHONES = PHONE | {"reduced_motion": "reduce"}

# However slow the machine is, the guard sees no time pass until the test calls `rest()`.
STOP_TIME = """
  const later = setTimeout;
  window.setTimeout = (task, ...rest) => (task.name === "lowerShield" ? 0 : later(task, ...rest));
  Date.now = () => 1.8e12;
  addEventListener("keydown", (key) => Object.defineProperty(key, "timeStamp", { value: 0 }), true);
  window.rest = () => {
    document.body.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true, clientX: -99 }));
    document.documentElement.classList.remove("shielded");
  };
"""
# Finds a page's controls, and reports each tap that gets to one.
SPY = """
  const CONTROLS = "a[href], button, summary, select, input:not([type=hidden], [type=text], "
    + "[type=password], [type=number]), [tabindex='0'], [role=button]";
  // Controls of one kind, such as a hand's cards or the shouts, get one name.
  const nameOf = (control) => {
    const { open, setting, tray, htmxPowered, ...data } = control.dataset;
    const place = control.closest("dialog, .masthead");
    return [
      place ? place.id : location.pathname.split("/")[1], control.localName, control.name,
      control.id.replace(/^(hand|cover)-..$/, "$1"), open, setting, tray, ...Object.keys(data),
      control.closest(".lesson-buttons") && control.value, control.hash && "#",
      ...(control.getAttribute("hx-vals")?.match(/(?<="do":")\\w+|true|false/g) ?? []),
      control.origin === location.origin && control.pathname.slice(0, 3),
    ].filter(Boolean).join(" ").replace(/\\d+/g, "0");
  };
  window.controls = () => {
    const modal = document.querySelector("dialog[open]");
    const all = [...(modal ?? document).querySelectorAll(CONTROLS)];
    const shown = all.filter((each) => each.checkVisibility({ visibilityProperty: true }));
    return Object.fromEntries(shown.map((each) => [nameOf(each), each]));
  };
  window.aim = (name) => {
    const control = controls()[name];
    if (!control) return null;
    rest();
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getClientRects()[0];
    return [x + width / 2, y + height / 2];
  };
  document.addEventListener("click", (event) => {
    const control = event.target.closest(CONTROLS);
    if (!event.isTrusted || !(control || event.target.matches("dialog"))) return;
    if (control?.matches("a") && (control.target || control.origin !== location.origin))
      event.preventDefault();
    console.log(`tapped ${control?.matches("[data-repeats]") ? "again" : ""}`
      + (control ? nameOf(control) : "a backdrop"));
  }, true);
"""


@pytest.fixture
def phone(new_page):
    page = new_page(**PHONES | {"viewport": {"width": 375, "height": 667}})
    page.add_init_script(STOP_TIME)
    return page


def centre(page, selector):
    page.locator(selector).first.wait_for()
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _lateness(name):
    """A control that asks first goes before a move can dim it. Links leave the page, so go last."""
    return ("a" in name.split()) - ("confirm" in name.split())


class Crawler:
    """Double-taps each kind of control that it can reach, once, by whatever taps lead to it."""

    def __init__(self, page):
        self.page = page
        self.done = set()
        self.slips = {}
        self._taps = []
        page.add_init_script(SPY)
        page.on("console", lambda line: self._taps.append(line.text))
        page.on("filechooser", lambda _: None)

    def explore(self, begin):
        """`begin` opens a page. A route is the taps that bring a control up, then the control."""
        self._restart(begin)
        section, seen, routes, route = self._section(), set(self.done), [], []
        while True:
            shown = self._controls() if self._section() == section else []
            routes += [[*route, name] for name in shown if name not in seen]
            seen.update(shown)
            if not routes:
                return
            route = min(routes, key=lambda each: (each[-1] not in shown, _lateness(each[-1])))
            routes.remove(route)
            if route[-1] not in shown and not (shown and self._follow(route)):
                self._restart(begin)
                self._follow(route)
            self._double_tap(route[-1])

    def _restart(self, begin):
        self.page.context.clear_cookies()
        begin()
        self._settle()

    def _follow(self, route):
        self.page.keyboard.press("Escape")
        for name in route[:-1]:
            if route[-1] not in self._controls():
                self._tap(name)
        return route[-1] in self._controls()

    def _section(self):
        return self.page.url.split("/")[3]

    def _controls(self):
        return self._ask("() => Object.keys(controls())")

    def _tap(self, name):
        spot = self._ask("(name) => aim(name)", name)
        self._taps.clear()
        if spot:
            self.page.touchscreen.tap(*spot)
            self._settle()
        return spot

    def _double_tap(self, name):
        if spot := self._tap(name):
            self.page.touchscreen.tap(spot[0] + 6, spot[1] - 6)
            self._controls()
            taps = [each for each in self._taps if each.startswith("tapped")]
            if taps[1:] and taps != [f"tapped again{name}"] * 2:
                self.slips[name] = taps
            self.done.add(name)
            if "select" in name.split():
                self.page.keyboard.press("Escape")

    def _ask(self, script, argument=None):
        """Unlike `evaluate`, this outlasts a navigation."""
        waiting = f"(x) => document.readyState === 'complete' && JSON.stringify(({script})(x))"
        return json.loads(self.page.wait_for_function(waiting, arg=argument).json_value())

    def _settle(self):
        """Lets the page answer. On a slow machine, the second tap just finds less changed."""
        self.page.wait_for_timeout(60)
        self.page.wait_for_selector(".shuffling, .htmx-request", state="detached")
        self.page.wait_for_load_state()


def solo_tables(phone, server, _):
    for hand in (
        LEADING_TWICE,
        play(DUEL, "3c raise", score=(0, 10)),
        play(DUEL, score=(11, 11)),
        play(PAIRS, "raise raise fold fold", score=(0, 9)),
    ):
        yield partial(open_at, phone, server, hand)


def a_table_of_friends(phone, server, new_page):
    guest = new_page(**PHONES)

    def begin():
        phone.goto(f"{server.lan_url}/friends/")
        guest.goto(phone.get_attribute("#invite", "href"))
        guest.fill("#nickname", "Bia")
        guest.click("#sit")
        expect(phone.locator("#everyone li")).to_have_count(2)

    yield begin


def a_group(phone, server, _):
    def begin():
        phone.goto(f"{server.lan_url}/g/")
        phone.fill("#group-name", "Quinta")
        phone.fill("#nickname", "Ana")
        phone.evaluate("() => document.getElementById('create').click()")
        phone.wait_for_selector("#invite")

    yield begin


def every_other_page(phone, server, _):
    """With a match to review and one in progress. Pages are found in the URL configuration."""

    def review():
        phone.goto(f"{server.lan_url}/review/#{stored(phone, 'review:')[0]['id']}")
        phone.wait_for_selector("#stepper")

    def visit(path):
        if not any(table.get("unfinished") for table in stored(phone, "table:solo")):
            open_at(phone, server, play(DUEL))
        phone.goto(f"{server.lan_url}/{path}")

    open_at(phone, server, play(DUEL, "3c Kc 4d 7h 5s 5d", score=(11, 11), iron="open"))
    yield review
    addresses = {entry[0][0][0] for entry in get_resolver().reverse_dict.values()}
    for path in sorted(each for each in addresses if "%" not in each):
        answer = phone.request.get(f"{server.url}/{path}", max_redirects=0)
        if answer.ok and b"<body" in answer.body() and b'id="screen"' not in answer.body():
            yield partial(visit, path)
    for step in range(len(STEPS)):
        yield partial(phone.goto, f"{server.lan_url}/rules/first-hand/?step={step}")


@pytest.mark.parametrize(
    ("scenes", "among_them"),
    [
        (solo_tables, {"hand", "fold", "blind", "rematch", "confirm-yes"}),
        (a_table_of_friends, {"lock", "start", "leave", "phrase", "select"}),
        (a_group, {"deal", "new-night", "tab-cup", "export"}),
        (every_other_page, {"abandon", "erasing", "next-hand", "back", "summary"}),
    ],
)
def test_no_control_takes_the_second_half_of_a_double_tap(
    new_page, phone, frozen, scenes, among_them
):
    crawler = Crawler(phone)
    for begin in scenes(phone, frozen, new_page):
        crawler.explore(begin)
    assert not crawler.slips
    assert among_them <= {word for name in crawler.done for word in name.split()}


def test_a_double_tap_skips_no_step_but_another_control_answers_at_once(phone, frozen):
    phone.goto(f"{frozen.lan_url}/rules/first-hand/?step=1")
    step, spot = phone.locator("[name=step]"), centre(phone, "[value=next]")
    phone.touchscreen.tap(*spot)
    expect(step).to_have_value("2")
    phone.touchscreen.tap(*spot)
    phone.touchscreen.tap(*centre(phone, ".back"))
    expect(step).to_have_value("1")


def test_a_control_that_arrives_late_under_the_finger_is_shielded_too(phone, frozen):
    phone.goto(f"{frozen.lan_url}/rules/first-hand/")
    held = []
    phone.route("**/first-hand/*", lambda route: held.append(route), times=1)
    with phone.expect_request("**/first-hand/*"):
        phone.touchscreen.tap(*centre(phone, "[value=next]"))
    phone.evaluate("() => document.documentElement.classList.remove('shielded')")
    held[0].continue_()
    expect(phone.locator("[name=step]")).to_have_value("1")
    expect(phone.locator("html")).to_have_class("shielded")


def test_a_repeating_control_takes_every_tap_until_it_is_replaced(phone, frozen):
    phone.goto(f"{frozen.lan_url}/rules/")
    phone.evaluate(
        """() => {
            const main = document.querySelector("main");
            main.innerHTML = "<button id=add class=button data-repeats>0</button>";
            main.onclick = ({ target }) => {
                if (++target.textContent === 3) main.innerHTML = "<button class=button>9</button>";
            };
        }"""
    )
    spot = centre(phone, "#add")
    for _ in range(4):
        phone.touchscreen.tap(*spot)
    expect(phone.locator("main")).to_have_text("9")


def press_twice(page, key):
    page.keyboard.press(key)
    expect(page.locator(".in-hand")).to_have_count(1)
    page.keyboard.press(key)


def hold(page, key):
    page.keyboard.down(key)
    expect(page.locator(".in-hand")).to_have_count(1)
    page.keyboard.down(key)
    page.keyboard.up(key)


@pytest.mark.parametrize(
    ("slip", "key"), [(press_twice, "1"), (press_twice, "Enter"), (hold, "Enter")]
)
def test_a_key_held_or_pressed_twice_plays_one_card(phone, frozen, slip, key):
    open_at(phone, frozen, LEADING_TWICE)
    phone.focus(".in-hand")
    slip(phone, key)
    phone.keyboard.press("h")
    phone.wait_for_selector(".hint")
    expect(phone.locator(".in-hand:not([aria-disabled])")).to_have_count(1)


@pytest.mark.parametrize("hand", [play(DUEL), play(DUEL, "3c Kc", covered=False)])
def test_c_then_a_number_never_plays_the_card_face_up(page, frozen, hand):
    open_at(page, frozen, hand)
    held = page.locator(".in-hand").count()
    page.keyboard.type("c1h")
    page.wait_for_selector(".hint")
    expect(page.locator("#toast")).to_contain_text("cover")
    expect(page.locator(".in-hand")).to_have_count(held)
