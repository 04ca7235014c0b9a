"use strict";

// A TV can't scroll, so its type is the largest at which everything fits.
if (Group.tv) {
  const screen = document.getElementById("screen");
  const fit = () => {
    let [fits, overflows] = [0.3, 1.6];
    while (overflows - fits > 0.04) {
      const size = (fits + overflows) / 2;
      screen.style.fontSize = `${size}em`;
      if (screen.scrollHeight <= screen.clientHeight && screen.scrollWidth <= screen.clientWidth) fits = size;
      else overflows = size;
    }
    screen.style.fontSize = matchMedia("(orientation: landscape)").matches ? `${fits}em` : "";
  };
  document.addEventListener("push", ({ detail: push }) => {
    if (push.layout) screen.dataset.parts = push.layout.join(" ");
    screen.classList.toggle("crowned", Boolean(document.getElementById("podium")));
    if (push.sections || push.layout) fit();
  });
  addEventListener("resize", fit);
}
