"use strict";

// A browser with no token must ask for its backup before it says hello (see base/backup.js).
// Asking while the other scripts load keeps that round trip off a first visit.
try {
  if (!window.htmx && !localStorage["truco:token"]) {
    window.earlyBackup = fetch(`/backup/${location.port || 0}/player`).catch(() => Response.error());
  }
} catch {
  // Storage is blocked.
}
