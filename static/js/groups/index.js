"use strict";

{
  const $ = (id) => document.getElementById(id);
  // One seed for this page, so that a second tap on the button makes no second group.
  const seed = Scorecard.newId() + Scorecard.newId();

  async function open(url, body) {
    const token = await Identity.token();
    if (!token) throw new Error("The server can't be reached");
    const response = await Files.post(url, `${token}\n${body}`);
    location.assign(await response.text());
  }

  /** The file of a group that this browser has goes into that group, rather than making a second. */
  function destination(text) {
    const kept = GroupStore.all().find((group) => group.seed && text.includes(JSON.stringify(group.seed)));
    return new Promise((resolve, reject) => {
      if (!kept) return resolve("/g/");
      joinGroup(kept.id, {
        hello: () => ({ at: "counter" }),
        dropped: reject,
        heard({ me, refused }) {
          if (refused || me !== undefined) resolve(me ? GroupStore.path(kept.id) : "/g/");
        },
      });
    });
  }

  function list() {
    const rows = GroupStore.all().map(({ id, name }) => {
      const row = $("kept-group").content.cloneNode(true);
      Object.assign(row.querySelector("a"), { href: GroupStore.path(id), textContent: name });
      row.querySelector("button").addEventListener("click", () => {
        $("forget-name").textContent = name;
        $("forget").onclick = () => {
          GroupStore.forget(id);
          list();
        };
      });
      return row;
    });
    $("kept").replaceChildren(...rows);
    $("kept").parentElement.hidden = !rows.length;
  }

  addEventListener("pageshow", list);
  list();
  const { nickname, portrait } = Settings.all();
  $("nickname").value ||= nickname ?? "";
  tickChoices($("founding"), { portrait });
  $("founding").addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = Object.fromEntries(new FormData($("founding")));
    Settings.update({ nickname: chosen.nickname });
    Files.attempt(() => open("/g/new/", JSON.stringify({ ...chosen, seed })));
  });
  Files.onOpen($("import"), async (text) => open(`${await destination(text)}import/`, text));
}
