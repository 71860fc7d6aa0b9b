// node site_test.mjs TYCHO [SCREENSHOT_FOLDER]: writes the spec's site, follows each link, and uses it in headless Chromium.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { inChromium, lookAt, markup } from './page_testing.mjs';
/** @import { Page } from './page_testing.mjs' */

const [built, screenshots] = process.argv.slice(2);
const ownPage = `# A trial

${markup} as grid.get.edge. See [the picture](trial.png), [again](#again-1) and [the manual](../tools/cli/README.md#files).

![A trial picture](trial.png)

## Again

## Again

> **\`trial.one\`** It MUST be one.
> **\`trial.two\`** It MUST follow \`trial.one\`.
`;

/** The program where it would be installed, with one more page in its spec. @param {string} prefix */
function install(prefix) {
  const [from, to] = [resolve(built, '../../share/tycho'), join(prefix, 'share/tycho')];
  cpSync(built, join(prefix, 'bin/tycho'));
  cpSync(join(from, 'spec'), join(to, 'spec'), { recursive: true, dereference: true });
  for (const name of ['reference', 'conformance']) symlinkSync(join(from, name), join(to, name));
  const pictures = join(from, 'conformance/cases/render/want');
  cpSync(join(pictures, readdirSync(pictures)[0]), join(to, 'spec/trial.png'));
  writeFileSync(join(to, 'spec/trial.md'), ownPage);
  return (/** @type {string[]} */ ...words) => spawnSync(join(prefix, 'bin/tycho'), ['spec', ...words], { cwd: prefix, encoding: 'utf8' });
}

/** @param {ReturnType<typeof install>} spec @param {string} site */
function writeAmongOtherFiles(spec, site) {
  mkdirSync(site);
  writeFileSync(join(site, 'search.html'), 'mine');
  const refused = spec('--html', site);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /search\.html: a file is there that is not a page of tycho's spec/);
  assert.deepEqual(readdirSync(site), ['search.html']);
  for (const words of [[''], ['-'], [join(site, 'search.html')], ['other', 'grid'], ['other', '--coverage']]) {
    assert.equal(spec('--html', ...words).status, 2, words.join(' '));
  }

  renameSync(join(site, 'search.html'), join(site, 'notes.txt'));
  writeFileSync(join(site, 'grid.html'), '<meta name="generator" content="tycho spec">An older page');
  const written = spec('--html', site);
  assert.equal(written.status, 0, written.stderr);
  assert.equal(readFileSync(join(site, 'notes.txt'), 'utf8'), 'mine');
}

/** No link is dead, each page is reached from the first, and each rule has its anchor. @param {string} site @param {string} ruleList */
function followEveryLink(site, ruleList) {
  /** @param {string} text @param {RegExp} pattern */
  const all = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
  const anchors = new Map();
  const queue = [{ from: '', url: pathToFileURL(join(site, 'index.html')) }];
  for (const { from, url } of queue) {
    if (url.protocol !== 'file:') continue;
    const file = fileURLToPath(url);
    if (!anchors.has(file)) {
      assert.ok(existsSync(file) && file.startsWith(site), `${from} links to ${file}`);
      const text = readFileSync(file, 'utf8');
      const ids = all(text, /<\w+ [^>]*?\bid="([^"]*)"/g);
      anchors.set(file, new Set(ids));
      assert.equal(anchors.get(file).size, ids.length, `${file} has an anchor twice`);
      const targets = [...all(text, /<\w+ [^>]*?\b(?:href|action)="([^"]*)"/g), ...all(text, /"url":"([^"]*)"/g)];
      for (const target of new Set(targets)) queue.push({ from: file, url: new URL(target, url) });
    }
    assert.ok(!url.hash || anchors.get(file).has(decodeURIComponent(url.hash.slice(1))), `${from} links to ${url}`);
  }
  const pages = readdirSync(site, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.html'));
  assert.deepEqual(pages.filter((name) => !anchors.has(join(site, name))), []);
  const everyAnchor = new Set([...anchors.values()].flatMap((ids) => [...ids]));
  assert.deepEqual(all(ruleList, /^(\S+)/gm).filter((id) => !everyAnchor.has(id)), []);
}

/** From the first page to a rule, by keyboard alone. @param {Page} page */
async function search(page) {
  await lookAt(page, screenshots, 'index');
  for (let stop = 0; stop < 7; ++stop) await page.keyboard.press('Tab');
  await page.keyboard.type('Smallest BOX takeDirty');
  await page.keyboard.press('Enter');
  const hits = page.locator('.found a');
  assert.equal(await hits.first().innerText(), 'grid.dirty.bounds');
  const box = page.getByRole('searchbox');
  await box.fill(`${markup} (nowhere`);
  assert.equal(await page.getByRole('status').innerText(), 'Nothing holds all of those words.');
  await box.fill('takedirty');
  assert.equal(await hits.first().innerText(), 'grid takeDirty');
  await box.fill('grid');
  await page.getByRole('button', { name: 'Show more' }).click();
  assert.equal(await hits.count(), 100);
  await box.fill('grid.dirty.bounds');
  await lookAt(page, screenshots, 'search');
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await page.waitForURL('**/grid.html#grid.dirty.bounds');
}

/** @param {Page} page */
async function leaveRuleEachWay(page) {
  const target = page.locator(':target');
  assert.match(await target.innerText(), /MUST be the smallest box[^]*\d+ cases, \d+ propert/);
  const rule = page.url();
  const ways = { Code: /\/\/.*\[grid\.dirty\.bounds\]/, Cases: /tycho check --only grid\//, Properties: /tycho prove --only grid\//, Ops: /takeDirty\(\) → list<box>/ };
  for (const [label, shown] of Object.entries(ways)) {
    await target.locator('summary').press('Enter');
    if (label === 'Code') {
      assert.match(await target.locator('pre').first().innerText(), shown);
      await lookAt(page, screenshots, 'rule');
    }
    await target.locator(`dt:text-is("${label}") + dd > a`).first().click();
    await page.waitForURL((url) => url.href !== rule);
    assert.match(await target.innerText(), shown);
    await lookAt(page, screenshots, label.toLowerCase());
    await target.getByRole('link', { name: 'grid.dirty.bounds' }).first().click();
    await page.waitForURL(rule);
  }
}

/** @param {Page} page @param {string} site */
async function readTextAndPictures(page, site) {
  const picturesShow = () => page.evaluate(() => document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0));
  await page.goto(pathToFileURL(join(site, 'trial.html')).href);
  const text = await page.locator('main p').first().innerText();
  assert.equal(text, `${markup.replace('&amp;', '&')} as grid.get.edge. See the picture, again and the manual (tools/cli/README.md).`);
  assert.deepEqual(await page.locator('main a').allInnerTexts(), ['grid.get.edge', 'the picture', 'again', 'trial.one', 'trial.two', 'trial.one']);
  assert.ok(await picturesShow());
  await page.goto(pathToFileURL(join(site, 'cases/render/recorded.html')).href);
  assert.ok(await picturesShow());
  await lookAt(page, screenshots, 'pictures');
}

await inChromium(async (page, folder) => {
  const spec = install(join(folder, 'installed'));
  const [written, site] = [join(folder, 'site'), join(folder, 'moved #1')];
  writeAmongOtherFiles(spec, written);
  renameSync(written, site);
  followEveryLink(site, spec().stdout);
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await search(page);
  await leaveRuleEachWay(page);
  await readTextAndPictures(page, site);
});
console.log("The spec's site works.");
