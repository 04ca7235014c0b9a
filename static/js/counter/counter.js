"use strict";

{
  const $ = (id) => document.getElementById(id);
  const { code } = $("board").dataset;

  function watch() {
    const send = openLine("/ws/counter/", {
      opened: () => send({ do: "watch", code }),
      dropped: () => ($("waiting").hidden = false),
      heard({ scorecard }) {
        $("waiting").hidden = Boolean(scorecard);
        if (scorecard) Board.draw(scorecard);
      },
    });
  }

  /** A match that ended a while ago was another table's, so its players aren't taken for granted. */
  function clearOldMatch() {
    const LONG_AGO = 60 * 60 * 1000;
    const match = Scorecard.load();
    if (!Scorecard.standing(Scorecard.summary(match)).over || Date.now() - match.at < LONG_AGO) return;
    Scorecard.begin(match.group ? { ...Scorecard.noGroup, names: ["", ""] } : {});
  }

  function count() {
    const form = $("counter-options");
    let toTv, toGroup, status, looking;
    clearOldMatch();
    const joined = Scorecard.load().group;

    function draw() {
      const match = Scorecard.load();
      if (match.group !== joined && (match.group || joined)) return location.reload();
      const card = Scorecard.summary(match);
      const { gameOver, over } = Scorecard.standing(card);
      Board.draw(card);
      for (const side of [0, 1]) {
        const buttons = $(`ladder-${side}-${match.ladder}`) ?? $(`ladder-${side}-1-3-6-9-12`);
        const pad = $(`pad-${side}`);
        if (pad.dataset.from !== buttons.id) pad.innerHTML = buttons.innerHTML;
        pad.dataset.from = buttons.id;
        for (const button of pad.children) button.setAttribute("aria-disabled", gameOver);
        if (document.activeElement !== form.elements[`name-${side}`]) form.elements[`name-${side}`].value = match.names[side];
      }
      tickChoices(form, { ladder: match.ladder, best_of: String(match.best_of) });
      $("undo").setAttribute("aria-disabled", !match.previous && !match.games[0].length);
      $("next-game").hidden = !gameOver || over;
      $("new-match").hidden = !over || Boolean(match.meeting);
      $("to-group").hidden = !over || !match.group;
      $("counted").hidden = !gameOver || !match.group;
      $("counted").innerHTML = (!match.unsent && status) || $("unsent").innerHTML;
      toTv?.({ do: "show", token: Identity.stored(), scorecard: card });
      if (match.tv) showOnTv();
    }

    function change(step) {
      const match = Scorecard.load();
      Scorecard.save({ ...(step(match) ?? match), unsent: true, at: Date.now() });
      changed();
    }

    function changed() {
      draw();
      const match = Scorecard.load();
      if (!toGroup || match.group !== joined) return;
      toGroup(Scorecard.report(match));
      if (looking !== match.id) toGroup({ do: "look", at: `counter/${match.id}` });
      looking = match.id;
    }

    function add(side, points) {
      change((match) => {
        if (!Scorecard.standing(Scorecard.summary(match)).gameOver) match.games[match.games.length - 1].push([side, points]);
      });
      if (["eleven", "iron"].includes($("board").dataset.moment)) Sound.play("shout");
    }

    function undo(match) {
      const hands = match.games[match.games.length - 1];
      if (hands.length) hands.pop();
      else if (match.games.length > 1) match.games.pop();
      else return match.previous;
    }

    function nextGame(match) {
      const { gameOver, over } = Scorecard.standing(Scorecard.summary(match));
      if (gameOver && !over) match.games.push([]);
    }

    async function showOnTv() {
      if (toTv || !(await Identity.token())) return;
      toTv ??= openLine("/ws/counter/", {
        opened: draw,
        heard({ code, link, reachable }) {
          if (!code) return;
          $("tv-code").textContent = code;
          $("tv-site").textContent = new URL(link).host;
          $("tv-link").href = link;
          $("tv-unreachable").hidden = reachable;
        },
      });
    }

    function begin(changes) {
      Scorecard.begin(changes);
      changed();
    }

    const actions = {
      undo: () => change(undo),
      "next-game": () => change(nextGame),
      "new-match": () => begin(),
      "start-over": () => begin(),
      "leave-group"() {
        toGroup({ do: "stop_counting", id: Scorecard.load().id });
        begin({ ...Scorecard.noGroup, names: ["", ""] });
      },
      "open-tv": () => change((match) => ({ ...match, tv: true })),
    };
    document.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.name === "points") add(...button.value.split(":").map(Number));
      else actions[button?.id]?.();
    });
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", () => {
      const chosen = new FormData(form);
      const names = [0, 1].map((side) => chosen.get(`name-${side}`).trim());
      change((match) => ({ ...match, names, ladder: chosen.get("ladder"), best_of: Number(chosen.get("best_of")) }));
    });
    addEventListener("storage", draw);
    addEventListener("pageshow", draw);

    if (joined) {
      const home = GroupStore.path(joined);
      $("back").href = $("to-group").href = Scorecard.load().meeting ? `${home}#cup` : home;
      $("leave-group").hidden = false;
      $("side-names").hidden = true;
      $("start-over").hidden = form.querySelector(".choice-best_of").hidden = Boolean(Scorecard.load().meeting);
      toGroup = joinGroup(joined, {
        hello: () => ({ at: `counter/${Scorecard.load().id}` }),
        joined: changed,
        heard({ counted, sections, notice }) {
          const match = Scorecard.load();
          const names = counted?.find(({ id }) => id === match.id)?.names;
          if (names) Scorecard.save({ ...match, names });
          if (sections?.counted) status = sections.counted;
          if (notice) toast(notice);
          draw();
        },
      });
    } else {
      for (const { id, name } of GroupStore.all()) {
        const textContent = `${$("groups").dataset.label} ${name}`;
        const link = { className: "button", href: `${GroupStore.path(id)}#cards/begun`, textContent };
        $("groups").append(Object.assign(document.createElement("a"), link));
      }
    }
    draw();
  }

  if (code) watch();
  else count();
}
