"use strict";

/** Taps and keys: instant feedback, reasons for what is unavailable, and settings. */
const Controls = (() => {
  const $ = (id) => document.getElementById(id);
  const { body } = document;
  const COVERING_MS = 3000;
  let toastTimer, coveringSince;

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
    body.classList.toggle("no-banter", Boolean(settings.noBanter));
    body.classList.toggle("hand-only", Boolean(settings.handOnly));
  }

  /** C arms the next number. That outlasts a change of turn, or "C, 1" could play a card face up. */
  function setCovering(covering) {
    body.classList.toggle("covering", covering);
    coveringSince = Date.now();
  }

  function playByKey(number) {
    const covering = body.classList.contains("covering");
    const button = document.querySelectorAll(covering ? ".cover" : ".in-hand")[number - 1];
    setCovering(false);
    if (button) button.click();
    else if (covering) toast($("toast").dataset.noCover);
  }

  document.addEventListener(
    "click",
    (event) => {
      if (event.target.closest("#hint, .hint") && Layout.toggleHint()) return event.stopPropagation();
      const button = event.target.closest("button");
      if (!button) return;
      setCovering(false);
      if (button.getAttribute("aria-disabled") === "true") {
        event.preventDefault();
        event.stopPropagation();
        toast(button.title);
      } else if (button.closest("#screen") && !button.matches("[data-open], [data-tray], .tray *") && Connection.isOpen()) {
        button.classList.add("pressed");
        setTimeout(() => button.classList.remove("pressed"), 1500);
      }
    },
    true,
  );

  document.addEventListener("push", ({ detail: push }) => {
    if (push.decision && Date.now() - coveringSince > COVERING_MS) setCovering(false);
  });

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
    if (key === "escape") setCovering(false);
    if (Settings.all().noKeys || key?.length !== 1) return;
    if (key === "?") {
      $("keys").showModal();
    } else if (key === "c") {
      const cover = document.querySelector(".cover");
      setCovering(!body.classList.contains("covering"));
      if (cover?.title) toast(cover.title);
    } else if ("123".includes(key)) {
      playByKey(key);
    } else {
      document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.click();
    }
  });

  applySettings();
  addEventListener("restored", applySettings);
  return { toast };
})();
