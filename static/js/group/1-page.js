"use strict";

/** A group's page. The server sends its sections, and each message is then a "push" event. */
const Group = (() => {
  const $ = (id) => document.getElementById(id);
  const screen = $("screen");
  const { code } = screen.dataset;
  const tv = document.body.classList.contains("tv");
  const at = () => location.hash.slice(1, 200);
  const TABS = { night: "ranking", pairs: "ranking", history: "ranking", match: "ranking", member: "ranking", pair: "ranking", pool: "cup", fixture: "cup", cards: "" };
  const state = { me: 0 };
  let drawn = Promise.resolve();

  function arrange(layout, isNewView) {
    const parts = layout.map((name) => $(`part-${name}`) ?? Object.assign(document.createElement("div"), { id: `part-${name}` }));
    for (const part of [...screen.children]) if (!parts.includes(part)) part.remove();
    parts.forEach((part, index) => screen.children[index] !== part && screen.insertBefore(part, screen.children[index] ?? null));
    if (isNewView) scrollTo(0, 0);
  }

  function dress() {
    const view = at().split("/")[0];
    for (const tab of $("tabs").children) {
      if (tab.hash.slice(1) === (TABS[view] ?? view)) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    screen.dataset.view = view;
    screen.classList.toggle("in-columns", !$("part-absent") && !$("knocking") && ["", "group", "night", "history"].includes(view));
    $("tabs").hidden = !state.me || tv;
    $("title").textContent = state.name ?? "Truco!";
    document.title = state.name ? `${state.name} · Truco` : "Truco";
    for (const each of screen.querySelectorAll("[data-who]")) {
      each.classList.toggle("mine", !tv && state.me > 0 && each.dataset.who.split(" ").includes(String(state.me)));
    }
    for (const link of screen.querySelectorAll("[data-counter]")) link.hidden = link.dataset.counter !== Scorecard.load().id;
    const style = { weekday: "short", day: "numeric", month: "short", year: "numeric" };
    const dates = new Intl.DateTimeFormat(document.documentElement.lang, style);
    for (const time of screen.querySelectorAll("time[data-at]")) time.textContent = dates.format(time.dataset.at * 1000);
    for (const input of document.querySelectorAll("[name=next]")) input.value = location.pathname + location.hash;
  }

  async function draw(push) {
    const isNewView = "at" in push && push.at !== state.at;
    Object.assign(state, push);
    if (push.layout) arrange(push.layout, isNewView);
    const swaps = Object.entries(push.sections ?? {}).map(([name, text]) => {
      const target = $(`part-${name}`);
      return htmx.swap({ text, target, sourceElement: target, swap: isNewView ? "innerHTML" : "innerMorph" });
    });
    await Promise.all(swaps);
    if (push.sections || push.layout || push.name) dress();
    if (isNewView) screen.focus({ preventScroll: true });
    if (push.notice || push.newcomers) toast(push.notice ?? push.newcomers.news);
    document.dispatchEvent(new CustomEvent("push", { detail: push }));
  }

  /** This browser's copies of the group's tables may have results that the group has missed. */
  function handInTables() {
    const MESSAGE = 250000;
    for (const { group, snapshot, ledger } of Tables.withFriends()) {
      const pages = Object.values(Ledger.read(ledger)).slice(-4).map(([, sealed]) => sealed);
      if (group === code && snapshot?.length + pages.join().length < MESSAGE) deliver({ do: "hand_in", snapshot, pages });
    }
  }

  const deliver = joinGroup(code, {
    hello: () => ({ at: at(), tv }),
    joined: handInTables,
    dropped: () => ($("offline").hidden = false),
    heard(push) {
      $("offline").hidden = true;
      // The view may have changed while the hello was on its way.
      if ("me" in push && "at" in push && push.at !== at()) deliver({ do: "look", at: at() });
      drawn = drawn.then(() => draw(push)).catch(console.error);
    },
  });

  function send(command) {
    if (!deliver(command)) toast($("offline").textContent);
  }

  addEventListener("hashchange", () => deliver({ do: "look", at: at() }));
  return { code, tv, state, send };
})();
