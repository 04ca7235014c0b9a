"use strict";

/** Moves through the hands that the server drew: each card says at which steps it shows. */
const Stepper = (() => {
  const byId = (id) => document.getElementById(id);
  const stepper = byId("stepper");
  const hands = byId("hands").children;
  const moves = (hand) => hands[hand].querySelectorAll(".moves button");
  let now = { hand: 0, step: 0 };

  function setBoard(root, step) {
    for (const each of root.querySelectorAll("[data-since]")) {
      const { since, until } = each.dataset;
      each.classList.toggle("absent", step < since || step >= (until || Infinity));
    }
  }

  const targets = {
    "previous-hand": ({ hand, step }) => (hand || step) && [step ? hand : hand - 1, 0],
    previous: ({ hand, step }) => (step ? [hand, step - 1] : hand && [hand - 1, moves(hand - 1).length - 1]),
    next: (at) => (moves(at.hand)[at.step + 1] ? [at.hand, at.step + 1] : targets["next-hand"](at)),
    "next-hand": ({ hand }) => hands[hand + 1] && [hand + 1, 0],
  };

  function show(hand, step) {
    now = { hand, step };
    const hadFocus = byId("hands").contains(document.activeElement);
    [...hands].forEach((each, index) => (each.hidden = index !== hand));
    setBoard(hands[hand], step);
    const move = moves(hand)[step];
    byId("caption").replaceChildren(move.nextElementSibling.content.cloneNode(true));
    document.querySelectorAll("#report [aria-current]").forEach((each) => each.removeAttribute("aria-current"));
    const marks = document.querySelectorAll(`#chart [data-hand="${hand}"], #hand-list [data-hand="${hand}"]`);
    for (const each of [move, ...marks]) each.setAttribute("aria-current", "true");
    for (const [id, target] of Object.entries(targets)) byId(id).setAttribute("aria-disabled", !target(now));
    if (hadFocus) move.focus({ preventScroll: true });
  }

  function go(id) {
    const target = targets[id](now);
    if (target) show(...target);
  }

  byId("report").addEventListener("click", ({ target }) => {
    const pressed = target.closest(".controls button, [data-hand], [data-step]");
    if (!pressed) return;
    if (pressed.id) return go(pressed.id);
    const { hand = now.hand, step = 0 } = pressed.dataset;
    show(Number(hand), Number(step));
    if (stepper.contains(pressed)) return;
    stepper.focus({ preventScroll: true });
    stepper.scrollIntoView({ block: "nearest" });
  });

  addEventListener("keydown", (event) => {
    const way = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("select");
    if (!way || isTaken || byId("report").hidden) return;
    event.preventDefault();
    go(event.shiftKey ? `${way}-hand` : way);
  });

  return { show, setBoard };
})();
