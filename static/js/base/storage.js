"use strict";

/** JSON values in localStorage, under "truco:". Where it is blocked, they last for this page. */
const Store = (() => {
  const PREFIX = "truco:";
  const unsaved = new Map();
  let disk = null;
  try {
    disk = window.localStorage;
    disk.getItem(PREFIX);
  } catch {
    disk = null;
  }

  const warn = () => document.getElementById("unsaved")?.removeAttribute("hidden");
  if (!disk) warn();

  /** The stored value, or null when there is none or it isn't JSON. */
  function get(key) {
    try {
      return JSON.parse(unsaved.get(key) ?? disk.getItem(PREFIX + key));
    } catch {
      return null;
    }
  }

  /** Returns whether the value reached the disk. A full disk gives up old reviews first. */
  function set(key, value) {
    const text = JSON.stringify(value);
    unsaved.set(key, text);
    do {
      try {
        disk.setItem(PREFIX + key, text);
        unsaved.delete(key);
        return true;
      } catch {
        // Blocked or full.
      }
    } while (disk && Profile.dropOldestReview());
    warn();
    return false;
  }

  function remove(key) {
    unsaved.delete(key);
    disk?.removeItem(PREFIX + key);
  }

  function keys(prefix = "") {
    const stored = Object.keys(disk ?? {}).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
    return [...all].filter((key) => key.startsWith(prefix));
  }

  return { get, set, remove, keys };
})();

/** Flat choices: the table's set-up, pace, sound. */
const Settings = {
  all: () => ({ ...Store.get("settings"), version: 1 }),
  update: (changes) => Store.set("settings", { ...Settings.all(), ...changes }),
};
