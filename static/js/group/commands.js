"use strict";

// A button or a form with `data-send` sends that command. Once the group has done it,
// `data-said` is shown, and the view in `data-then`.
{
  const $ = (id) => document.getElementById(id);
  const picked = new Set();
  let last, source, reportId;

  function send(command, from) {
    [last, source] = [command, from];
    Group.send(command);
  }

  const carryOut = (element, values) => send({ ...JSON.parse(element.dataset.send), ...values }, element);

  /** A result is typed as who won and what the other side had, so it is always a possible one. */
  function scoreIn({ winner, conceded }) {
    return [0, 1].map((side) => (side === Number(winner) ? Scorecard.GOAL : Number(conceded)));
  }

  const sidesIn = (form) => (form.id === "benches" ? Benches.filled() : JSON.parse(form.dataset.sides));

  const shapes = {
    set_rules: (choices) => ({ choices }),
    correct: (values) => ({ score: scoreIn(values) }),
    count(values, form) {
      reportId ??= Scorecard.newId();
      return { id: reportId, sides: sidesIn(form), scorecard: { games: [scoreIn(values)] } };
    },
  };

  function submit(form) {
    const values = Object.fromEntries(new FormData(form));
    const shape = shapes[JSON.parse(form.dataset.send).do];
    carryOut(form, shape ? shape(values, form) : values);
  }

  /** Someone who came from the counter takes its score along. */
  function openCounter(form) {
    const sides = sidesIn(form);
    if (!sides.every((side) => side[0])) return toast(form.dataset.badSides);
    const { ladder, bestOf, meeting = "", after = 0 } = form.dataset;
    const match = { group: Group.code, sides, meeting, after: Number(after), unsent: true };
    const current = Scorecard.load();
    const { won, over } = Scorecard.standing(Scorecard.summary(current));
    const goesOn = meeting && current.meeting === meeting && !over && current.after + won[0] + won[1] === match.after;
    if (location.hash === "#cards/begun" && !current.group) Scorecard.save({ ...current, ...match });
    else if (!goesOn) Scorecard.begin({ ...match, names: ["", ""], ladder, best_of: Number(bestOf) });
    location.assign("/counter/");
  }

  function showPicked() {
    const faces = [...document.querySelectorAll("[data-pick]")];
    for (const id of picked) if (!faces.some((face) => face.dataset.pick === id)) picked.delete(id);
    for (const face of faces) face.setAttribute("aria-pressed", picked.has(face.dataset.pick));
    for (const button of document.querySelectorAll("[data-for-picked]")) button.hidden = picked.size !== 1;
  }

  /** Faces are tapped until they make a side. */
  function pick(face) {
    const picker = face.closest("[data-size]");
    if (!picked.delete(face.dataset.pick)) picked.add(face.dataset.pick);
    if (picked.size === Number(picker.dataset.size)) {
      send({ do: picker.dataset.do, [picker.dataset.field]: [...picked] });
      picked.clear();
    }
    showPicked();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (button.dataset.pick) pick(button);
    else if ("forPicked" in button.dataset) carryOut(button, { person: [...picked][0] });
    else if (button.dataset.send) carryOut(button);
    else if (button.id === "open-counter") openCounter(button.form);
    else if (button.id === "print") print();
    else if (button.id === "new-here") $("nickname").focus();
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.dataset.send) return;
    event.preventDefault();
    submit(event.target);
  });
  document.addEventListener("change", ({ target: { form } }) => form && "onChange" in form.dataset && submit(form));
  addEventListener("hashchange", () => {
    picked.clear();
    reportId = null;
  });

  document.addEventListener("push", ({ detail: push }) => {
    if (push.ask) {
      const again = [{ ...last, sure: push.sure }, source];
      $("question").innerHTML = push.ask;
      $("agree").onclick = () => send(...again);
      $("ask").showModal();
    }
    if (source && push.done === last.do) {
      const { then, said } = source.dataset;
      if ("clears" in source.dataset) source.reset();
      if (said) toast(said);
      if (then !== undefined) location.hash = then;
      if (last.do === "count") reportId = null;
      if (last.do === "enrol") Settings.update({ nickname: last.nickname });
      source = null;
    }
    if (push.sections?.house) {
      for (const input of document.querySelectorAll("#rules [type=radio]")) input.checked = input.defaultChecked;
      showChoices();
    }
    if (push.sections?.enrol) $("nickname").value ||= Settings.all().nickname ?? "";
    showPicked();
  });
}
