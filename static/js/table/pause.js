"use strict";

// A solo match waits while a dialog covers it. A new socket starts unpaused, and is told again.
if (document.querySelector("[data-mode=solo]")) {
  let told = false;
  const tell = () => {
    const paused = Boolean(document.querySelector("dialog[open]"));
    if (paused !== told && document.getElementById("table")) Connection.send({ do: "pause", paused: (told = paused) });
  };
  new MutationObserver(tell).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("push", ({ detail: push }) => {
    if (push.table) told = false;
    tell();
  });
}
