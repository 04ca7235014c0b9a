"use strict";

// Guards every control against a slip of the finger. An invisible shield (taps.css) covers the
// spot of the last tap for a moment: after the tap, and again whenever another control or another
// meaning arrives there. Taps elsewhere go through at once. A control that is meant to be tapped
// over and over has `data-repeats`, and is shielded only when something takes its place.
{
  const SHIELD_MS = 450;
  const WATCH_MS = 2000;
  const CONTROLS = "a, button, label, summary, select, input, dialog";
  const root = document.documentElement;
  let spot, timer, lastKey;

  const isTextField = (element) => element.matches("input, textarea") && /text|password|number/.test(element.type);
  const repeats = (element) => element.matches("[data-repeats]") || isTextField(element);
  const controlAt = ({ x, y }) => document.elementsFromPoint(x, y).find((each) => each.matches(CONTROLS) && !each.matches("dialog"));
  const meaning = (control) => control && (repeats(control) ? control.id : [control.id, control.value, control.textContent].join());
  const isRecent = () => Date.now() - spot?.at < WATCH_MS;
  const lowerShield = () => root.classList.remove("shielded");

  function raiseShield() {
    root.style.setProperty("--tap-x", `${spot.x}px`);
    root.style.setProperty("--tap-y", `${spot.y}px`);
    root.classList.add("shielded");
    clearTimeout(timer);
    timer = setTimeout(lowerShield, SHIELD_MS);
  }

  /** The shield is a pseudo-element, so a tap on it comes as one on the body or the open dialog. */
  function hitsShield({ target, clientX, clientY }) {
    if (!root.classList.contains("shielded") || !target.matches("body, dialog")) return false;
    const { left, top, width } = getComputedStyle(target, "::after");
    return Math.hypot(clientX - parseFloat(left), clientY - parseFloat(top)) <= parseFloat(width) / 2 + 2;
  }

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const watcher = new MutationObserver(() => {
    if (!isRecent()) return watcher.disconnect();
    const before = { ...spot };
    look();
    const replaced = spot.control && spot.control !== before.control && !repeats(spot.control);
    if (replaced || (spot.control && spot.meaning !== before.meaning)) raiseShield();
  });

  function look() {
    spot.control = controlAt(spot);
    spot.meaning = meaning(spot.control);
  }

  function watch() {
    look();
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  addEventListener("pointerdown", (event) => {
    if (hitsShield(event)) return;
    lastKey = null;
    spot = { x: event.clientX, y: event.clientY, at: Date.now() };
    watch();
  }, true);
  addEventListener("mousedown", (event) => hitsShield(event) && swallow(event), true);
  addEventListener("click", (event) => {
    if (!spot || !event.detail) return;
    const control = event.target.closest(CONTROLS);
    if (hitsShield(event)) swallow(event);
    else if (control && !repeats(control)) raiseShield();
  }, true);

  // A key that acts is like a finger: held down, or pressed twice running, it acts once. Enter and
  // Space may go straight on to another control, unless that one inherited the focus.
  addEventListener("keydown", (event) => {
    const { key = "", target, timeStamp } = event;
    const acts = key === "Enter" || (key === " " ? target.matches(CONTROLS) : key.length === 1);
    const movedOn = ["Enter", " "].includes(key) && lastKey?.target.isConnected && lastKey.target !== target;
    const again = lastKey?.key === key && timeStamp - lastKey.timeStamp < SHIELD_MS && !movedOn;
    const slips = repeats(target) ? key === "Enter" && event.repeat : event.repeat || again;
    if (acts && slips && !event.ctrlKey && !event.metaKey) swallow(event);
    else lastKey = { key, target, timeStamp };
  }, true);

  // The second half of a double tap on a link lands on the next page, so the spot goes along.
  function inTabStorage(use) {
    try {
      use(sessionStorage);
    } catch {
      // Blocked or full.
    }
  }
  addEventListener("pagehide", () => isRecent() && inTabStorage((tab) => tab.setItem("truco:tap", JSON.stringify(spot, ["x", "y", "at"]))));
  inTabStorage((tab) => {
    spot = JSON.parse(tab.getItem("truco:tap"));
    tab.removeItem("truco:tap");
  });
  if (isRecent() && document.referrer) {
    raiseShield();
    watch();
  }
}
