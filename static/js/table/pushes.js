"use strict";

// What follows each push, besides the markup: focus, speech, sound, the tab's title and the clock.
{
  const $ = (id) => document.getElementById(id);
  const title = document.title;
  let focused, showing, countdown;

  /** When the focused control is gone, the nearest thing to do next takes its place. */
  function keepFocus() {
    const screen = document.querySelector("#result, #standings, #lobby") ?? $("table");
    const moved = showing && screen?.id !== showing;
    showing = screen?.id;
    if (document.querySelector("dialog[open]")) return;
    const lost = focused && !focused.isConnected && document.activeElement === document.body;
    const parked = ["status", "screen"].includes(document.activeElement.id);
    if (!lost && !parked && !(moved && $("result-title"))) return;
    const next = $("result-title") ?? $(focused?.id) ?? document.querySelector(".in-hand");
    const resting = next?.id === "status" || next?.id === "screen";
    ((resting && document.querySelector(".in-hand")) || next || $("status") || $("screen")).focus({ preventScroll: true });
  }

  /** A morph sets attributes, which a control that has been touched no longer follows. */
  function syncControls() {
    for (const input of document.querySelectorAll("[hx-ws\\:send] [type=radio]")) {
      input.checked = input.defaultChecked;
    }
    for (const option of document.querySelectorAll("#screen option")) {
      if (option.selected !== option.defaultSelected) option.selected = option.defaultSelected;
    }
    const nickname = $("nickname");
    if (nickname && !nickname.offered) nickname.value = Settings.all().nickname ?? "";
    if (nickname) nickname.offered = true;
  }

  function announce(text) {
    const log = $("news");
    log.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (log.childElementCount > 10) log.firstElementChild.remove();
  }

  function showClock(clock) {
    countdown?.cancel();
    const widths = clock && { scale: [`${clock.left / clock.of} 1`, "0 1"] };
    countdown = clock && $("clock").animate(widths, Math.max(0, clock.left * 1000));
  }

  document.addEventListener("focusin", ({ target }) => (focused = target));
  document.addEventListener("push", ({ detail: push }) => {
    if (push.content) {
      syncControls();
      keepFocus();
      const yours = document.querySelector(".playing .at-0.deciding");
      document.title = yours ? `▶ ${$("socket").dataset.yourTurn} · ${title}` : title;
    }
    if (push.decision) document.body.classList.remove("covering");
    if (push.notice) Controls.toast(push.notice);
    if ("clock" in push) showClock(push.clock);
    const { quiet } = Settings.all();
    if (push.news) announce(push.news);
    if (push.shouts && !quiet) {
      announce(push.shouts);
      Sound.play("shout");
    }
    push.sounds?.forEach((name) => Sound.play(name));
  });
}
