"use strict";

{
  const DAY = 24 * 60 * 60 * 1000;
  const $ = (id) => document.getElementById(id);
  const form = $("solo");

  /** The score of the match in progress, or which game of a best of three comes next. */
  function inProgress() {
    const { games, unfinished } = Tables.get("solo") ?? {};
    if (!Array.isArray(games)) return unfinished?.score?.join?.("–");
    return $("continue").dataset.game.replace("#", games[0] + games[1] + 1);
  }

  function offerWhatIsSaved() {
    tickChoices(form, { ...Settings.all().choices });
    const match = inProgress();
    $("continue").hidden = !match;
    $("continue").lastElementChild.textContent = match ?? "";
    $("play").classList.toggle("primary", !match);
    const table = Tables.withFriends().find(({ at, placed }) => placed !== false && Date.now() - at < DAY);
    $("rejoin").hidden = !table;
    $("rejoin").href = table ? `/t/${encodeURIComponent(table.code)}/#${table.id}` : "/";
    $("rejoin").lastElementChild.textContent = table?.code ?? "";
    const [group] = GroupStore.all();
    Object.assign($("my-group"), { hidden: !group, href: GroupStore.path(group?.id), textContent: group?.name });
    $("newcomer").hidden = Boolean(Settings.all().learned || Store.keys("result:").length);
  }

  function start() {
    Tables.abandon("solo");
    form.submit();
  }

  offerWhatIsSaved();
  addEventListener("pageshow", offerWhatIsSaved);
  addEventListener("restored", offerWhatIsSaved);
  form.addEventListener("change", () => {
    Settings.update({ choices: Object.fromEntries(new FormData(form)) });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (inProgress()) $("start-over").showModal();
    else start();
  });
  $("abandon").addEventListener("click", start);
}
