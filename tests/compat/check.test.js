// Every script and stylesheet works in Chromium 85, iOS 15 and Firefox 115.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { faultsInScript } from "./scripts.js";
import { faultsInStyles } from "./styles.js";

function faultsIn(kind, check) {
  const folder = new URL(`../../static/${kind}/`, import.meta.url);
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(`.${kind}`));
  assert.ok(names.length);
  return names.flatMap((name) => check(readFileSync(new URL(name, folder), "utf8"), name).map((fault) => `${kind}/${name}:${fault}`));
}

test("the styles use nothing too new", () => assert.deepEqual(faultsIn("css", faultsInStyles), []));
test("the scripts use nothing too new", () => assert.deepEqual(faultsIn("js", faultsInScript), []));

test("styles that are too new are noticed", () => {
  const declarations = ["width: 1cqw", "--x: min(1dvh, 1px)", "translate: 1px", "inset: 0", "margin-inline: 0", "aspect-ratio: 1",
    "overflow: clip", "appearance: none", 'content: "a" / ""', "color: color-mix(in srgb, red, blue)", "& b { top: 0 }", "b { top: 0 }"];
  const rules = ["a:has(b) {}", ":is(a) {}", "a:not(b, c) {}", "a:focus-visible, b {}", "@container (min-width: 1px) {}", "@media (width < 1px) {}"];
  for (const source of [...rules, ...declarations.map((each) => `a { ${each} }`)]) assert.ok(faultsInStyles(source).length, source);
  assert.deepEqual(faultsInStyles("a { height: 1vh; height: 1dvh } @supports (inset: 0) { a { inset: 0 } }"), []);
});

test("scripts that are too new are noticed", () => {
  const sources = ["a.at(-1)", "a.findLast(b)", "Object.hasOwn(a, b)", "structuredClone(a)", "a.ariaDisabled", "/(?<=a)b/",
    "crypto.randomUUID()", "AbortSignal.timeout(1)", "navigator.wakeLock.request()", "class A { static {} }"];
  for (const source of sources) assert.ok(faultsInScript(source).length, source);
  assert.deepEqual(faultsInScript("a ??= b.at; navigator.wakeLock?.request()"), []);
});
