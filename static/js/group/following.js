"use strict";

// Takes a phone to its table, once: someone who comes back from there is left in peace.
{
  const READING_TIME = 4000;
  let timer;

  const followed = () => Store.get("followed") === Group.state.follow;

  function countDown() {
    clearTimeout(timer);
    const table = Group.state.follow;
    const going = Boolean(table) && !followed();
    document.body.classList.toggle("following", going);
    if (going) timer = setTimeout(() => document.hidden || Group.send({ do: "go", table }), READING_TIME);
  }

  function stay() {
    Store.set("followed", Group.state.follow);
    countDown();
  }

  document.addEventListener("visibilitychange", countDown);
  document.addEventListener("click", ({ target }) => target.closest("[data-stays]") && stay());
  document.addEventListener("push", ({ detail: push }) => {
    if ("follow" in push) {
      countDown();
      if (push.follow && !followed() && navigator.userActivation?.hasBeenActive && !Settings.all().muted) navigator.vibrate?.(200);
    }
    if (!push.go) return;
    stay();
    if (push.portrait) Settings.update({ portrait: push.portrait });
    location.assign(push.go);
  });
}
