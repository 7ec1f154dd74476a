import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { inflateSync } from 'node:zlib';
import { seeFlockMove } from './flock-jobs';
import { hasTitle, openGraph, SMALL_FLOCK, type Job } from './job';
import type { Page } from './page';
import { withScriptFirst } from './site';

export const EDITOR_JOBS: Record<string, Job> = {
  async 'the buttons'(page) {
    await openGraph(page);
    await page.press('Dark theme');
    const spilt = await page.run<string[]>(`return [...document.querySelectorAll('button')]
      .filter((each) => each.scrollWidth > each.clientWidth + 2 || each.scrollHeight > each.clientHeight + 2)
      .map((each) => each.ariaLabel ?? each.innerText)`);
    assert.deepEqual(spilt, [], `These do not hold their labels: ${spilt.join(', ')}.`);
    return 'each holds its label, the upright one of the palette too';
  },

  async wire(page) {
    await openGraph(page);
    await wire(page, 'roam', 'force', 'birds', 'steering');
    await hasSteering(page, ['gather', 'roam']);
    await page.shortcut('z');
    await hasSteering(page, ['gather']);
    return 'a dragged wire joins two nodes, and Ctrl+Z takes it away';
  },

  async 'copy and paste'(page) {
    await openGraph(page);
    await page.clickAt(await page.locate('roam'));
    await page.shortcut('c');
    await page.shortcut('v');
    await page.until('a second Wander', async () => {
      return Object.values((await page.document()).nodes).filter(({ type }) => type === 'wander').length === 2;
    });
    return "a node goes through the system's clipboard";
  },

  async 'open and save'(page) {
    await openGraph(page);
    await openFile(page);
    const saved = JSON.parse(String(await page.download('Save', 'vögel.json'))) as typeof SMALL_FLOCK;
    assert.deepEqual(saved.nodes, SMALL_FLOCK.nodes);
    return 'a chosen file opens, and is saved with the same nodes';
  },

  async autosave(page) {
    await openGraph(page);
    await page.clickAt(await page.locate('birds'));
    await page.enter('Count', '37');
    await page.shows(/Autosaved/);
    await page.reload();
    await page.until('37 agents', async () => (await page.status()).agents === 37);
    return 'a typed value outlasts a reload';
  },

  async share(page) {
    await openGraph(page);
    await page.press('Share', 'Copy editor link');
    await page.shows(/Copied/);
    const linkIn = async (box: string): Promise<string> =>
      (await (await page.control('input', box)).getAttribute('value'))!;
    const editor = await linkIn('Editor link');
    const player = await linkIn('Player link');
    const inLink = JSON.parse(String(inflateSync(Buffer.from(editor.split('.').at(-1)!, 'base64url'))));
    assert.deepEqual(inLink.nodes, SMALL_FLOCK.nodes);
    await page.open(player);
    await hasTitle(page, SMALL_FLOCK.title);
    await seeFlockMove(page);
    return 'the link is copied and holds the graph, and the player plays it';
  },

  async 'a lesson'(page) {
    await page.open(page.site.served + '?new');
    await page.press('Study', 'Lessons', '1. Separation', 'An even spread, heading every way', 'Next');
    await hasGoals(page, 'missed');
    await page.press('Separation');
    await wire(page, 'near', 'neighbours', 'separation', 'neighbours');
    await wire(page, 'separation', 'force', 'birds', 'steering');
    await hasGoals(page, 'met');
    await page.press('Next');
    await hasGoals(page, 'missed');
    await page.clickAt(await page.locate('separation'));
    await page.enter('Distance', '3.5');
    await page.enter('Weight', '12');
    await hasGoals(page, 'met');
    await page.press('Next');
    await page.enter(
      'While the Radius of Neighbours is 4 m, why does a Distance above 4 m change nothing more?',
      'Unseen',
    );
    await page.press('Next');
    await page.enter('Your name', 'Ada');
    const handIn = String(await page.download('Save the hand-in', 'ada-1-separation.json'));
    assert.match(handIn, /Unseen/);
    return 'the first lesson goes from its prediction to its hand-in, and its goals go from missed to met';
  },

  async 'the single file'(page) {
    await page.open(`${page.site.singleFile}?new`);
    await openFile(page);
    await seeFlockMove(page);
    await page.press('Export', 'Web page', 'Open as a player, with only the viewport and the blackboard’s sliders');
    const exported = page.write('exported.html', await page.download('Save the page', 'vögel.html'));
    await page.open(pathToFileURL(exported).href);
    await hasTitle(page, 'Vögel');
    await seeFlockMove(page);
    return 'it opens a graph from the disk, and the page that it exports plays';
  },

  async 'an old browser'(page) {
    const file = readFileSync(new URL(page.site.singleFile), 'utf8');
    const old = page.write('old.html', withScriptFirst(file, 'delete self.CompressionStream'));
    await page.driver.get(pathToFileURL(old).href);
    await page.shows(/^This browser is too old/);
    return 'one that lacks a feature is told which versions will do';
  },

  async offline(page) {
    await page.open(page.site.hosted);
    assert.equal(await page.run('return crossOriginIsolated'), false);
    await page.run('engine.play()');
    await page.until('the service worker', () =>
      page.run<boolean>('return Boolean(navigator.serviceWorker.controller)'),
    );
    await page.reload();
    assert.ok(await page.run('return crossOriginIsolated'), 'The second visit is not isolated.');
    page.site.stopHosting();
    await page.reload();
    await page.run('engine.step()');
    await page.until('a step', async () => (await page.status()).steps > 0);
    return 'on a plain host the second visit is isolated, and the third needs no host';
  },
};

async function openFile(page: Page): Promise<void> {
  await page.giveFile(page.write('chosen.json', JSON.stringify({ ...SMALL_FLOCK, title: 'Vögel' })), 'Open');
  await hasTitle(page, 'Vögel');
  await page.run('engine.pause()');
}

async function wire(page: Page, source: string, output: string, target: string, input: string): Promise<void> {
  await page.drag(await page.locate(source, `out:${output}`), await page.locate(target, `in:${input}`));
}

async function hasSteering(page: Page, sources: readonly string[]): Promise<void> {
  const { from } = (await page.document()).nodes.birds!.inputs!.steering as { from: string | string[] };
  assert.deepEqual([from].flat(), sources);
}

async function hasGoals(page: Page, state: 'met' | 'missed'): Promise<void> {
  await page.until(`the step's goals to be ${state}`, async () => {
    const states = await page.run<string[]>(
      `return [...document.querySelectorAll('[aria-label=Goals] > li')].map((goal) => goal.dataset.state)`,
    );
    return states.length > 0 && states.every((each) => each === state);
  });
}
