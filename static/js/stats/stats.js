"use strict";

{
  const byId = (id) => document.getElementById(id);
  const stats = byId("stats");
  const done = byId("done");
  const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "short" });
  let latest = null;

  /** Everything in this browser but its tables. The server leaves out what is damaged. */
  function profile({ withRecords }) {
    let results = Store.keys("result:").map(Store.get);
    const limit = Number(stats.dataset.maxResults);
    byId("capped").hidden = results.length <= limit;
    if (results.length > limit) results = results.sort((a, b) => b?.at - a?.at).slice(0, limit);
    const reviews = Store.keys("review:").map(Store.get);
    const { version, ...settings } = Settings.all();
    return JSON.stringify({
      format: "truco-profile",
      version: Profile.version,
      results: results.map((result) => ({ ...result, version: undefined })),
      reviews: withRecords ? reviews : reviews.map((review) => ({ ...review, records: "" })),
      habits: Profile.habits(),
      settings: withRecords ? settings : {},
    });
  }

  async function draw() {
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

  async function announce(text) {
    await draw();
    done.textContent = text;
    done.scrollIntoView({ block: "nearest" });
  }

  /** Adds what this browser lacks, so merging the same file again changes nothing. */
  function merge({ results, reviews, habits, settings }) {
    const before = Store.keys("result:").length;
    const unsaved = results.sort((a, b) => b.at - a.at).find((result) => !Profile.record(result));
    if (unsaved) Store.remove(`result:${unsaved.id}`);
    if ((habits?.hands ?? 0) > (Profile.habits()?.hands ?? 0)) Profile.setHabits(habits);
    Settings.update({ ...settings, ...Settings.all() });
    for (const review of reviews) {
      if (!Store.get(`review:${review.id}`)) Profile.keepReview(review.id, review);
    }
    return `${done.dataset[unsaved ? "full" : "imported"]} ${Store.keys("result:").length - before}`;
  }

  function ask(dialog, act) {
    dialog.onsubmit = ({ submitter }) => submitter.value && Files.attempt(() => announce(act()));
    dialog.showModal();
  }

  Files.onOpen(byId("import"), async (text) => {
    done.textContent = "";
    const response = await Files.post(byId("import").dataset.url, text);
    await announce(merge(await response.json()));
  });

  byId("export").addEventListener("click", () =>
    Files.attempt(async () => {
      const response = await Files.post(byId("export").dataset.url, profile({ withRecords: true }));
      Files.save(`truco-profile-${new Date().toLocaleDateString("sv")}.json`, await response.text());
    }),
  );

  byId("erase").addEventListener("click", () =>
    ask(byId("erasing"), () => {
      Store.keys().forEach(Store.remove);
      return done.dataset.erased;
    }),
  );

  stats.addEventListener("click", ({ target }) => {
    if (target.id !== "forget") return;
    ask(byId("forgetting"), () => {
      Store.remove("habits");
      return done.dataset.forgotten;
    });
  });

  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (key && !key.startsWith("truco:re")) return;
    clearTimeout(timer);
    timer = setTimeout(() => Files.attempt(draw), 300);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && Files.attempt(draw));
  Files.attempt(draw);
}
