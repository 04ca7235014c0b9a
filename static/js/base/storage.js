"use strict";

/**
 * JSON values in localStorage, under "truco:". Where it is blocked or full, they last for this page.
 * Each change is a "stored" event on the window, with the key as its detail.
 */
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

  const warning = document.getElementById("unsaved");
  if (warning) warning.hidden = Boolean(disk);

  function warnOfFullDisk(isFull) {
    if (!warning || warning.hidden !== isFull) return;
    warning.hidden = !isFull;
    warning.textContent = warning.dataset.full;
    warning.classList.add("full");
  }

  /** The stored value, or null when there is none or it isn't JSON. */
  function get(key) {
    try {
      return JSON.parse(unsaved.get(key) ?? disk.getItem(PREFIX + key));
    } catch {
      return null;
    }
  }

  function write(key, text) {
    try {
      disk.setItem(PREFIX + key, text);
      unsaved.delete(key);
      return true;
    } catch {
      return false;
    }
  }

  /** Gives up reviews, the oldest first. They are put back if even that leaves too little room. */
  function writeOverReviews(key, text) {
    const dropped = [];
    for (const [, review] of Profile.oldestReviews()) {
      if (review === key || unsaved.has(review)) continue;
      dropped.push([review, disk.getItem(PREFIX + review)]);
      disk.removeItem(PREFIX + review);
      if (write(key, text)) return;
    }
    for (const [review, kept] of dropped) write(review, kept);
  }

  /** Any change may have made room for what is waiting. */
  function changed(key) {
    if (disk) {
      for (const [each, text] of unsaved) if (!write(each, text)) break;
      warnOfFullDisk(unsaved.size > 0);
    }
    dispatchEvent(new CustomEvent("stored", { detail: key }));
  }

  const isSaved = (key) => !unsaved.has(key);

  /** Returns whether the value reached the disk. If not, it waits in memory. */
  function set(key, value) {
    const text = JSON.stringify(value);
    unsaved.set(key, text);
    if (disk && !write(key, text)) writeOverReviews(key, text);
    changed(key);
    return isSaved(key);
  }

  function remove(key) {
    unsaved.delete(key);
    disk?.removeItem(PREFIX + key);
    changed(key);
  }

  function keys(prefix = "") {
    const stored = Object.keys(disk ?? {}).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
    return [...all].filter((key) => key.startsWith(prefix));
  }

  return { get, set, remove, keys, isSaved };
})();

/** Flat choices: the table's set-up, pace, sound. */
const Settings = {
  all: () => ({ ...Store.get("settings"), version: 1 }),
  update: (changes) => Store.set("settings", { ...Settings.all(), ...changes }),
};
