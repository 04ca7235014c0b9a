"use strict";

// A TV's remote has only arrows and OK, so an arrow moves the focus to the nearest control that way.
{
  const WAYS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowUp: ["y", -1], ArrowDown: ["y", 1] };
  const CONTROLS = "a[href], button, summary, select, input:not([type=radio]), input:checked, [tabindex='0']";

  /** Whether the arrow already does something here: choosing, moving a caret, or scrolling. */
  function isTaken(element, axis, sign) {
    if (element.matches("select")) return axis === "y";
    if (axis === "y") return element.matches("[tabindex='0']") && (sign < 0 ? element.scrollTop > 0 : element.scrollHeight - element.scrollTop > element.clientHeight + 1);
    return element.type === "radio" || (element.type === "text" && element.selectionStart !== (sign < 0 ? 0 : element.value.length));
  }

  function distance(from, to, axis, sign) {
    const [a, b] = [from, to].map((each) => (each.closest(".choice") ?? each).getBoundingClientRect());
    const [start, end, near, far] = axis === "x" ? ["left", "right", "top", "bottom"] : ["top", "bottom", "left", "right"];
    const ahead = (sign * (b[start] + b[end] - a[start] - a[end])) / 2;
    const aside = Math.max(0, b[near] - a[far] + 1, a[near] - b[far] + 1);
    return ahead > 12 ? ahead + 9 * aside : Infinity;
  }

  function isShown(element) {
    const folded = element.closest("details:not([open])") && !element.matches("summary");
    return !folded && element.getClientRects().length && getComputedStyle(element).visibility === "visible";
  }

  addEventListener("keydown", (event) => {
    const { target, key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (key === "Enter" && target.type === "checkbox") {
      event.preventDefault();
      target.click();
    }
    if (!WAYS[key] || altKey || ctrlKey || metaKey || shiftKey || isTaken(target, ...WAYS[key])) return;
    const all = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS)].filter(isShown);
    const distances = all.map((each) => (target.matches("body, #screen") ? 0 : distance(target, each, ...WAYS[key])));
    const least = Math.min(...distances);
    if (least < Infinity) all[distances.indexOf(least)].focus();
    if (least < Infinity || target.type === "radio") event.preventDefault();
  });
}
