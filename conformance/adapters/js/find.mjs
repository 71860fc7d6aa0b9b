// Finds the engine in what its files have left behind, in Node or in a page.

/** A script's `const` or `let` is a global, but no property of `globalThis`. */
const globalTycho = () => (0, eval)('typeof Tycho === "undefined" ? undefined : Tycho');

/**
 * The named parts of the engine, with its `name` and `version`, or undefined if it has none of them.
 * @param {string[]} parts
 * @param {any[]} modules What each file that is a module exports. A later file's part is preferred.
 * @returns {Record<string, any> | undefined}
 */
export function findEngine(parts, modules) {
  // The default export of a CommonJS file is its `module.exports`.
  const exported = modules.toReversed().flatMap((module) => [module.Tycho, module.default?.Tycho, module.default, module]);
  const holders = [...exported, globalTycho()].filter((holder) => parts.some((part) => holder?.[part]));
  if (holders.length === 0) return undefined;
  const [{ name, VERSION, version }] = holders;
  return {
    ...Object.fromEntries(parts.map((part) => [part, holders.find((holder) => holder[part])?.[part]])),
    name: typeof name === "string" ? name : undefined,
    version: String(VERSION ?? version ?? "unversioned"),
  };
}
