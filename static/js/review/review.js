"use strict";

{
  const byId = (id) => document.getElementById(id);
  let source = null;
  let latest = null;

  async function* parts(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
  }

  function clear() {
    byId("report").hidden = true;
    byId("ready").textContent = "";
    for (const id of ["heading", "chart", "puzzles", "hands", "hand-list"]) byId(id).replaceChildren();
  }

  function showSource(next) {
    source = next;
    byId("download").hidden = !source?.id;
    byId("intro").hidden = Boolean(source);
    byId("missing").hidden = true;
  }

  /** What is on the page stays until the server has taken the new records. */
  async function review(next, choice) {
    latest?.abort();
    const mine = (latest = new AbortController());
    const progress = byId("progress");
    progress.value = 0;
    byId("working").hidden = false;
    try {
      const url = `${byId("reviewer").dataset.url}?${new URLSearchParams(choice)}`;
      for await (const part of parts(await Files.post(url, next.records, mine.signal))) {
        if (mine !== latest) return;
        if (part.error) throw new Files.Refusal(part.error, false);
        if (part.into === "heading") begin(next, part.html);
        else byId(part.into).insertAdjacentHTML("beforeend", part.html);
        progress.value = part.progress ?? progress.value;
      }
      if (progress.value < 1) throw new Error("cut short");
    } finally {
      if (mine === latest) byId("working").hidden = true;
    }
    for (const puzzle of byId("puzzles").children) Stepper.setBoard(puzzle, Number(puzzle.dataset.at));
    Stepper.show(0, 0);
    byId("report").hidden = false;
    byId("ready").textContent = byId("ready").dataset.text;
  }

  function begin(next, heading) {
    const focused = document.activeElement.id;
    clear();
    showSource(next);
    byId("heading").innerHTML = heading;
    byId("choosers").hidden = Boolean(next.id);
    if (next.id) return;
    history.replaceState(null, "", location.pathname);
    scrollTo(0, 0);
    byId(focused)?.focus({ preventScroll: true });
  }

  function openKept() {
    const id = location.hash.slice(1);
    const kept = Store.get(`review:${id}`);
    const isKept = typeof kept?.records === "string";
    latest?.abort();
    clear();
    showSource(isKept ? { id, records: kept.records } : null);
    byId("missing").hidden = isKept || !id;
    Files.attempt(() => isKept && review(source, { seat: kept.seat }));
  }

  byId("heading").addEventListener("change", ({ target }) => {
    const choice = { match: byId("match")?.selectedIndex ?? 0, seat: target.id === "seat" ? target.value : 0 };
    Files.attempt(() => review(source, choice));
  });
  byId("download").addEventListener("click", () => Files.save(`truco-${source.id}.jsonl`, `${source.records.trimEnd()}\n`));
  Files.onOpen(byId("open"), (records) => review({ records }, {}));
  // The server never sees the match's id, so it can't come back to it by itself.
  document.querySelector(".language").addEventListener("submit", ({ target }) => (target.elements.next.value = location.pathname + location.hash));
  addEventListener("hashchange", openKept);
  openKept();
}
