"use strict";

/** The token by which tables and groups know this browser. A server keeps only hashes of it. */
const Identity = (() => {
  const stored = () => /^\w{32}$/.exec(Store.get("token"))?.[0];

  /**
   * Resolves to the token. A new one is made only once the backup is known to hold none,
   * so it resolves to null while the server can't be asked.
   */
  async function token() {
    if (!(await Backup.restore())) return null;
    if (!stored()) {
      const bytes = crypto.getRandomValues(new Uint8Array(16));
      Store.set("token", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
    }
    return stored();
  }

  return { stored, token };
})();
