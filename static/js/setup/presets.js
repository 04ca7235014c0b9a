"use strict";

/** Ticks a form's radio buttons. Values that it doesn't offer are passed over. */
function tickChoices(form, choices) {
  for (const input of form.querySelectorAll("[type=radio]")) {
    if (choices[input.name] === input.value) input.checked = true;
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.preset) return;
  tickChoices(target.form, JSON.parse(target.dataset.preset));
  target.form.dispatchEvent(new Event("change", { bubbles: true }));
});
