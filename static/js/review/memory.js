"use strict";

/** What this tab remembers through a reload or a change of language. */
const ReviewSession = (() => {
  const DAY = 24 * 60 * 60 * 1000;

  function get(key) {
    try {
      return JSON.parse(sessionStorage.getItem(`truco:review-${key}`));
    } catch {
      return null;
    }
  }

  function set(key, value) {
    try {
      sessionStorage.removeItem(`truco:review-${key}`);
      sessionStorage.setItem(`truco:review-${key}`, JSON.stringify(value));
    } catch {
      // Storage is blocked or full, so a reload will ask for the file again.
    }
  }

  /** The address of the table that this tab came from, or else of the latest one played today. */
  function table() {
    const tables = Tables.withFriends().map(({ id, code, at }) => ({ path: `/t/${encodeURIComponent(code)}/`, hash: `#${id}`, at }));
    if (Tables.get("solo")) tables.push({ path: "/play/", hash: "", at: Tables.get("solo").at });
    tables.sort((a, b) => b.at - a.at);
    const withPath = (path) => tables.find((each) => each.path === path);
    const left = withPath(document.referrer.replace(location.origin, "").split("?")[0]);
    if (left) set("table", left.path);
    const found = left ?? withPath(get("table")) ?? tables.find(({ at }) => Date.now() - at < DAY);
    return found && found.path + found.hash;
  }

  return { get, set, table };
})();
