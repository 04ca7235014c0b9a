"use strict";

{
  const byId = (id) => document.getElementById(id);
  const stats = byId("stats");
  const done = byId("done");
  const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "short" });
  let latest = null;

  /** Everything in this browser but its tables. The server leaves out what is damaged. */
  function profile({ withRecords }) {
    const results = Profile.results();
    const limit = Number(stats.dataset.maxResults);
    byId("capped").hidden = results.length <= limit;
    const reviews = Store.keys("review:").map(Store.get);
    const { version, ...settings } = Settings.all();
    return JSON.stringify({
      format: "truco-profile",
      version: Profile.version,
      results: results.slice(0, limit).map((result) => ({ ...result, version: undefined })),
      reviews: withRecords ? reviews : reviews.map((review) => ({ ...review, records: "" })),
      habits: Profile.habits(),
      settings: withRecords ? settings : {},
    });
  }

  async function draw() {
    await Backup.restore();
    latest?.abort();
    latest = new AbortController();
    const response = await Files.post(stats.dataset.url, profile({ withRecords: false }), latest.signal);
    const html = await response.text();
    const hadFocus = stats.contains(document.activeElement);
    stats.innerHTML = html;
    stats.removeAttribute("aria-busy");
    if (hadFocus) done.focus({ preventScroll: true });
    for (const time of stats.querySelectorAll("time")) {
      const date = new Date(time.dataset.at * 1000);
      time.dateTime = date.toISOString();
      time.textContent = dates.format(date);
    }
  }

  function announce(text) {
    done.textContent = text;
    done.scrollIntoView({ block: "nearest" });
  }

  /** Asks first. What follows is drawn from a template, since it is true with or without the server. */
  function confirm(dialog, region, template, act) {
    dialog.querySelector("[value=yes]").onclick = () => {
      latest?.abort();
      byId("failure").hidden = true;
      byId(region).replaceChildren(byId(template).content.cloneNode(true));
      stats.removeAttribute("aria-busy");
      act();
    };
    dialog.showModal();
  }

  const count = () => Store.keys("result:").length;

  Files.onOpen(byId("import"), async (text) => {
    done.textContent = "";
    const file = await (await Files.post(byId("import").dataset.url, text)).json();
    const before = count();
    const message = `${done.dataset[Profile.merge(file) ? "imported" : "full"]} ${count() - before}`;
    await Files.attempt(draw);
    announce(message);
  });

  const exportProfile = () =>
    Files.attempt(async () => {
      await Backup.restore();
      const response = await Files.post(byId("export").dataset.url, profile({ withRecords: true }));
      Files.save(`truco-profile-${new Date().toLocaleDateString("sv")}.json`, await response.text());
      Reminder.putOff();
    });

  byId("export").addEventListener("click", exportProfile);
  if (location.search === "?export") {
    history.replaceState(null, "", location.pathname);
    exportProfile();
  }

  byId("erase").addEventListener("click", () =>
    confirm(byId("erasing"), "stats", "when-erased", async () => {
      byId("capped").hidden = byId("export-offer").hidden = true;
      announce(done.dataset[(await Backup.erase()) ? "erased" : "erasedOffline"]);
    }),
  );

  stats.addEventListener("click", ({ target }) => {
    if (target.id !== "forget") return;
    confirm(byId("forgetting"), "habits", "when-forgotten", () => {
      Store.remove("habits");
      announce(done.dataset.forgotten);
      // Once the dialog has closed. The button that had the focus is gone.
      setTimeout(() => done.focus({ preventScroll: true }));
    });
  });

  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (key && !/^truco:(result|review|habits)/.test(key)) return;
    clearTimeout(timer);
    timer = setTimeout(() => Files.attempt(draw), 300);
  });
  addEventListener("restored", () => Files.attempt(draw));
  addEventListener("pageshow", ({ persisted }) => persisted && Files.attempt(draw));
  Files.attempt(draw);
}
