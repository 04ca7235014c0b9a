"use strict";

/** The table learns from the habits in the hello, and pushes them back after each hand. */
const TableHabits = (() => {
  const MAX_CHARACTERS = 20000;
  const stored = () => JSON.stringify(Profile.habits());
  // The habits that the table is building on.
  let known;

  function forHello() {
    known = stored();
    return known.length < MAX_CHARACTERS ? JSON.parse(known) : null;
  }

  /** If another tab has changed the habits, those stay, and a new hello gives them to the table. */
  function keep(habits) {
    const pushed = JSON.stringify(habits);
    if (![known, pushed].includes(stored())) return Connection.reconnect();
    known = pushed;
    Profile.setHabits(habits);
  }

  // A reset, an import or Erase takes effect at once. Another table's hand can wait for `keep`.
  addEventListener("storage", ({ key, oldValue }) => {
    if (!known) return;
    const gained = Profile.habits()?.hands - (JSON.parse(known)?.hands ?? 0);
    const replaced = key === "truco:habits" && known !== stored() && !(gained <= 1);
    if (replaced || (key === "truco:token" && oldValue)) Connection.reconnect();
  });

  return { forHello, keep };
})();
