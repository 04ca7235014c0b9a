"use strict";

// Loaded by the page of a group's table. It keeps this browser's copy of the group up to date,
// brings the group back after a restart, and leads back to it once the table has served.
{
  const LINGER = 7000;
  const { group, table } = document.currentScript.dataset;
  const banner = document.getElementById("moving-on");
  const tv = document.body.classList.contains("tv");
  let home = GroupStore.path(group) + (document.referrer.endsWith("/tv/") ? "tv/" : "");
  let timer;

  joinGroup(group, {
    hello: () => ({ table, tv }),
    heard({ over, fixture }) {
      if (fixture && !/(tv\/|#cup)$/.test(home)) home += "#cup";
      if (over === undefined) return;
      clearTimeout(timer);
      banner.hidden = !over;
      if (over) timer = setTimeout(() => location.replace(home), LINGER);
    },
  });
  document.addEventListener("click", ({ target }) => target.closest(".to-group")?.setAttribute("href", home));
  banner.querySelector("button").addEventListener("click", () => {
    clearTimeout(timer);
    banner.hidden = true;
  });
}
