"use strict";

/**
 * A socket that stays up: it notices when it has died in silence, and connects again.
 * `opened` runs on each connection, and `heard` gets each message. Returns the way to send one.
 */
function openLine(path, { opened, heard, dropped }) {
  const QUIET = 4000;
  const DEAD = 4000;
  let socket = null;
  let lastHeard = 0;
  let pinged = 0;

  function send(message) {
    const isOpen = socket?.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  }

  function connect() {
    lastHeard = Date.now();
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = opened;
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      lastHeard = Date.now();
      const message = JSON.parse(data);
      if (!message.pong) heard(message);
    };
  }

  function drop() {
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    dropped?.();
    awaitServer(connect, 250);
  }

  setInterval(() => {
    if (!socket || Date.now() - lastHeard < QUIET) return;
    if (pinged <= lastHeard) {
      pinged = Date.now();
      send({ do: "ping" });
    } else if (Date.now() - pinged > DEAD) drop();
  }, 1000);
  addEventListener("online", drop);
  document.addEventListener("visibilitychange", () => document.hidden || Date.now() - lastHeard < QUIET + DEAD || drop());
  // A page kept for the Back button must not count as someone who is there.
  addEventListener("pagehide", drop);
  connect();
  return send;
}
