// Finds what a stylesheet uses that an old browser lacks. Allowed all the same: whatever is inside
// @supports, a declaration that follows a fallback for the same property, and mere polish.
import { parse, walk } from "css-tree";
import { byName, data, lacking, lackingAll } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const functions = byName([types], 3);
// A browser that ignores one of these still shows a page that works.
const POLISH = new Set([
  "accent-color", "color-scheme", "cursor", "forced-color-adjust", "overscroll-behavior", "scrollbar-color",
  "scrollbar-width", "text-size-adjust", "text-underline-offset", "text-wrap", "::backdrop", "::marker",
  "(forced-colors)", ":focus-visible",
]);
// The data files these under a family's name.
const UNITS = [
  [/^cq/, types.length.container_query_length_units],
  [/^[dsl]v/, types.length.viewport_percentage_units_dynamic],
];

/** Each use as [name, the browsers that lack it]. */
function* usesOfDeclaration({ property, value }, earlier) {
  if (property.startsWith("-webkit-") || property.startsWith("-moz-") || POLISH.has(property)) return;
  if (earlier.includes(property)) return;
  const feature = properties[property];
  yield [property, lacking(feature, ["-webkit-", "-moz-"].filter((prefix) => earlier.includes(prefix + property)))];
  const parts = [];
  walk(value, (node) => void parts.push(node));
  for (const { type, name, unit, value: text } of parts) {
    // For these two, the data gives the date for flex boxes. Grids have always had them.
    if (type === "Identifier" && !["start", "end"].includes(name)) yield [`${property}: ${name}`, lacking(feature?.[name])];
    if (type === "Function") yield [`${name}()`, lackingAll(functions.get(name))];
    if (type === "Dimension") yield [unit, lacking(UNITS.find(([family]) => family.test(unit))?.[1] ?? types.length[unit])];
    if (property === "content" && text === "/") yield ["content with alternative text", lacking(feature.alt_text)];
  }
}

function* usesOf(node, context) {
  const { type, name } = node;
  if (type === "Declaration") {
    const siblings = context.block.children.toArray();
    yield* usesOfDeclaration(node, siblings.slice(0, siblings.indexOf(node)).map((each) => each.property));
  }
  if (type === "Atrule") yield [`@${name}`, lacking(atRules[name])];
  if (type === "Feature") yield [`(${name})`, lacking(atRules.media[name.replace(/^m(in|ax)-/, "")])];
  if (type === "FeatureRange") yield ["a range in a query", lacking(atRules.media.range_syntax)];
  if (type === "PseudoElementSelector" && !name.startsWith("-")) yield [`::${name}`, lacking(selectors[name])];
  if (type === "PseudoClassSelector") yield [`:${name}`, lacking(selectors[name])];
  if (type === "Nth" && node.selector) yield [":nth-child(… of …)", lacking(selectors["nth-child"].of_syntax)];
  if (type === "PseudoClassSelector" && name === "not") {
    const [first, ...more] = node.children.first.children.toArray();
    if (more.length || first.children.size > 1) yield [":not() of several selectors", lacking(selectors.not.selector_list)];
  }
  if (["Rule", "Atrule", "Raw"].includes(type) && context.rule && context.rule !== node && !context.declaration) {
    yield ["nesting", lacking(selectors.nesting)];
  }
  // A browser drops the whole rule for one selector that it doesn't know.
  if (type === "SelectorList") {
    const marked = node.children.toArray().map((each) => each.children.some((part) => part.name === "focus-visible"));
    if (new Set(marked).size > 1) yield [":focus-visible beside other selectors", lacking(selectors["focus-visible"])];
  }
}

export function faultsInStyles(source) {
  const faults = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const [name, browsers] of usesOf(node, this)) {
      if (browsers.length && !POLISH.has(name)) faults.push(`${node.loc.start.line}: ${name} (${browsers.join(", ")})`);
    }
  });
  return faults;
}
