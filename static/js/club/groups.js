"use strict";

/** The groups that this browser keeps. Each page of a ledger has a key of its own. */
const GroupStore = (() => {
  const path = (id) => `/g/${encodeURIComponent(id)}/`;
  const prefix = (id) => `group-page:${id}:`;

  /** Those that this browser is a member of, the latest first. */
  function all() {
    const groups = Store.keys("group:").map(Store.get);
    return groups.filter((group) => group?.id).sort((a, b) => b.at - a.at);
  }

  function pages(id) {
    const entries = Store.keys(prefix(id)).map((key) => [key.slice(prefix(id).length), Store.get(key)]);
    return Ledger.read(Object.fromEntries(entries));
  }

  /** The latest first: a fact that is superseded leaves an old page only once the new one is safe. */
  const keepPages = (id, some) => Object.entries(some).reverse().every(([number, page]) => Store.set(prefix(id) + number, page));
  const keep = (id, { name, seed }) => Store.set(`group:${id}`, { version: 1, id, name, seed, at: Date.now() });

  function unlist(id) {
    Store.remove(`group:${id}`);
    for (const table of Tables.withFriends()) if (table.group === id) Store.remove(`table:${table.id}`);
  }

  function forget(id) {
    unlist(id);
    Store.keys(prefix(id)).forEach(Store.remove);
  }

  return { path, all, pages, keepPages, keep, unlist, forget };
})();

/**
 * Connects to a group, and keeps this browser's copy of it up to date. `hello` gives what else to
 * say on arriving, and `heard` gets each message once it is stored. Returns the way to send a command.
 */
function joinGroup(group, { hello, heard, joined, dropped }) {
  const RETRY = 2000;
  const language = document.documentElement.lang.toLowerCase();
  let pages, state, retry;

  async function greet() {
    clearTimeout(retry);
    const token = await Identity.token();
    if (token) send({ do: "hello", group, token, language, digests: Ledger.digests(pages), ...hello() });
    else retry = setTimeout(greet, RETRY);
  }

  function opened() {
    pages = GroupStore.pages(group);
    greet();
  }

  /** Newcomers count as members once a page that someone can see has heard of them. */
  function welcome() {
    if (state?.newcomers && !document.hidden) send({ do: "welcome", people: state.newcomers.people });
  }

  function store(message) {
    const wasMember = state?.me;
    state = { ...state, ...message };
    if (message.ledger) GroupStore.keepPages(group, message.ledger);
    if (message.more) send({ do: "more" });
    if (state.me && (message.me || message.name || message.seed)) GroupStore.keep(group, state);
    if (message.erased) Scorecard.dropNames(group, message.erased);
    if (message.newcomers) welcome();
    message.spent?.forEach((table) => Store.remove(`table:${table}`));
    if (message.gone) GroupStore.unlist(group);
    message.counted?.forEach(Scorecard.delivered);
    if (state.me && !wasMember) {
      Scorecard.unsent(group).map(Scorecard.report).forEach(send);
      joined?.();
    }
  }

  const send = openLine("/ws/group/", {
    opened,
    dropped() {
      state = null;
      clearTimeout(retry);
      dropped?.();
    },
    heard(message) {
      if (message.want) {
        Ledger.upload(pages, message.want, send);
        return greet();
      }
      if (message.refused) retry = setTimeout(opened, message.refused === "asleep" ? RETRY : 10 * RETRY);
      else if (state || "me" in message) store(message);
      heard(message);
    },
  });
  document.addEventListener("visibilitychange", welcome);
  return (command) => Boolean(state) && send(command);
}

function toast(text) {
  const banner = document.getElementById("toast");
  banner.textContent = text;
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (banner.textContent = ""), 3000 + 40 * text.length);
}
