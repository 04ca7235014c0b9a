"use strict";

/**
 * Tells the styles what the screen holds and how large the felt is, as classes and custom
 * properties. `:has()` and container queries would do this, but TVs and iOS 15 lack them.
 */
const Layout = (() => {
  const { body } = document;
  const screen = document.getElementById("screen");
  const banners = document.querySelector(".banners");
  const find = (selector) => screen.querySelector(selector);
  const HOLDS = {
    "has-aside": ".aside > *",
    "has-call": ".stamp",
    "has-shown": ".shown, .telling",
    "has-strip": ".strip",
    "beside-tv": ".has-tv.playing",
    "can-assign": ".chair select",
  };
  let felt, fitted;

  /** All that is inside the element is styled again, so the smaller it is, the better. */
  function setPixels(element, lengths) {
    for (const [name, length] of Object.entries(lengths)) element.style.setProperty(`--${name}`, `${length}px`);
  }

  function measure() {
    if (!felt) return;
    const em = parseFloat(getComputedStyle(felt).fontSize);
    const { clientWidth, clientHeight } = felt;
    const strip = find(".strip")?.getBoundingClientRect();
    setPixels(felt, { "felt-w": clientWidth, "felt-h": clientHeight });
    if (strip) setPixels(banners, { "strip-left": strip.left, "strip-w": strip.width, "strip-bottom": strip.bottom });
    body.classList.toggle("narrow-felt", clientWidth <= 30 * em);
    body.classList.toggle("low-felt", clientHeight <= 19.5 * em);
  }
  const sizes = new ResizeObserver(measure);

  /** Nobody is at a TV to scroll it, so its lists shrink until they fit. */
  function fitTv() {
    const box = body.matches(".tv") && find(".side, .lobby, .message");
    const state = box && [box.textContent, innerWidth, innerHeight].join();
    if (!box || state === fitted) return;
    fitted = state;
    for (const fit of [1.15, 1, 0.9, 0.8, 0.7, 0.62, 0.55]) {
      body.style.setProperty("--fit", fit);
      if (box.scrollHeight <= box.clientHeight) break;
    }
  }

  function update() {
    for (const [name, selector] of Object.entries(HOLDS)) body.classList.toggle(name, Boolean(find(selector)));
    if (!find(".hint")) body.classList.remove("hint-closed");
    body.classList.toggle("hinting", Boolean(find(".hint")) && !body.matches(".hint-closed"));
    fitTv();
    if (felt === find(".felt")) return;
    sizes.disconnect();
    felt = find(".felt");
    if (felt) sizes.observe(felt);
  }

  function resize() {
    const { clientWidth, clientHeight } = document.documentElement;
    setPixels(body, { "screen-w": clientWidth / 100, "screen-h": clientHeight / 100 });
    fitTv();
    measure();
  }

  /** Closes the hint, or opens it again. Returns false when the server has yet to give one. */
  function toggleHint() {
    body.classList.toggle("hint-closed");
    update();
    return Boolean(find(".hint"));
  }

  new MutationObserver(update).observe(screen, { subtree: true, childList: true, attributeFilter: ["class"] });
  addEventListener("resize", resize);
  resize();
  return { toggleHint };
})();
