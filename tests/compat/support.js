// What the oldest supported browsers can do, by MDN's compatibility data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { chrome: 85, safari_ios: 15, firefox: 115 };

function has(feature, browser, prefix) {
  return [feature.__compat.support[browser]].flat().some((each) => {
    const since = parseFloat(String(each.version_added).replace("≤", ""));
    const plain = !each.flags && !each.alternative_name && each.prefix === prefix;
    return plain && since <= OLDEST[browser] && !(parseFloat(each.version_removed) <= OLDEST[browser]);
  });
}

/** The browsers that lack a feature, under any of these prefixes or with none. */
export function lacking(feature, prefixes = []) {
  if (!feature?.__compat) return [];
  return Object.keys(OLDEST).filter((browser) => ![undefined, ...prefixes].some((prefix) => has(feature, browser, prefix)));
}

/** The browsers that lack every one of the features that a name may stand for. */
export function lackingAll(features = []) {
  const known = features.filter((feature) => feature?.__compat);
  return known.length ? Object.keys(OLDEST).filter((browser) => known.every((feature) => lacking(feature).includes(browser))) : [];
}

/** Every feature under these roots, by its own name. */
export function byName(roots, depth) {
  const found = new Map();
  function visit(node, left) {
    for (const [key, child] of Object.entries(node)) {
      if (key === "__compat") continue;
      const name = key.replace(/_static$/, "");
      found.set(name, [...(found.get(name) ?? []), child]);
      if (left > 1) visit(child, left - 1);
    }
  }
  roots.forEach((root) => visit(root, depth));
  return found;
}
