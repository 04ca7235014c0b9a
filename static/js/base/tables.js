"use strict";

/** The sealed snapshots that this browser keeps: the solo match, and one for each friends' table. */
const Tables = (() => {
  const KEPT = 8;
  const key = (slot) => `table:${slot}`;
  const get = (slot) => Store.get(key(slot));
  const has = (slot) => Store.keys(key(slot)).includes(key(slot));
  const forget = (slot) => Store.remove(key(slot));

  /** Friends' tables, the latest first. */
  function withFriends() {
    const all = Store.keys("table:").map(Store.get);
    return all.filter((table) => table?.code).sort((a, b) => b.at - a.at);
  }

  /** Stamps are [epoch, version]. Only a newer snapshot replaces one of the same table. */
  function keep(slot, table) {
    const old = get(slot);
    const [epoch, version] = old?.id === table.id && Array.isArray(old.stamp) ? old.stamp : [-1];
    if (table.stamp[0] < epoch || (table.stamp[0] === epoch && table.stamp[1] < version)) return;
    Store.set(key(slot), { version: 1, ...table, at: Date.now() });
    if (!old) withFriends().slice(KEPT).forEach(({ id }) => forget(id));
  }

  /** Gives a table up. A match in progress there counts as abandoned. */
  function abandon(slot) {
    const result = get(slot)?.unfinished;
    if (result?.id) Profile.record(result);
    forget(slot);
  }

  return { get, has, forget, withFriends, keep, abandon };
})();
