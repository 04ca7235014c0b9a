"use strict";

// `data-open="ID"` on a button opens that dialog. `data-closes`, or a tap outside, closes one.
document.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  if (target.matches("dialog")) {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) target.close();
  }
  const button = target.closest("[data-open], [data-closes]");
  button?.closest("dialog")?.close();
  if (button?.dataset.open) document.getElementById(button.dataset.open).showModal();
});
