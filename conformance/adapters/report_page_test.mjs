// node report_page_test.mjs TYCHO [SCREENSHOT_FOLDER]: opens the HTML report in headless Chromium, and uses it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { inChromium, lookAt, markup } from './page_testing.mjs';
/** @import { Page } from './page_testing.mjs' */

const [tycho, screenshots] = process.argv.slice(2);
const grid = { w: 4, h: 4, layers: [{ name: 'a' }] };
const cases = [
  { id: 'right', module: 'grid', rules: ['grid.get.edge'], given: grid, steps: [{ op: 'get', args: [0, 9, 9], want: 0 }] },
  { id: 'known', module: 'grid', rules: ['grid.layer.fill'], given: grid, steps: [{ op: 'get', args: [0, 1, 1], want: 3 }] },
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

/** @param {Page} page @param {string} folder @param {object[]} some @param {string[]} adapter */
async function openReport(page, folder, some, adapter = []) {
  writeFileSync(join(folder, 'cases.json'), JSON.stringify({ format: 1, cases: some }));
  writeFileSync(join(folder, 'known.json'), JSON.stringify({ format: 1, cases: [{ id: 'known', reason: markup }] }));
  const run = spawnSync(resolve(tycho), ['check', '--cases', 'cases.json', '--expect', 'known.json', '--html', 'page', ...adapter], { cwd: folder });
  assert.equal(run.status, 1, String(run.stderr));
  await page.goto(pathToFileURL(join(folder, 'page', 'index.html')).href);
}

/** The reference, which runs this Python on each reply. @param {string} code */
function broken(code) {
  return ['--', fileURLToPath(new URL('../testing/broken_adapter.py', import.meta.url)), resolve(tycho), `on=${code}`, ''];
}

/** @param {Page} page */
async function readFailures(page) {
  assert.match(await page.locator('h1').innerText(), /tycho-reference .*FAILED/);
  const passedRule = page.locator('tr.rule', { hasText: 'grid.get.edge' });
  assert.equal(await passedRule.isVisible(), false);
  await page.getByRole('button', { name: 'grid' }).click();
  assert.equal(await passedRule.isVisible(), true);

  const failures = page.locator('.causes article');
  assert.equal(await failures.count(), 3);
  const [wrongTile, wrongWalk, wrongPicture] = [markup, 'walk', 'picture'].map((id) => failures.filter({ has: page.locator('p code', { hasText: id }) }));
  assert.equal(await wrongTile.locator('p code').innerText(), markup);
  assert.match(await wrongTile.locator('blockquote').first().innerText(), /MUST answer what the tile holds/);
  assert.equal(await page.title(), 'Tycho conformance report');
  assert.equal(await wrongWalk.locator('.map span').count(), 12);

  const pictures = wrongPicture.locator('img');
  const roles = () => pictures.evaluateAll((images) => images.map((image) => image.getAttribute('alt')));
  assert.deepEqual(await roles(), ['want', 'got', 'diff']);
  await wrongPicture.getByRole('button', { name: 'Flip want and got' }).click();
  assert.deepEqual(await roles(), ['got', 'want', 'diff']);
  await wrongPicture.getByLabel('Zoom').fill('12');
  assert.equal(await pictures.nth(2).evaluate((image) => image.clientWidth), 8 * 12);

  await page.getByText('Failed as expected (1)').click();
  assert.ok((await page.locator('details[open] article').innerText()).includes(markup));
}

/** Two bugs, one of which fails several cases. @param {Page} page @param {string} folder */
async function readCauses(page, folder) {
  const edges = [9, 10, 11].map((x) => ({ ...cases[0], id: `edge ${x}`, steps: [{ op: 'get', args: [0, x, 9], want: 0 }] }));
  await openReport(page, folder, [cases[3], ...edges], broken("if steps and steps[0]['op'] == 'get' and steps[0]['args'][1] > 3: results[0] = 1"));
  assert.equal(await page.locator('h2').first().innerText(), 'Likely causes (2)');
  assert.deepEqual(await page.locator('.causes h3').allInnerTexts(), ['1. grid.get.edge (3 cases)', '2. path.find.cheapest (1 case)']);
  assert.equal(await page.locator('article:visible').count(), 2);
  const first = page.locator('#cause-1');
  assert.match(await first.innerText(), /want 0, got 1[^]*MUST answer the layer's edge/);
  await lookAt(page, screenshots, 'causes');
  await first.getByText('All 3 cases').press('Enter');
  await first.getByRole('link', { name: 'edge 11' }).press('Enter');
  assert.match(await page.locator(':target').innerText(), /failed edge 11[^]*get\(0, 11, 9\)/);
}

/** Each way for a rule not to be met, beside a case of it that passes. @param {Page} page @param {string} folder */
async function readHowMuchIsMet(page, folder) {
  const unmet = ['grid.get.inside', 'grid.layer.name', 'grid.layer.fill', 'arithmetic.doubles'];
  const some = [
    ...cases.slice(0, 3),
    { ...cases[0], id: 'also right', rules: ['grid.get.edge', ...unmet] },
    { id: 'lacking', module: 'grid', given: grid, steps: [{ op: 'layer', args: ['a'], want: 0, rules: ['grid.layer.name'] }] },
    { ...cases[3], rules: ['path.find.cheapest', 'arithmetic.doubles'] },
  ];
  const gridOnly = "reply['modules'] = ['grid']\nif steps and steps[0]['op'] == 'layer': results[0] = {'$unsupported': 'not yet'}";
  await openReport(page, folder, some, broken(gridOnly));
  /** @param {string} id */
  const standing = (id) => page.locator(`tr.rule:has(code:text-is("${id}")) .standing`).textContent();
  const standings = await Promise.all(['grid.get.edge', ...unmet, 'path.find.cheapest', 'grid.set.result'].map(standing));
  assert.deepEqual(standings, ['met', 'failing', 'unsupported', 'failed as expected', 'not run in full', 'not run', 'not run: not asked for']);
  /** @param {string} module */
  const row = (module) => page.locator(`tr.module:has(button:text-is("${module}"))`).innerText();
  assert.match(await row('grid'), /\s1 of \d\d rules met\s+1 failing, 1 unsupported, 1 failed as expected, \d\d not run/);
  assert.match(await row('path'), /not listed by the adapter\s+0 of \d\d rules met/);
  assert.match(await row('render'), /\d+ more for lockstep, not asked for/);
  await lookAt(page, screenshots, 'met');

  const dead = await page.evaluate(() => [...document.links].map((link) => link.getAttribute('href') ?? '').filter((href) => !document.getElementById(href.slice(1))));
  assert.deepEqual(dead, []);
  await page.locator('tr.rule').getByRole('link', { name: 'grid.get.inside' }).press('Enter');
  const target = page.locator(':target');
  assert.match(await target.innerText(), /grid.get.inside failing\s+Inside the grid, get MUST[^]*1 of 2 passed/);
  await lookAt(page, screenshots, 'rule-met');
  await target.getByText('1 did not pass').click();
  await target.getByRole('link', { name: markup }).click();
  assert.equal(await target.locator('h3 code').innerText(), markup);
}

/** Changes four goldens, and accepts two with the page's command. @param {Page} page @param {string} folder */
async function reviewGoldens(page, folder) {
  /** @param {string} color @param {string} verb */
  const golden = (color, verb) => {
    const scenes = ['a', `it's ${markup}`, 'c', 'd'].map((id, index) => ({
      ...cases[4],
      id,
      steps: [
        { op: 'frameBegin' },
        { op: 'col.set', args: ['fillStyle', color] },
        { op: 'col.fillRect', args: [0, 0, 8, 6] },
        { op: 'read', args: ['scene'], want: { $png: `it's $${index}.png` } },
      ],
    }));
    writeFileSync(join(folder, 'scenes.json'), JSON.stringify({ format: 1, cases: scenes }));
    spawnSync(resolve(tycho), ['golden', verb, 'scenes.json', '--backend', 'software', '--html', 'page'], { cwd: folder });
    return page.goto(pathToFileURL(join(folder, 'page', 'index.html')).href);
  };
  await golden('red', 'update');
  await golden('blue', 'check');
  const changes = page.locator('.change');
  assert.equal(await changes.count(), 4);

  const [want, got] = [0, 1].map((place) => changes.nth(0).locator('.frame').nth(place));
  /** The leftmost pixels of a frame. @param {typeof want} frame */
  const leftOf = async (frame) => page.screenshot({ clip: { x: 0, y: 0, ...(await frame.boundingBox()), width: 8, height: 8 } });
  assert.notDeepEqual(await leftOf(want), await leftOf(got));
  await changes.nth(0).getByLabel('Slide').fill('25');
  assert.deepEqual(await leftOf(want), await leftOf(got));
  assert.equal((await want.locator('.wipe').boundingBox())?.width, (8 * 16) / 4);

  const command = page.locator('.accept pre');
  assert.equal(await command.textContent(), '');
  await page.getByLabel('Tick all').check();
  for (const index of [0, 2]) await changes.nth(index).getByLabel('Accept').uncheck();
  await lookAt(page, screenshots, 'review');
  assert.equal(spawnSync('sh', ['-c', await command.innerText()], { cwd: folder }).status, 0);
  await golden('blue', 'check');
  assert.deepEqual(await changes.locator('h3 code').allInnerTexts(), ["it's $0.png", "it's $2.png"]);

  await golden('blue', 'update');
  assert.deepEqual(await changes.nth(0).locator('figcaption').first().allInnerTexts(), ['before']);
  assert.equal(await page.getByRole('checkbox').count(), 0);
}

await inChromium(async (page, folder) => {
  await openReport(page, folder, cases);
  await lookAt(page, screenshots, 'report');
  await readFailures(page);
  await readCauses(page, folder);
  await readHowMuchIsMet(page, folder);
  await reviewGoldens(page, folder);
});
console.log('The HTML report works.');
