"use strict";

// Opens the table's socket while the rest of the page still loads, and hands it to hx-ws.
if (!window.htmx) {
  const Native = WebSocket;
  const early = new Native(`${location.origin.replace("http", "ws")}/ws/`);
  window.WebSocket = new Proxy(Native, {
    construct(_, parameters) {
      window.WebSocket = Native;
      if (early.readyState > Native.OPEN) return new Native(...parameters);
      if (early.readyState === Native.OPEN) queueMicrotask(() => early.dispatchEvent(new Event("open")));
      return early;
    },
  });
}
