import { readFileSync } from "node:fs";

/**
 * Read from its folder, since a package's `exports` may hide its package.json.
 * @param {string} name An installed package.
 */
export function versionOf(name) {
  return String(JSON.parse(readFileSync(new URL(`node_modules/${name}/package.json`, import.meta.url), "utf8")).version);
}
