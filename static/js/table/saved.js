"use strict";

/** This tab's table as the browser stores it: the snapshot, and the pages of its ledger. */
const SavedTable = (() => {
  let copy = { ledger: {} };
  let savedSolo;

  /** Whether the solo match that this tab saved has since been given up, in another tab. */
  const isGone = () => Boolean(savedSolo) && Tables.get("solo")?.id !== savedSolo;

  /** What is stored may be anything at all. The server says so when it is no snapshot. */
  function forHello(slot, maxSnapshot) {
    const stored = Tables.get(slot);
    copy = { ...stored, ledger: Ledger.read(stored?.ledger) };
    const { snapshot, ledger } = copy;
    const fits = typeof snapshot === "string" && snapshot.length <= maxSnapshot && /^[\w=.-]+$/.test(snapshot);
    return { snapshot: Tables.has(slot) ? (fits ? snapshot : "?") : null, ledger: Ledger.digests(ledger) };
  }

  /** Unasked, only the last page goes: for most tables that is all, which saves a round trip. */
  const sendPages = (send, numbers = Object.keys(copy.ledger).slice(-1)) => Ledger.upload(copy.ledger, numbers, send);

  function keep(slot, push) {
    if (push.table) copy = { ...(push.table.id === copy.id ? copy : { ledger: {} }), ...push.table };
    for (const key of ["stamp", "snapshot", "unfinished", "games"]) if (key in push) copy[key] = push[key];
    Object.assign(copy.ledger, push.ledger);
    if (!push.snapshot || isGone()) return;
    Tables.keep(slot, copy);
    if (slot === "solo") savedSolo = copy.id;
  }

  return { isGone, forHello, sendPages, keep, unfinished: () => copy.unfinished };
})();
