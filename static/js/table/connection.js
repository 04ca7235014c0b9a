"use strict";

/** The socket: hello, heartbeat, and what the browser stores. Each push is then a "push" event. */
const Connection = (() => {
  const BEAT = 2000;
  const QUIET = 4000;
  const DEAD = 8000;
  const NEVER = 2 ** 30;
  const TOO_MANY_SOCKETS = 4429;
  const root = document.getElementById("socket");
  const { language, maxSnapshot } = root.dataset;
  const solo = root.dataset.mode === "solo";
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  let { mode, code } = root.dataset;
  let id = solo ? null : location.hash.slice(1, 99) || null;
  let connection, decision, waiting, leaving;
  let heard = Date.now();
  let stopAwaiting = null;

  // hx-ws never retries by its own clock: `redial` tells it when.
  htmx.config.ws = {
    pauseOnBackground: false,
    maxOutgoingMessagesQueueSize: 0,
    reconnectDelay: NEVER,
    reconnectMaxDelay: NEVER,
    reconnectCodes: { includes: () => true },
  };

  const slot = () => (solo ? "solo" : (id ?? Tables.withFriends().find((t) => t.code === code)?.id));
  const isOpen = () => connection?.socket?.readyState === WebSocket.OPEN;
  const send = (message) => isOpen() && connection.socket.send(JSON.stringify(message));
  const showTrouble = (trouble) => {
    for (const each of ["offline", "crowded"]) document.getElementById(each).hidden = each !== trouble;
  };

  /** `wanted` numbers the pages of the ledger that the server has asked for. */
  async function hello(wanted) {
    waiting = false;
    if (SavedTable.isGone()) return location.replace("/");
    const socket = connection?.socket;
    const token = await Identity.token();
    if (socket !== connection?.socket) return;
    waiting = !token;
    if (waiting) return;
    const choices = Object.entries({ ...Settings.all().choices, ...asked }).slice(0, 32);
    const saved = SavedTable.forHello(mode === "tv" ? null : slot(), maxSnapshot);
    SavedTable.sendPages(send, wanted);
    send({
      do: "hello",
      mode,
      language,
      code,
      table: solo ? null : id,
      token,
      ...saved,
      choices: Object.fromEntries(choices.map((pair) => pair.map((x) => String(x).slice(0, 20)))),
      portrait: String(Settings.all().portrait ?? "").slice(0, 20),
      habits: TableHabits.forHello(),
    });
  }

  /** Connects again as soon as the server answers. A close event is what sets hx-ws going. */
  function redial(delay) {
    stopAwaiting?.();
    stopAwaiting = awaitServer(() => {
      clearTimeout(connection.timer);
      connection.config.reconnectMaxDelay = 0;
      connection.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
      connection.config.reconnectMaxDelay = NEVER;
      connection.socket = stopAwaiting = null;
    }, delay);
  }

  /** Doesn't wait for the old socket to close, which takes minutes if it has died. */
  function reconnect() {
    if (!connection?.socket) return;
    heard = Date.now();
    connection.socket.close();
    showTrouble("offline");
    redial(0);
  }

  /** A phone that has slept can't trust its socket, even one that still looks open. */
  function wake() {
    const isFresh = connection?.socket?.readyState <= WebSocket.OPEN && Date.now() - heard < QUIET + BEAT;
    if (!document.hidden && !isFresh) reconnect();
  }

  function arrive(table) {
    ({ id, code } = table);
    if (mode === "host") {
      mode = "guest";
      const { nickname } = Settings.all();
      if (nickname) send({ do: "sit", nickname });
    }
    const path = solo ? location.pathname : `/${mode === "tv" ? "tv" : "t"}/${code}/#${id}`;
    history.replaceState(null, "", path);
    for (const input of document.querySelectorAll("[name=next]")) input.value = path;
    if (table.placed || !leaving) return;
    leaving = false;
    if (SavedTable.unfinished()) Profile.record(SavedTable.unfinished());
    location.assign(table.group ? `/g/${table.group}/` : "/");
  }

  /** Runs before the push is drawn, so that nothing is seen that isn't saved. */
  function store(push) {
    if (push.table) arrive(push.table);
    push.results?.forEach(Profile.record);
    if (push.habits) TableHabits.keep(push.habits);
    SavedTable.keep(slot(), push);
    if (push.review) Profile.keepReview(push.review.id, push.review);
  }

  const on = (name, listener) => root.addEventListener(`htmx:ws:${name}`, (e) => listener(e.detail));
  on("before:connection", (detail) => {
    connection = detail.connection;
    heard = Date.now();
  });
  on("after:connection", () => hello());
  on("close", ({ code }) => {
    if (stopAwaiting) return;
    showTrouble(code === TOO_MANY_SOCKETS ? "crowded" : "offline");
    redial(Math.min(250 * 2 ** connection.attempt, BEAT));
  });
  on("before:message:incoming", ({ message }) => {
    heard = Date.now();
    showTrouble(null);
    message.push = JSON.parse(message.data);
    if (message.push.refused) waiting = message.push.refused === "waiting";
    store(message.push);
    if (message.push.want) hello(message.push.want);
    if (message.push.roll_call) send({ do: "here" });
  });
  on("after:message:incoming", ({ message: { push } }) => {
    // A new socket starts by telling where things stand, which is no news if nothing has moved.
    if (push.table && push.decision === decision) push.news = push.banter = push.sounds = null;
    decision = push.decision ?? decision;
    if (!push.pong) root.dispatchEvent(new CustomEvent("push", { detail: push, bubbles: true }));
  });
  on("before:message:outgoing", ({ message }) => {
    const { values } = message;
    const command = values.do === "configure" ? { do: values.do, choices: values } : values;
    leaving = values.do === "leave";
    message.data = JSON.stringify({ do: "act", decision, ...command });
  });

  let pinged = 0;
  setInterval(() => {
    const silence = Date.now() - heard;
    const unanswered = pinged > heard && Date.now() - pinged > DEAD - QUIET;
    if (unanswered || (!isOpen() && !stopAwaiting && silence > DEAD)) reconnect();
    else if (waiting) hello();
    if (isOpen() && silence > QUIET && pinged <= heard) {
      pinged = Date.now();
      send({ do: "ping" });
    }
  }, BEAT / 2);

  addEventListener("offline", () => showTrouble("offline"));
  addEventListener("online", reconnect);
  addEventListener("pageshow", wake);
  document.addEventListener("visibilitychange", wake);
  root.addEventListener("click", ({ target }) => target.id === "retry" && hello());

  addEventListener("storage", () => SavedTable.isGone() && location.replace("/"));

  // htmx would get to this only after the next frame, which a slow phone takes long to draw.
  htmx.process(root);

  return { isOpen, reconnect, send: (message) => send({ decision, ...message }) };
})();
