"use strict";

/** Offers an export now and then, once there are more results than the cookies hold. */
const Reminder = (() => {
  const EVERY = 50;
  const offer = document.getElementById("export-offer");
  const count = () => Store.keys("result:").length;

  function putOff() {
    if (count() > Profile.LATEST) Store.set("reminded", count());
    offer.hidden = true;
  }

  addEventListener("DOMContentLoaded", () => {
    if (!offer) return;
    offer.hidden = count() <= Math.max(Profile.LATEST, (Number(Store.get("reminded")) || 0) + EVERY - 1);
    offer.querySelector("button").addEventListener("click", putOff);
  });

  return { putOff };
})();
