"use strict";

/**
 * Calls back once the server answers a plain request, trying first after `delay`. A socket waits
 * for this, since Firefox sits out up to a minute after failed handshakes. Returns a way to cancel.
 */
function awaitServer(callback, delay) {
  let wanted = true;

  async function ask() {
    const attempt = new AbortController();
    setTimeout(() => attempt.abort(), 4000);
    const response = wanted && (await fetch("/healthz", { cache: "no-store", signal: attempt.signal }).catch(() => null));
    if (!wanted) return;
    if (response?.status < 500) callback();
    else setTimeout(ask, 400 + 400 * Math.random());
  }

  setTimeout(ask, delay);
  return () => (wanted = false);
}
