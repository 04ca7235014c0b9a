"use strict";

/** The tables that this browser keeps, sealed: the solo match, and the latest few with friends. */
const Tables = (() => {
  const KEPT = 8;
  const key = (slot) => `table:${slot}`;
  // Another tab may store a match once more just as it is given up.
  const isAbandoned = (slot) => Store.get(key(slot))?.id === (Store.get("abandoned") ?? false);
  const get = (slot) => (isAbandoned(slot) ? null : Store.get(key(slot)));
  const has = (slot) => Store.keys(key(slot)).includes(key(slot)) && !isAbandoned(slot);
  const forget = (slot) => Store.remove(key(slot));

  /** Friends' tables, the latest first. */
  function withFriends() {
    const all = Store.keys("table:").map(Store.get);
    return all.filter((table) => table?.code).sort((a, b) => b.at - a.at);
  }

  /** Stamps are [epoch, version]. An older snapshot never replaces one of the same table. */
  function keep(slot, table) {
    const old = get(slot);
    const [epoch, version] = old?.id === table.id && Array.isArray(old.stamp) ? old.stamp : [-1];
    if (table.stamp[0] < epoch || (table.stamp[0] === epoch && table.stamp[1] < version)) return;
    // A table that is new here is the latest, even if the clock has been set back.
    const others = old ? [old] : withFriends();
    const at = Math.max(Date.now(), ...others.map((each) => (Number(each.at) || 0) + 1));
    Store.set(key(slot), { ...table, version: 1, at });
    if (!old) withFriends().slice(KEPT).forEach(({ id }) => forget(id));
  }

  /** Gives a table up. A match in progress there counts as abandoned. */
  function abandon(slot) {
    const table = get(slot);
    if (table?.unfinished?.id) Profile.record(table.unfinished);
    if (table?.id) Store.set("abandoned", table.id);
    forget(slot);
  }

  return { get, has, withFriends, keep, abandon };
})();
