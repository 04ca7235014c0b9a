"use strict";

/**
 * A copy of the player in cookies that the server sets, which Safari spares when it erases what
 * scripts stored. Each part is a cookie that goes only to its own URL. See docs/profile.md.
 */
const Backup = (() => {
  // Browsers share cookies between a host's ports, but not localStorage.
  const ROOT = `/backup/${location.port || 0}/`;
  const RESULT_PARTS = ["results-0", "results-1", "results-2"];
  const SETTINGS_CHARACTERS = 2000;
  let restoring, saving, timer, results;

  const hash = (text) => [...text].reduce((sum, each) => (sum * 31 + each.charCodeAt()) >>> 0, 0);
  const transposed = (rows) => rows[0]?.map((_, column) => rows.map((row) => row[column])) ?? [];
  const announce = () => dispatchEvent(new Event("restored"));

  /** Resolves to what the part held before, or null. */
  async function exchange(part, options, early) {
    const response = await (early ?? fetch(ROOT + part, options));
    if (!response.ok) throw new Error(response.status);
    return response.json().catch(() => null);
  }

  /** Returns whether any result was new to this browser. */
  function addResults(columns) {
    const rows = Array.isArray(columns?.[0]) ? transposed(columns) : [];
    const lacking = rows.filter(([id]) => !Store.get(`result:${id}`));
    for (const [id, ...row] of lacking) Profile.record(Profile.unpacked(id, row));
    return lacking.length > 0;
  }

  async function fetchAll() {
    const { earlyBackup } = window;
    window.earlyBackup = null;
    const player = await exchange("player", {}, earlyBackup);
    if (!player?.token) return;
    const [habits, ...parts] = await Promise.all(["habits", ...RESULT_PARTS].map((part) => exchange(part)));
    parts.forEach(addResults);
    Profile.merge({ habits, settings: player.settings });
    // Last, so that a restore that was cut short starts again.
    if (!Identity.stored()) Store.set("token", player.token);
    announce();
  }

  /** Resolves to whether all that the cookies hold is back. With a token in place, it is. */
  function restore() {
    if (Identity.stored()) return Promise.resolve(true);
    restoring ??= fetchAll().then(
      () => true,
      () => {
        restoring = null;
        return false;
      },
    );
    return restoring;
  }

  /** A result's id decides its part, so that a part that fails to save loses no other's. */
  function resultParts() {
    const rows = RESULT_PARTS.map(() => []);
    for (const result of Profile.tidy()) {
      rows[hash(result.id) % rows.length].push([result.id, ...Profile.packed(result)]);
    }
    // Columns compress better than rows.
    return Object.fromEntries(RESULT_PARTS.map((part, index) => [part, transposed(rows[index])]));
  }

  /** An imported file's settings may be of any size, and must not crowd out the token. */
  function settingsThatFit() {
    const size = (value) => JSON.stringify(value).length;
    const entries = Object.entries(Settings.all()).sort((a, b) => size(a) - size(b));
    while (size(entries) > SETTINGS_CHARACTERS) entries.pop();
    return Object.fromEntries(entries);
  }

  /** What this tab has sent. Each new tab sends every part, which renews the cookies' year. */
  function sent(part, digest) {
    try {
      if (digest) sessionStorage[ROOT + part] = digest;
      return sessionStorage[ROOT + part];
    } catch {
      return null;
    }
  }

  async function save() {
    timer = clearTimeout(timer);
    if (!(await restore()) || !Store.keys().length) return;
    const token = await Identity.token();
    // Firefox puts this question to the player, so it is asked only once in a tab.
    if (!sent("player")) navigator.storage?.persist?.();
    results ??= resultParts();
    const parts = { player: { token, settings: settingsThatFit() }, habits: Profile.habits(), ...results };
    const requests = Object.entries(parts).map(async ([part, value]) => {
      const body = JSON.stringify(value);
      const digest = `#${hash(token + body)}`;
      if (sent(part) === digest) return;
      const before = await exchange(part, { method: "PUT", body, keepalive: true });
      sent(part, digest);
      // Results that found localStorage full live in the cookies alone.
      if (RESULT_PARTS.includes(part) && Identity.stored() === token && addResults(before)) announce();
    });
    // What fails is sent again after the next change, or by the next page.
    saving = Promise.allSettled([saving, ...requests]).then(() => {});
  }

  /**
   * Erases everything. Scripts can't remove the cookies, so this leaves a mark that has the server
   * remove them at the next request. Resolves to whether that has happened.
   */
  async function erase() {
    const mark = () => (document.cookie = `truco_erased=1; path=${ROOT}; max-age=34560000; samesite=strict`);
    Store.keys().forEach(Store.remove);
    mark();
    // A save that was under way may have used the mark up.
    await saving;
    mark();
    restoring = null;
    return restore();
  }

  addEventListener("stored", ({ detail: key }) => {
    if (key.startsWith("result:")) results = null;
    if (/^(token|settings|habits|result:)/.test(key)) timer ??= setTimeout(save, 300);
  });
  addEventListener("storage", ({ key }) => {
    if (!key || key.startsWith("truco:result:")) results = null;
    if (!key || key === "truco:token") restoring = null;
  });
  addEventListener("DOMContentLoaded", () => {
    restore();
    timer ??= setTimeout(save, 1000);
  });
  addEventListener("pagehide", () => timer && save());
  document.addEventListener("visibilitychange", () => document.hidden && timer && save());

  return { restore, erase };
})();
