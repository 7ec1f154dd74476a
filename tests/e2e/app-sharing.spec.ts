import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { button, documentOf, downloaded, enter, expectTitle, field, fragmentOf, inputsOf } from './support/app';
import {
  openFile,
  ready,
  region,
  reload,
  select,
  slideToEnd,
  SMALL_FLOCK,
  start,
  testWithoutGl as test,
  withNodes,
} from './support/app';

async function recentTitles(page) {
  await button(page, 'Recent').click();
  await page.locator('.recent li').first().waitFor();
  const titles = await page.locator('.recent strong').allTextContents();
  await page.keyboard.press('Escape');
  return titles;
}

async function retitle(page, title) {
  await enter(page, 'Title', title);
  await expectTitle(page, title);
  await expect(page.getByRole('banner')).toContainText('Autosaved');
}

test('an edit survives a reload, and its link opens whole in a clean profile', async ({ page, browser }) => {
  const extras = {
    loose: { type: 'seek', position: [0, 300] },
    hill: { type: 'plateau', position: [0, 500], inputs: { height: 4 } },
    land: { type: 'terrain', position: [260, 500], inputs: { features: { from: 'hill' } } },
  };
  await start(page, withNodes(extras, { fromTheFuture: [1] }));
  await enter(page, 'Title', 'Edited');
  await reload(page);
  const edited = withNodes(extras, { fromTheFuture: [1], title: 'Edited' });
  expect(await documentOf(page)).toEqual(edited);

  await button(page, 'Share').click();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await button(page, 'Copy editor link').click();
  await expect(page.getByRole('dialog')).toContainText('Copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const embed = await field(page, 'Embed code').inputValue();
  const clean = await browser.newPage();
  await clean.goto(link);
  await ready(clean);
  expect(await documentOf(clean)).toEqual(edited);

  await clean.goto('/?new');
  await clean.setContent(embed);
  const player = clean.frameLocator('iframe');
  await button(player, 'Pause').click();
  await expect(player.getByRole('heading')).toHaveText('Edited');
  await expect(region(player, 'Viewport').locator('canvas').first()).toBeVisible();
  await expect(player.getByRole('region', { name: /Graph|Palette|Inspector/ })).toHaveCount(0);
  await slideToEnd(clean, field(player, 'Pull slider'));
  expect((await inputsOf(clean.frames()[1], 'pull')).value).toBe(8);
  await clean.close();
});

test('an old file keeps its values by name, whatever inputs its nodes have gained', async ({ page }) => {
  const inputs = { maxSpeed: 3, count: 12, colour: '#112233', mass: 5 };
  await start(page);
  await openFile(page, { flockwright: 1, title: 'Old', nodes: { birds: { type: 'species', inputs } } });
  await expectTitle(page, 'Old');
  await select(page, 'birds');
  for (const [label, value] of Object.entries({
    'Max speed': '3',
    Count: '12',
    Colour: '#112233',
    Mass: '5',
    'Min speed': '0',
  })) {
    await expect(field(page, label)).toHaveValue(value);
  }
  expect(JSON.parse((await downloaded(page)).text).nodes.birds.inputs).toEqual(inputs);
});

test('graphs open by drop, paste, link and gallery, and none overwrites the work before it @long', async ({
  page,
  context,
}, info) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const paste = async (text) => {
    await page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await region(page, 'Graph').click({ position: { x: 20, y: 200 } });
    await page.keyboard.press('Control+v');
  };
  await start(page);
  await enter(page, 'Title', 'Mine');

  const path = info.outputPath('dropped.json');
  writeFileSync(path, JSON.stringify(withNodes({}, { title: 'Dropped' })));
  const input = await context.newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await input.send('Input.dispatchDragEvent', {
      type,
      x: 500,
      y: 400,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
  await expectTitle(page, 'Dropped');
  await paste(JSON.stringify(withNodes({}, { title: 'Pasted' })));
  await expectTitle(page, 'Pasted');
  await paste(new URL(fragmentOf(withNodes({}, { title: 'Pasted link' })), page.url()).href);
  await expectTitle(page, 'Pasted link');
  await enter(page, 'Title', 'Changed link');
  await page.goto(`/${fragmentOf(withNodes({}, { title: 'Followed' }))}`);
  await expectTitle(page, 'Followed');

  await page.route('**/*.webp', (route) => route.abort());
  await button(page, 'Examples').click();
  await expect(page.locator('.card')).toHaveCount(
    readdirSync('graphs').filter((name) => name.endsWith('.json')).length,
  );
  await expect(page.locator('.card img').first()).toBeHidden();
  const { title } = JSON.parse(readFileSync('graphs/three-rules.json', 'utf8'));
  await page.locator('.card').getByText(title, { exact: true }).click();
  await expectTitle(page, title);
  await button(page, 'New').click();
  await expect(page.getByRole('application', { name: /Node graph/ })).toBeFocused();
  await expectTitle(page, 'Untitled');
  await reload(page);
  expect((await documentOf(page)).nodes).toEqual({});
  expect(await recentTitles(page)).toEqual(['Changed link', 'Pasted', 'Dropped', 'Mine']);

  await button(page, 'Recent').click();
  await button(page, 'Delete Pasted').click();
  await page.keyboard.press('Escape');
  expect(await recentTitles(page)).toEqual(['Changed link', 'Dropped', 'Mine']);
  await button(page, 'Recent').click();
  await page.getByRole('button', { name: /^Mine/ }).click();
  await expect.poll(() => documentOf(page)).toEqual({ ...SMALL_FLOCK, title: 'Mine' });
});

test('a graph too large for a link is offered as a file, and a link cut short says so @long', async ({ page }) => {
  const noise = createHash('shake256', { outputLength: 60_000 }).update('noise').digest('base64');
  await start(page, withNodes({}, { noise }));
  await button(page, 'Share').click();
  await expect(page.getByRole('alert')).toContainText('too large for a link');
  await expect(field(page, 'Editor link')).toHaveCount(0);
  const { text } = await downloaded(page, () => button(page, 'Save as a file').click());
  expect(JSON.parse(text).noise).toBe(noise);
  await page.keyboard.press('Escape');

  const cut = fragmentOf(SMALL_FLOCK).slice(0, -20);
  await page.goto(`/${cut}`);
  await expect(page.getByRole('alert')).toContainText('cut short');
  expect((await documentOf(page)).noise).toBe(noise);
  await page.goto(`/?view=player${cut}`);
  await expect(page.getByRole('alert')).toContainText('cut short');
});

test('two tabs on one graph each keep their own changes @long', async ({ page, context }) => {
  await start(page);
  await retitle(page, 'Shared');
  const second = await context.newPage();
  await second.goto('/');
  await ready(second);
  await expectTitle(second, 'Shared');
  await retitle(second, 'Second tab');
  await retitle(page, 'First tab');
  await Promise.all([reload(page), reload(second)]);
  await expectTitle(page, 'First tab');
  await expectTitle(second, 'Second tab');
  expect(await recentTitles(page)).toEqual(['First tab', 'Second tab']);
});

test('full storage is reported, and unsaved work is not left without asking @long', async ({ page }) => {
  await start(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No room', 'QuotaExceededError');
    };
  });
  await enter(page, 'Title', 'Precious');
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await button(page, 'New').click();
  await button(page, 'Cancel').click();
  await expectTitle(page, 'Precious');
  await button(page, 'New').click();
  const file = await downloaded(page, () => button(page.getByRole('dialog'), 'Save as a file').click());
  expect(JSON.parse(file.text).title).toBe('Precious');
  await expectTitle(page, 'Untitled');
});

test('with storage blocked the editor works, and says that it cannot autosave @long', async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  await start(page);
  await expect(page.getByRole('alert')).toContainText('does not let the page store anything');
  await enter(page, 'Title', 'Fleeting');
  await expect(page.getByRole('banner')).toContainText('Not autosaved');
});

test('a stored graph whose last start never ended is held back, and is still there @long', async ({ page }) => {
  // What a crash leaves behind: the draft, and the mark that it was starting.
  const draft = JSON.parse(readFileSync('tests/samples/draft-1.json', 'utf8'));
  await page.goto('/?new');
  await ready(page);
  await page.evaluate(async (record) => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open('flockwright'));
    await answer(database.transaction('drafts', 'readwrite').objectStore('drafts').put(record, record.id));
    localStorage.setItem(`flockwright.starting.${record.id}`, String(Date.now()));
  }, draft);
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText('crashed or froze');
  expect((await documentOf(page)).nodes).toEqual({});

  await button(page, 'Open it paused').click();
  await expectTitle(page, draft.title);
  await expect(page.getByRole('contentinfo')).toContainText(/40 agents\s*step 0\s*paused/);
  await reload(page);
  await expectTitle(page, draft.title);
});

test('a start that the simulation never finishes leaves its mark @long', async ({ page, context }) => {
  const address = `/${fragmentOf(SMALL_FLOCK)}`;
  await page.clock.install();
  await page.addInitScript(() => (Worker.prototype.postMessage = () => {}));
  await page.goto(address);
  await expectTitle(page, 'Small flock');
  await page.clock.fastForward(10_000);
  await page.goto('about:blank');

  const next = await context.newPage();
  await next.goto(address);
  await expect(next.getByRole('alert')).toContainText('“Small flock” was not opened');
});
