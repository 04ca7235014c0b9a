"use strict";

document.getElementById("puzzles").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-try], .question > .reveal");
  if (!button) return;
  const question = button.closest(".question");
  const answer = question.querySelector(".answer");
  const isTry = "try" in button.dataset;
  if (isTry) {
    question.querySelector(".feedback").replaceChildren(button.nextElementSibling.content.cloneNode(true));
    button.classList.add("tried");
    if (!("sound" in button.dataset)) return;
  }
  answer.hidden = false;
  if (!isTry) answer.focus();
  question.querySelector(".reveal").hidden = true;
});
