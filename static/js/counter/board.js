"use strict";

/** Draws a scorecard's summary, on the counter and on its TV alike. */
const Board = (() => {
  const $ = (id) => document.getElementById(id);
  const { GOAL, standing } = Scorecard;
  const words = $("announcement").dataset;

  function announcement(card, names) {
    const { score, gameOver, over } = standing(card);
    const close = score.map((points) => points + card.hand >= GOAL);
    if (gameOver) return ["won", over ? words.wins : words.takesGame, names[score.indexOf(GOAL)]];
    if (close[0] && close[1]) return ["iron", words.iron, words.ironRule];
    if (!close.includes(true)) return ["", "", ""];
    return ["eleven", card.hand === 1 ? words.eleven : words.ten, names[close.indexOf(true)]];
  }

  function draw(card) {
    const { score, won, gameOver } = standing(card);
    const names = [0, 1].map((side) => card.names[side] || $(`name-${side}`).dataset.usual);
    for (const side of [0, 1]) {
      const number = $(`score-${side}`);
      if (number.textContent !== String(score[side])) {
        number.textContent = score[side];
        number.classList.toggle("again");
      }
      $(`name-${side}`).textContent = names[side];
      $(`games-${side}`).textContent = card.best_of === 3 ? "★★☆☆".slice(2 - won[side], 4 - won[side]) : "";
      $(`games-${side}`).setAttribute("aria-label", `${words.gamesWon}: ${won[side]}`);
      $(`games-${side}`).hidden = card.best_of !== 3;
      [...$(`beans-${side}`).children].forEach((bean, index) => bean.classList.toggle("won", index < score[side]));
      $(`side-${side}`).classList.toggle("winner", gameOver && score[side] === GOAL);
    }
    const [kind, ...lines] = announcement(card, names);
    $("board").dataset.moment = kind;
    lines.forEach((line, index) => {
      const element = $("announcement").children[index];
      if (element.textContent !== line) element.textContent = line;
    });
  }

  return { draw };
})();
