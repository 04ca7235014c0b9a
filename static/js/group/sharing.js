"use strict";

// The night's standings as text, as a picture and as CSV, and the whole group as a file.
{
  const $ = (id) => document.getElementById(id);
  const date = () => $("night-standings").querySelector("time");
  const fileName = (kind) => `truco-${new Date(date().dataset.at * 1000).toLocaleDateString("sv")}.${kind}`;

  const rows = () =>
    [...$("night-standings").querySelectorAll("tbody tr")].map((row) => ({
      ...row.dataset,
      name: row.querySelector("bdi").textContent,
    }));

  /** Plain http has neither a share sheet nor the clipboard, so the text is shown, to be copied. */
  function share(text) {
    if (navigator.share) return navigator.share({ text }).catch(() => {});
    $("shared-text").value = text;
    $("sharing").showModal();
  }

  function standingsAsText() {
    const medals = ["🥇", "🥈", "🥉"];
    const lines = rows().map(({ place, name, tally }) => `${medals[place - 1] ?? `${place}.`} ${name}  ${tally}`);
    return [`${Group.state.name} · ${date().textContent}`, "", ...lines].join("\n");
  }

  async function standingsAsPicture() {
    const [WIDTH, TOP, ROW, FACE] = [1080, 330, 116, 92];
    const people = rows().slice(0, 32);
    const sheet = Object.assign(new Image(), { src: "/g/portraits.svg" });
    await sheet.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: TOP + people.length * ROW + 70 });
    const pen = canvas.getContext("2d");
    const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
    function box(fill, ...place) {
      pen.fillStyle = fill;
      pen.fillRect(...place);
    }
    function write(text, x, y, width, size, align, fill) {
      Object.assign(pen, { font: `900 ${size}px ${colour("display")}`, textAlign: align, textBaseline: "middle", fillStyle: colour(fill) });
      pen.fillText(text, x, y, width);
    }
    box(colour("wood"), 0, 0, WIDTH, canvas.height);
    box(colour("felt"), 24, 24, WIDTH - 48, canvas.height - 48);
    write("Truco!", WIDTH / 2, 106, 900, 76, "center", "red");
    write("Truco!", WIDTH / 2, 100, 900, 76, "center", "gold");
    write(Group.state.name, WIDTH / 2, 195, 940, 72, "center", "cream");
    write(date().textContent, WIDTH / 2, 270, 940, 38, "center", "muted");
    const portraits = $("sharing").dataset.portraits.split(" ");
    people.forEach(({ place, name, tally, portrait }, index) => {
      const top = TOP + index * ROW;
      const [middle, ink] = [top + ROW / 2 - 4, place === "1" ? "night" : "cream"];
      box(colour(place === "1" ? "gold" : "felt-deep"), 60, top, WIDTH - 120, ROW - 8);
      write(place, 112, middle, 80, 52, "center", ink);
      pen.save();
      pen.beginPath();
      pen.arc(170 + FACE / 2, middle, FACE / 2, 0, 2 * Math.PI);
      pen.clip();
      pen.drawImage(sheet, 170 - FACE * portraits.indexOf(portrait), middle - FACE / 2, FACE * portraits.length, FACE);
      pen.restore();
      write(name, 286, middle, 520, 52, "left", ink);
      write(tally, WIDTH - 90, middle, 170, 52, "right", ink);
    });
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  async function sharePicture() {
    const files = [new File([await standingsAsPicture()], fileName("png"), { type: "image/png" })];
    const save = () => Files.save(files[0].name, files[0]);
    if (navigator.canShare?.({ files })) navigator.share({ files }).catch((error) => error.name === "AbortError" || save());
    else save();
  }

  const post = (action, body = "") => Files.post(`${GroupStore.path(Group.code)}${action}/`, `${Identity.stored()}\n${body}`);

  const actions = {
    "share-text": () => share(standingsAsText()),
    invite: (link) => share(`${Group.state.name}\n${link.href}`),
    "share-picture": () => sharePicture().catch(() => toast($("offline").textContent)),
    "save-csv": (button) => Files.save(fileName("csv"), `\ufeff${button.dataset.csv.replaceAll("\n", "\r\n")}`),
    export: () => Files.attempt(async () => Files.save(`truco-${Group.code}.json`, await (await post("export")).blob())),
    copy(button) {
      $("shared-text").select();
      if (!document.execCommand("copy")) return;
      $("sharing").close();
      toast(button.dataset.said);
    },
  };
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button, #invite");
    if (button?.id === "invite") event.preventDefault();
    actions[button?.id]?.(button);
  });
  Files.onOpen($("import"), async (text) => {
    await post("import", text);
    $("file").close();
    toast($("import").dataset.said);
  });
}
