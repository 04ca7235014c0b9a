"use strict";

// Keeps the screen on during a match, on the score counter, and a TV's always. Browsers allow it only over HTTPS or on
// localhost, and take the lock back from a hidden page.
{
  let lock;

  async function keepAwake() {
    const wanted = !document.hidden && document.querySelector(".tv, #board, #table:not(.over)");
    if (wanted) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      const held = lock;
      lock = null;
      (await held)?.release();
    }
  }

  keepAwake();
  document.addEventListener("push", keepAwake);
  document.addEventListener("visibilitychange", keepAwake);
}
