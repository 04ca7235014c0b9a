"""Real Chromium, which reaches nothing but loopback."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

TIMEOUT_MS = 20_000
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
OUR_HOSTS = ("truco.test", "localhost", "127.0.0.1")
RESOLVER = "MAP truco.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
# Each context would start a renderer for an address bar that nobody sees, which costs more than
# the page. This list replaces Playwright's own, so the rest of it repeats what matters there.
NO_FEATURES = (
    "InitialWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
# Text and headings. DejaVu, like Verdana, is about a sixth wider than a phone's own font.
FONTS = {
    "wide": ('"DejaVu Sans", Verdana', '"DejaVu Serif", Georgia'),
    "narrow": ('"Liberation Sans", Arial', '"Liberation Serif", "Times New Roman"'),
}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@contextmanager
def chromium():
    """The one in TRUCO_CHROMIUM or on PATH, or else the one that Playwright installs."""
    path = os.environ.get("TRUCO_CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            **({"executable_path": path} if path else {"channel": "chromium"}),
            args=[
                f"--host-resolver-rules={RESOLVER}",
                "--no-proxy-server",
                "--disable-quic",
                f"--disable-features={NO_FEATURES}",
            ],
            ignore_default_args=["--disable-back-forward-cache"],
        )
        yield browser
        browser.close()


class Devices:
    """Makes pages that share no storage, and notes their errors and their outside requests."""

    def __init__(self, browser):
        self.problems = []
        self._browser = browser
        self._contexts = []

    def __call__(self, **options):
        """`options` are those of Playwright's `new_context`."""
        context = self._browser.new_context(**{"locale": "en-US"} | options)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda error: self.problems.append(error.error.stack or error.error))
        context.on("console", self._check_message)
        context.on("request", self._check_request)
        self._contexts.append(context)
        return context.new_page()

    def close(self):
        for context in self._contexts:
            context.close()

    def _check_message(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def _check_request(self, request):
        if urlsplit(request.url).hostname not in (*OUR_HOSTS, None):
            self.problems.append(f"A request to another site: {request.url}")


def in_each_font(page):
    """Sets the page in each of `FONTS` in turn, whatever the machine's default is."""
    for name, fonts in FONTS.items():
        page.evaluate(
            """([text, display]) => {
                document.documentElement.style.setProperty("--text", text);
                document.documentElement.style.setProperty("--display", display);
            }""",
            fonts,
        )
        yield name


def assert_accessible(page, only=WCAG_22_AA):
    """Fail on any WCAG 2.2 AA violation that axe-core finds in the page as it stands.

    `only` lists axe's tags or rules.
    """
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # Preloading would fetch the stylesheets again from script, for one experimental rule.
    options = {"runOnly": only, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    found = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)


def assert_accessible_in_both_schemes(page):
    """The dark scheme changes nothing but colours."""
    page.emulate_media(color_scheme="light")
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page, ["color-contrast", "link-in-text-block"])
