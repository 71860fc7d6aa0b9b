// What the tests of the report and of the spec's site share.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';

/** @typedef {import('playwright-core').Page} Page */

export const markup = `</script><img src=x onerror="document.title='owned'">&amp;`;

/**
 * Gives `use` an offline page and a scratch folder. It fails if a script does, or if a page asks for another file.
 * @param {(page: Page, folder: string) => Promise<void>} use
 */
export async function inChromium(use) {
  const folder = mkdtempSync(join(tmpdir(), 'tycho page '));
  const browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
  try {
    const page = await browser.newPage({ offline: true });
    /** @type {string[]} */
    const trouble = [];
    page.on('pageerror', (error) => trouble.push(error.message));
    page.on('request', (request) => request.isNavigationRequest() || request.url().startsWith('data:') || trouble.push(request.url()));
    try {
      await use(page, folder);
    } finally {
      assert.deepEqual(trouble, []);
    }
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}

/**
 * Requires that the page fits a phone's width. With a folder, it leaves a wide screenshot there, and a narrow, dark one.
 * @param {Page} page @param {string | undefined} folder @param {string} name
 */
export async function lookAt(page, folder, name) {
  /** @param {string} size */
  const shoot = async (size) => {
    await page.evaluate(() => document.querySelector(':target')?.scrollIntoView());
    if (folder) await page.screenshot({ path: join(folder, `${name}-${size}.png`) });
  };
  await page.setViewportSize({ width: 360, height: 1000 });
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, `${name} is too wide for a phone`);
  await shoot('phone');
  await page.setViewportSize({ width: 1280, height: 1000 });
  await page.emulateMedia({ colorScheme: 'light' });
  await shoot('wide');
}
