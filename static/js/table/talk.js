"use strict";

// The trays of signals and shouts, and signalling at each deal.
{
  const $ = (id) => document.getElementById(id);
  // Pushes don't carry the trays. The open one is moved into the table, to #tray.
  const trays = { signals: $("signals"), shouts: $("shouts") };
  const opener = (name) => document.querySelector(`[data-tray=${name}]`);
  let open, signalled;

  /** With no signal named, the server sends the true ones. */
  function sendSignal(signal) {
    const { hand, trick } = opener("signals").dataset;
    Connection.send({ do: "send_signal", hand, trick: Number(trick), signal });
  }

  /** Opens the tray with this name, or with none closes it. */
  function show(name) {
    const was = open;
    const hadFocus = trays[was]?.contains(document.activeElement);
    trays[was]?.remove();
    open = name;
    if (name) {
      trays[name].hidden = false;
      $("tray").append(trays[name]);
      trays[name].querySelector(".chips").scrollLeft = 0;
    }
    refresh();
    if (name) trays[name].querySelector("button:not([aria-disabled=true])").focus({ preventScroll: true });
    else if (hadFocus) opener(was)?.focus();
    const choosing = name === "signals";
    if ($("socket").dataset.mode === "solo" && choosing !== (was === "signals")) {
      Connection.send({ do: "wait_for_signal", waiting: choosing });
    }
  }

  function refresh() {
    document.body.classList.toggle("tray-open", Boolean(open));
    for (const name in trays) opener(name)?.setAttribute("aria-expanded", name === open);
    const spent = opener("signals")?.dataset.spent.split(" ") ?? [];
    for (const chip of trays.signals.querySelectorAll("[data-signal]")) {
      chip.setAttribute("aria-disabled", spent.includes(chip.dataset.signal));
    }
  }

  document.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset ?? {};
    if ("signal" in data) sendSignal(data.signal || null);
    if (data.advice) Connection.send({ do: "advise", advice: data.advice });
    if (data.phrase) Connection.send({ do: "shout", phrase: data.phrase });
    if (data.tray || data.signal || data.phrase || "shuts" in data) show(data.tray === open ? undefined : data.tray);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (open && key === "Escape") show();
  });

  document.addEventListener("change", ({ target }) => {
    if (target.name !== "portrait") return;
    Settings.update({ portrait: target.value });
    Connection.send({ do: "pick_portrait", portrait: target.value });
  });

  document.addEventListener("push", ({ detail: push }) => {
    if (open && !opener(open)) show();
    refresh();
    const { autoSignal, portrait } = Settings.all();
    for (const input of document.querySelectorAll("[name=portrait]")) input.checked = input.value === portrait;
    // A new socket may have lost the last one's message.
    if (push.table) signalled = null;
    const { hand, spent } = opener("signals")?.dataset ?? {};
    if (autoSignal && hand && !spent && hand !== signalled) sendSignal(null);
    signalled = hand;
  });
}
