// Finds what a script uses that an old browser lacks. Scripts have no types, so a member counts as
// missing only when everything of that name is. Allowed all the same: a name that the same script
// defines, or tests for with `?.`, `in`, `typeof`, `!`, `if`, `&&`, `||`, `??` or `? :`.
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import { byName, data, lacking, lackingAll } from "./support.js";

const { api, javascript } = data;
const globals = byName([api, javascript.builtins, api.Window], 1);
const members = byName([api, javascript.builtins, javascript.builtins.Intl].flatMap(Object.values), 1);
// From static/js/base/0-polyfills.js.
const POLYFILLED = ["replaceChildren", "showModal", "submitter"];
// htmx reaches these only through options that are off, behind tests of its own, or on its own objects.
const SAFE_IN_HTMX = ["adoptedStyleSheets", "replaceSync", "canIntercept", "navigationType", "createHTML", "createScript", "fetch"];
const TESTS = { UnaryExpression: "argument", IfStatement: "test", ConditionalExpression: "test" };

function isTested(node, parent) {
  if (node.optional || parent.type === "LogicalExpression") return true;
  return (parent.optional ? (parent.object ?? parent.callee) : parent[TESTS[parent.type]]) === node;
}

export function faultsInScript(source, path = "") {
  const uses = [];
  const allowed = new Set([...POLYFILLED, ...(path.startsWith("htmx") ? SAFE_IN_HTMX : [])]);
  const use = (node, name, browsers) => uses.push({ line: node.loc.start.line, name, browsers });
  const { classes, regular_expressions: regexes } = javascript;

  // ES2021 is there whole. Of ES2022, only classes' fields and private members are.
  ancestor(parse(source, { ecmaVersion: 2022, locations: true }), {
    StaticBlock: (node) => use(node, "a static block", lacking(classes.static.initialization_blocks)),
    BinaryExpression(node) {
      if (node.left.type === "PrivateIdentifier") use(node, "#name in", lacking(classes.private_class_fields_in));
      else if (node.operator === "in") allowed.add(node.left.value);
    },
    Literal(node) {
      if (/\(\?<[=!]/.test(node.regex?.pattern)) use(node, "lookbehind", lacking(regexes.lookbehind_assertion));
      if (node.regex?.flags.includes("d")) use(node, "the d flag", lacking(javascript.builtins.RegExp.hasIndices));
    },
    VariablePattern: (node) => allowed.add(node.name),
    Identifier(node, _, ancestors) {
      if (isTested(node, ancestors.at(-2))) allowed.add(node.name);
      use(node, node.name, lackingAll(globals.get(node.name)));
    },
    MemberExpression(node, _, ancestors) {
      const [{ name }, parent] = [node.property, ancestors.at(-2)];
      if (node.computed || node.property.type !== "Identifier") return;
      if (isTested(node, parent)) allowed.add(name);
      const owner = node.object.name?.replace(/^navigator$/, "Navigator").replace(/^crypto$/, "Crypto");
      const own = globals.get(owner)?.map((each) => each[name] ?? each[`${name}_static`]);
      // Our own data has fields such as `at`, so a field that isn't called counts only in camel case.
      if (/^[A-Z]/.test(owner)) use(node, name, lackingAll(own));
      else if (parent.callee === node || /[A-Z]/.test(name)) use(node, name, lackingAll(members.get(name)));
    },
  });
  return uses.filter(({ name, browsers }) => browsers.length && !allowed.has(name)).map(({ line, name, browsers }) => `${line}: ${name} (${browsers.join(", ")})`);
}
