"use strict";

// What follows each push, besides the markup: focus, speech, sound, the tab's title and the clock.
{
  const $ = (id) => document.getElementById(id);
  const title = document.title;
  const openDialog = () => document.querySelector("dialog[open]");
  const unheard = [];
  let focused, showing, countdown, warning;

  /** When the focused control is gone, the nearest thing to do next takes its place. */
  function keepFocus() {
    const active = document.activeElement;
    const lost = focused && (active === document.body || !active.getClientRects().length);
    if (openDialog()) return lost && openDialog().querySelector(".close, button").focus();
    const screen = document.querySelector("#result, #standings, #lobby") ?? $("table");
    const ended = showing && screen?.id !== showing && $("result-title") && active.id !== "nickname";
    showing = screen?.id;
    const resting = (element) => ["status", "screen"].includes(element?.id);
    if (!lost && !ended && !resting(active)) return;
    const same = resting(focused) ? null : $(focused?.id);
    const heirs = [$("result-title"), same, document.querySelector(".in-hand"), $("status"), $("screen")];
    heirs.find((each) => each?.getClientRects().length).focus({ preventScroll: true });
  }

  /** A morph sets attributes, which a control that has been touched no longer follows. */
  function syncControls() {
    for (const input of document.querySelectorAll("[hx-ws\\:send] [type=radio]")) {
      input.checked = input.defaultChecked;
    }
    for (const option of document.querySelectorAll("#screen option")) {
      if (option.selected !== option.defaultSelected) option.selected = option.defaultSelected;
    }
    showChoices();
    const nickname = $("nickname");
    if (nickname && !nickname.offered) nickname.value = Settings.all().nickname ?? "";
    if (nickname) nickname.offered = true;
  }

  /** A screen reader can't hear the page behind a dialog, so the news waits for it to close. */
  function announce(...texts) {
    unheard.push(...texts.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    if (openDialog()) return;
    const log = $("news");
    log.append(...unheard.splice(0));
    while (log.childElementCount > 20) log.firstElementChild.remove();
  }

  function showClock(clock) {
    countdown?.cancel();
    const frames = { transform: ["scaleX(1)", "scaleX(0)"], backgroundColor: ["#ffcb47", "#ffcb47", "#ff5545", "#ff5545"] };
    countdown = clock && $("clock").animate(frames, { duration: clock.of * 1000, delay: (clock.left - clock.of) * 1000 });
  }

  document.addEventListener("focusin", ({ target }) => (focused = target));
  document.addEventListener("close", () => {
    keepFocus();
    announce();
  }, true);
  document.addEventListener("push", ({ detail: push }) => {
    if (push.content) {
      syncControls();
      keepFocus();
      const yours = document.querySelector(".playing .at-0.deciding");
      document.title = yours ? `▶ ${$("socket").dataset.yourTurn} · ${title}` : title;
    }
    if (push.notice) Controls.toast(push.notice);
    if (!$("unsaved").hidden) warning ??= setTimeout(() => $("unsaved").classList.add("read"), 8000);
    if ("clock" in push) showClock(push.clock);
    const { quiet, noBanter } = Settings.all();
    if (push.news) announce(push.news);
    if (push.banter && !noBanter) announce(push.banter);
    if (push.shouts && !quiet) {
      announce(push.shouts);
      Sound.play("shout");
    }
    push.sounds?.forEach((name) => Sound.play(name));
  });
}
