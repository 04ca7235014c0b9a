"use strict";

/** The two sides of a match of real cards. A tap on a face seats it on the bench that is lit. */
const Benches = (() => {
  const MOST = 3;
  let form, sides, lit;

  const face = (person) => document.getElementById(`seat-${person}`);
  const isShort = (side) => sides[side].length < form.dataset.perSide;

  function draw() {
    sides = sides.map((side) => side.filter(face));
    for (const button of form.querySelectorAll("[data-seat]")) {
      const side = sides.findIndex((each) => each.includes(Number(button.dataset.seat)));
      button.className = ["us", "them"][side] ?? "";
      button.setAttribute("aria-pressed", side >= 0);
    }
    form.querySelectorAll("[data-bench]").forEach((bench, side) => {
      const faces = sides[side].map((person) => face(person).firstElementChild.cloneNode(true));
      while (faces.length < form.dataset.perSide) faces.push(Object.assign(document.createElement("span"), { className: "mug free" }));
      bench.lastElementChild.replaceChildren(...faces);
      bench.setAttribute("aria-pressed", side === lit);
    });
  }

  function seat(person) {
    const side = sides.findIndex((each) => each.includes(person));
    if (side >= 0) {
      sides[side] = sides[side].filter((each) => each !== person);
      lit = side;
    } else if (sides[lit].length < MOST) {
      sides[lit].push(person);
      if (!isShort(lit) && sides[1 - lit].length < sides[lit].length) lit = 1 - lit;
    }
  }

  document.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-seat], [data-bench]")?.dataset;
    if (!chosen) return;
    if (chosen.seat) seat(Number(chosen.seat));
    else lit = Number(chosen.bench);
    draw();
  });
  document.addEventListener("push", ({ detail: push }) => {
    if (!push.sections?.["real-cards"]) return;
    const drawn = document.getElementById("benches");
    if (drawn !== form) {
      form = drawn;
      sides = JSON.parse(form.dataset.sides);
      lit = isShort(0) ? 0 : 1;
    }
    draw();
  });

  /** Where one side has more people, visitors make up the other. */
  function filled() {
    const size = Math.max(...sides.map((side) => side.length));
    return sides.map((side) => [...side, 0, 0, 0].slice(0, size));
  }

  return { filled };
})();
