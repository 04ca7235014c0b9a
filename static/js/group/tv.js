"use strict";

// A TV can't scroll, so its type shrinks until everything fits.
if (Group.tv) {
  const screen = document.getElementById("screen");
  const fit = () => {
    for (let size = 1; size > 0.3; size *= 0.94) {
      screen.style.fontSize = `${size}em`;
      if (screen.scrollHeight <= screen.clientHeight && screen.scrollWidth <= screen.clientWidth) break;
    }
  };
  document.addEventListener("push", ({ detail: push }) => {
    if (push.layout) screen.dataset.parts = push.layout.join(" ");
    if (push.sections || push.layout) fit();
  });
  addEventListener("resize", fit);
}
