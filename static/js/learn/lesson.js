"use strict";

{
  const noteLearned = () => Settings.update({ learned: true });

  document.getElementById("skip").addEventListener("click", noteLearned);
  document.addEventListener("htmx:after:swap", () => {
    Sound.play(document.getElementById("lesson").dataset.sound);
    if (document.getElementById("learned")) noteLearned();
  });
}
