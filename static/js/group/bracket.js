"use strict";

// A phone shows two rounds of a bracket at a time, so it opens at the one being played.
{
  let shown;
  document.addEventListener("push", () => {
    const bracket = document.getElementById("bracket");
    if (!bracket || bracket === shown) return;
    shown = bracket;
    const round = bracket.querySelector(".open") ?? bracket.lastElementChild;
    bracket.scrollLeft = round.offsetLeft - bracket.firstElementChild.offsetLeft;
  });
}
