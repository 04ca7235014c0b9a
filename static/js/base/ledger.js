"use strict";

/** The browser's half of a ledger: sealed pages, as { number: [digest, sealed] }. */
const Ledger = (() => {
  const MESSAGE = 200000;
  const isPage = ([number, page]) =>
    /^\d{1,9}$/.test(number) && Array.isArray(page) && [page[0], page[1]].every((x) => typeof x === "string" && x.length < MESSAGE);

  /** What is stored may be anything at all. This keeps what has the shape of pages. */
  const read = (stored) => Object.fromEntries(Object.entries(stored ?? {}).filter(isPage));

  const digests = (pages) => Object.fromEntries(Object.entries(pages).map(([number, [digest]]) => [number, digest]));

  /** Sends the pages with these numbers, in as many messages as they need. */
  function upload(pages, numbers, send) {
    let batch = {};
    let size = 0;
    for (const number of numbers.filter((each) => each in pages)) {
      const sealed = pages[number][1];
      if (size + sealed.length > MESSAGE) {
        send({ do: "pages", pages: batch });
        [batch, size] = [{}, 0];
      }
      batch[number] = sealed;
      size += sealed.length;
    }
    if (size) send({ do: "pages", pages: batch });
  }

  return { read, digests, upload };
})();
