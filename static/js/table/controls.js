"use strict";

/** Taps and keys: instant feedback, reasons for what is unavailable, dialogs and settings. */
const Controls = (() => {
  const $ = (id) => document.getElementById(id);
  const { body } = document;
  let toastTimer, lastTap;

  function toast(text) {
    $("toast").textContent = text;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => ($("toast").textContent = ""), 2000 + 55 * text.length);
  }

  function applySettings() {
    const settings = Settings.all();
    for (const box of document.querySelectorAll("[data-setting]")) {
      box.checked = Boolean(settings[box.dataset.setting]);
    }
    body.classList.toggle("quiet", Boolean(settings.quiet));
    body.classList.toggle("hand-only", Boolean(settings.handOnly));
  }

  /** The second half of a double tap, on a control that the first has brought under the finger. */
  function bounced({ detail, timeStamp, x, y }, { id }) {
    const last = lastTap;
    lastTap = detail ? { timeStamp, x, y, id } : null;
    if (!last || !detail || id === last.id) return false;
    return timeStamp - last.timeStamp < 400 && Math.hypot(x - last.x, y - last.y) < 16;
  }

  document.addEventListener(
    "click",
    (event) => {
      if (event.target.matches("dialog")) {
        const { left, right, top, bottom } = event.target.getBoundingClientRect();
        const { clientX: x, clientY: y } = event;
        if (x < left || x > right || y < top || y > bottom) event.target.close();
      }
      if (event.target.id === "invite" && navigator.share) {
        event.preventDefault();
        navigator.share({ url: event.target.href }).catch(() => {});
      }
      const button = event.target.closest("button");
      if (!button) return;
      body.classList.remove("covering");
      const bounce = bounced(event, button) && button.name === "action";
      if (bounce || button.ariaDisabled === "true") {
        event.preventDefault();
        event.stopPropagation();
        if (!bounce) toast(button.title);
        return;
      }
      if ("closes" in button.dataset || button.dataset.open) button.closest("dialog")?.close();
      if (button.dataset.open) $(button.dataset.open).showModal();
      else if (button.closest("#screen") && Connection.isOpen()) {
        button.classList.add("pressed");
        setTimeout(() => button.classList.remove("pressed"), 1500);
      }
    },
    true,
  );

  document.addEventListener("change", ({ target }) => {
    if (target.dataset.setting) {
      Settings.update({ [target.dataset.setting]: target.checked });
      applySettings();
    } else if (target.id === "nickname") {
      Settings.update({ nickname: target.value });
    } else if (target.name === "pace") {
      Settings.update({ choices: { ...Settings.all().choices, pace: target.value } });
    }
  });

  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const elsewhere = event.target.closest("input[type=text], select") || document.querySelector("dialog[open]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (key === "escape") body.classList.remove("covering");
    if (Settings.all().noKeys || key?.length !== 1) return;
    if (key === "?") {
      $("keys").showModal();
    } else if (key === "c") {
      const cover = document.querySelector(".cover");
      if (cover?.ariaDisabled === "true") toast(cover.title);
      else if (cover) body.classList.toggle("covering");
    } else if ("123".includes(key)) {
      const kind = body.classList.contains("covering") ? ".cover" : ".in-hand";
      document.querySelectorAll(kind)[key - 1]?.click();
    } else {
      document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.click();
    }
  });

  applySettings();
  return { toast };
})();
