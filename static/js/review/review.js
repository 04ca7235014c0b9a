"use strict";

{
  const byId = (id) => document.getElementById(id);
  // In the address, this stands where a kept match's id does.
  const FILE = "file";
  let source = null;
  let latest = null;

  async function* parts(response) {
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let rest = "";
    for (let chunk; !(chunk = await reader.read()).done; ) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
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
        if (part.into === "heading") begin(next, choice, part.html);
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

  function begin(next, choice, heading) {
    const focused = document.activeElement.id;
    clear();
    showSource(next);
    byId("heading").innerHTML = heading;
    byId("choosers").hidden = Boolean(next.id);
    if (next.id) return;
    ReviewSession.set("file", { records: next.records, choice });
    history.replaceState(null, "", `#${FILE}`);
    scrollTo(0, 0);
    byId(focused)?.focus({ preventScroll: true });
  }

  /** Each line says whose it is, also in a match that was kept without that. */
  function owned({ records, seat }) {
    return records.includes('"owner":') ? records : records.replace(/^\{/gm, `{"owner":${Number(seat) || 0},`);
  }

  function openAddress() {
    const id = location.hash.slice(1);
    const kept = id === FILE ? ReviewSession.get("file") : Store.get(`review:${id}`);
    const isKept = typeof kept?.records === "string";
    latest?.abort();
    clear();
    showSource(isKept ? (id === FILE ? { records: kept.records } : { id, records: owned(kept) }) : null);
    byId("missing").hidden = isKept || !id || id === FILE;
    Files.attempt(() => isKept && review(source, kept.choice ?? {}));
  }

  function offerTable() {
    const address = ReviewSession.table();
    byId("to-table").hidden = !address;
    byId("to-table").href = address ?? "/";
  }

  byId("heading").addEventListener("change", ({ target }) => {
    const choice = { match: byId("match")?.selectedIndex ?? 0 };
    if (target.id === "seat") choice.seat = target.selectedIndex;
    Files.attempt(() => review(source, choice));
  });
  byId("download").addEventListener("click", () => Files.save(`truco-${source.id}.jsonl`, `${source.records.trimEnd()}\n`));
  Files.onOpen(byId("open"), (records) => review({ records }, {}));
  // The server never sees the match's id, so it can't come back to it by itself.
  document.querySelector(".language").addEventListener("submit", ({ target }) => (target.elements.next.value = location.pathname + location.hash));
  addEventListener("hashchange", openAddress);
  offerTable();
  openAddress();
}
