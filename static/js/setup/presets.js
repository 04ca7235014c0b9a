"use strict";

/** Ticks a form's radio buttons. Values that it doesn't offer are passed over. */
function tickChoices(form, choices) {
  for (const input of form.querySelectorAll("[type=radio]")) {
    if (choices[input.name] === input.value) input.checked = true;
  }
  showChoices();
}

/** Hides what doesn't apply, and lists the unusual house rules on their closed heading. */
function showChoices() {
  const setup = document.querySelector(".setup");
  if (!setup) return;
  setup.classList.toggle("one-on-one", setup.querySelector("[name=seats]:checked")?.value === "2");
  const unusual = [...setup.querySelectorAll("details :checked")].flatMap((input) => {
    const field = input.closest(".choice");
    if (input.value === field.dataset.usual || getComputedStyle(field).display === "none") return [];
    const textContent = `${field.firstElementChild.textContent}: ${input.nextElementSibling.textContent}`;
    return Object.assign(document.createElement("span"), { textContent });
  });
  setup.querySelector("summary small").replaceChildren(...unusual);
}

document.addEventListener("change", showChoices);

document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.preset) return;
  tickChoices(target.form, JSON.parse(target.dataset.preset));
  target.form.dispatchEvent(new Event("change", { bubbles: true }));
});
