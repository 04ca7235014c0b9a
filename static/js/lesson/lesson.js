"use strict";

{
  const noteLearned = () => Settings.update({ learned: true });

  document.getElementById("skip").addEventListener("click", noteLearned);
  document.addEventListener("htmx:after:swap", () => {
    // A reload comes back to this step.
    history.replaceState(null, "", `?step=${document.querySelector("[name=step]").value}`);
    Sound.play(document.getElementById("lesson").dataset.sound);
    if (document.getElementById("learned")) noteLearned();
  });
}
