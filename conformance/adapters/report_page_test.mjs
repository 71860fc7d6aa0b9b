// node report_page_test.mjs TYCHO [SCREENSHOT.png]: opens the HTML report in headless Chromium, and uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [tycho, screenshot] = process.argv.slice(2);
const markup = `</script><img src=x onerror="document.title='owned'">&amp;`;
const grid = { w: 4, h: 4, layers: [{ name: 'a' }] };
const cases = [
  { id: 'right', module: 'grid', rules: ['grid.get.edge'], given: grid, steps: [{ op: 'get', args: [0, 9, 9], want: 0 }] },
  { id: 'known', module: 'grid', given: grid, steps: [{ op: 'get', args: [0, 1, 1], want: 3 }] },
  { id: markup, note: markup, module: 'grid', rules: ['grid.get.inside'], given: grid, steps: [{ op: 'get', args: [0, 1, 1], want: markup }] },
  {
    id: 'walk',
    module: 'path',
    rules: ['path.find.cheapest'],
    given: { w: 4, h: 3, cells: [0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0], solid: [0, 1] },
    steps: [{ op: 'find', args: [0, 0, 3, 0], judge: { path: { from: [0, 0], to: [3, 0], cost: 3 } } }],
  },
  {
    id: 'picture',
    module: 'render',
    given: { view: [8, 6] },
    steps: [
      { op: 'frameBegin' },
      { op: 'col.fillRect', args: [1, 1, 4, 3] },
      { op: 'read', args: ['scene'], want: { $image: { w: 8, h: 6, rgba: Buffer.alloc(8 * 6 * 4, 1).toString('base64') } } },
    ],
  },
];

/** @param {string} folder */
function writeReport(folder) {
  writeFileSync(join(folder, 'cases.json'), JSON.stringify({ format: 1, cases }));
  writeFileSync(join(folder, 'known.json'), JSON.stringify({ format: 1, cases: [{ id: 'known', reason: markup }] }));
  const run = spawnSync(resolve(tycho), ['check', '--cases', 'cases.json', '--expect', 'known.json', '--html', 'page'], { cwd: folder });
  assert.equal(run.status, 1, String(run.stderr));
  return pathToFileURL(join(folder, 'page', 'index.html')).href;
}

/** @param {import('playwright-core').Page} page */
async function useReport(page) {
  assert.match(await page.locator('h1').innerText(), /tycho-reference .*FAILED/);
  assert.deepEqual(await page.locator('tr.module button').allInnerTexts(), ['grid', 'path', 'render']);
  const passedRule = page.locator('tr.rule', { hasText: 'grid.get.edge' });
  assert.equal(await passedRule.isVisible(), false);
  await page.getByRole('button', { name: 'grid' }).click();
  assert.equal(await passedRule.isVisible(), true);

  const failures = page.locator('section article');
  assert.equal(await failures.count(), 3);
  assert.equal(await failures.nth(0).locator('h3 code').innerText(), markup);
  assert.match(await failures.nth(0).locator('blockquote').innerText(), /MUST answer what the tile holds/);
  assert.equal(await page.title(), 'Tycho conformance report');
  assert.equal(await failures.nth(1).locator('.map span').count(), 12);

  const pictures = failures.nth(2).locator('img');
  const roles = () => pictures.evaluateAll((images) => images.map((image) => image.getAttribute('alt')));
  assert.deepEqual(await roles(), ['want', 'got', 'diff']);
  await page.getByRole('button', { name: 'Flip want and got' }).click();
  assert.deepEqual(await roles(), ['got', 'want', 'diff']);
  await page.getByLabel('Zoom').fill('12');
  assert.equal(await pictures.nth(2).evaluate((image) => image.clientWidth), 8 * 12);

  await page.getByText('Failed as expected (1)').click();
  assert.ok((await page.locator('details article').innerText()).includes(markup));
}

const folder = mkdtempSync(join(tmpdir(), 'tycho page '));
const browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
try {
  const url = writeReport(folder);
  const page = await browser.newPage({ offline: true });
  /** @type {string[]} */
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('request', (request) => request.url() === url || request.url().startsWith('data:') || trouble.push(request.url()));
  await page.goto(url);
  await useReport(page);
  assert.deepEqual(trouble, []);
  if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });
  console.log('The HTML report works.');
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
