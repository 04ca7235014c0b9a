"use strict";

/** What the stats and the review share: files in and out, posting, and saying what went wrong. */
const Files = (() => {
  const failure = document.getElementById("failure");
  const retry = document.getElementById("retry");

  /** Its message is for the player. Trying again can't help one that is `final`. */
  class Refusal extends Error {
    constructor(message, final = true) {
      super(message);
      this.final = final;
    }
  }

  async function post(url, body, signal) {
    const response = await fetch(url, { method: "POST", body, signal });
    if (response.ok) return response;
    const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
    const final = response.status === 400 || response.status === 413;
    throw new Refusal(isOurs ? await response.text() : failure.dataset.offline, final);
  }

  /** Runs a task, and shows why it failed, if it did. */
  async function attempt(task) {
    if (document.activeElement === retry) document.querySelector(".opener input").focus({ preventScroll: true });
    failure.hidden = true;
    try {
      await task();
    } catch (error) {
      if (error.name === "AbortError") return;
      failure.hidden = false;
      failure.firstElementChild.textContent = error instanceof Refusal ? error.message : failure.dataset.offline;
      retry.hidden = Boolean(error.final);
      retry.onclick = () => attempt(task);
      failure.scrollIntoView({ block: "nearest" });
    }
  }

  /** Unlike `file.text()`, a FileReader follows the byte order mark, UTF-16's too. */
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(reader.result);
      reader.onerror = () => reject(new Refusal(failure.dataset.unreadable));
      reader.readAsText(file);
    });

  function onOpen(input, use) {
    input.addEventListener("change", () => {
      const [file] = input.files;
      input.value = "";
      if (!file) return;
      attempt(async () => {
        if (file.size > input.dataset.megabytes * 2 ** 20) throw new Refusal(input.dataset.tooLarge);
        await use(await read(file));
      });
    });
  }

  function save(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  return { Refusal, post, attempt, onOpen, save };
})();
