"""The table in Chromium, on a slow phone's network and processor."""

import gzip
import time
from statistics import median

from tests.benchmarks.load import serving
from tests.support.browser import PHONE, Devices, chromium

SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000}
SLOW_4G |= {"uploadThroughput": 93_750}
CPU_SLOWDOWN = 4
MY_MOVE = "#dock :is(.in-hand, #accept):not([aria-disabled=true])"

# A task queued from a frame's callback runs once that frame is painted.
WATCH = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
  .observe({ type: "layout-shift" });
window.drawn = new Promise((resolve) => new MutationObserver((_, observer) => {
  if (!document.getElementById("table")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, { childList: true, subtree: true }));
"""
TAP = """async (button) => {
  const look = () => {
    const style = getComputedStyle(button);
    return [...style].map((name) => style.getPropertyValue(name)) + button.getAnimations().length;
  };
  const frame = () => new Promise(requestAnimationFrame);
  const [before, shifted] = [look(), shift];
  const answer = new Promise((resolve) => addEventListener("push", resolve));
  let [frames, answered] = [0, false];
  answer.then(() => (answered = true));
  button.click();
  do await frame(); while (++frames < 60 && look() === before);
  const early = !answered;
  await answer;
  const waiting = shift;
  await frame().then(frame);
  return { frames, early, shift: waiting - shifted, answerShift: shift - waiting };
}"""


def measure(quick):
    with serving() as server, chromium() as browser:
        devices = Devices(browser)
        page = devices(**PHONE)
        assets = []
        page.on("response", lambda response: assets.append(response))
        page.goto(f"{server.lan_url}/play/?seats=4&pace=fast")
        page.locator(MY_MOVE).first.wait_for()
        size = sum(
            len(gzip.compress(response.body()))
            for response in assets
            if response.request.resource_type in ("script", "stylesheet")
        )
        saved = page.context.storage_state()
        page.close()
        loads = []
        for _ in range(3 if quick else 9):
            page.context.close()
            page = slow_phone(devices(**PHONE, storage_state=saved))
            page.goto(f"{server.lan_url}/play/", wait_until="commit")
            loads.append(page.evaluate("drawn"))
        page.wait_for_timeout(1500)
        shift = page.evaluate("shift")
        tap = page.locator(MY_MOVE).first.evaluate(TAP)
        assert not devices.problems, devices.problems
        return {
            "asset_kb": size / 1000,
            "table_drawn_ms": median(loads),
            "load_layout_shift": shift,
            "tap_feedback_frames": tap["frames"],
            "tap_feedback_before_answer": tap["early"],
            "tap_layout_shift": tap["shift"],
            "answer_layout_shift": tap["answerShift"],
            "restart_s": seconds_off_the_table(server, page),
        }


def slow_phone(page):
    page.add_init_script(WATCH)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SLOW_4G)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.wait_for_timeout(500)  # For the browser to finish opening the blank tab.
    return page


def seconds_off_the_table(server, page):
    began = time.perf_counter()
    server.kill()
    page.locator("#offline").wait_for()
    server.start()
    page.wait_for_function("() => document.getElementById('offline').hidden")
    return time.perf_counter() - began
