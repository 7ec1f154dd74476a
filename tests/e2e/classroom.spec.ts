import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import {
  button,
  documentOf,
  downloaded,
  enter,
  field,
  inputsOf,
  locate,
  ready,
  region,
  reload,
  start,
  statusOf,
  testWithoutGl as test,
} from './support/app';
import { apart, clickOn, wire } from './support/canvas';

const flockwright = (...args) =>
  execFileSync(process.execPath, ['dist/cli/flockwright.js', ...args], { stdio: 'pipe' });
const goalsOf = (page) => page.getByRole('list', { name: 'Goals' }).getByRole('listitem');
const hasRun = (page) => page.waitForFunction(() => window.flockwright?.engine.status.value?.steps > 0);

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

async function addRule(page, title) {
  const before = (await documentOf(page)).nodes;
  await button(region(page, 'Palette'), title).click();
  const id = Object.keys((await documentOf(page)).nodes).find((each) => !before[each]);
  // A student's very first node counts as their own, and not as one that the lesson laid out.
  await expect.poll(async () => (await statusOf(page)).problems.map(({ path }) => path[0])).toContain(id);
  await wire(page, 'near', 'neighbours', id, 'neighbours');
  await wire(page, id, 'force', 'birds', 'steering');
  return id;
}

async function setValue(page, id, label, text) {
  await clickOn(page, id);
  await enter(region(page, 'Inspector'), label, text);
}

/** A trackpad sends two fingers as a wheel, and a pinch as a wheel with Control. */
async function panAndPinch(page) {
  const places = () => Promise.all([locate(page, 'near'), locate(page, 'birds')]);
  const [near, birds] = await places();
  await page.mouse.move(near.x + 150, near.y - 120);
  await page.mouse.wheel(-12, 24);
  await expect.poll(async () => (await places())[0].y).toBeCloseTo(near.y - 24, 0);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, 8);
  await page.keyboard.up('Control');
  await expect.poll(async () => apart(...(await places()))).toBeLessThan(apart(near, birds) - 5);
}

test('a lecturer writes a lesson, a student finishes it across a reload, and the lecturer marks it', async ({
  page,
  browser,
}, info) => {
  const { lesson: _lesson, ...graph } = JSON.parse(readFileSync('graphs/lessons/2-alignment.json', 'utf8'));
  await start(page, graph);
  await choose(page, 'Study', 'Write a lesson');
  await enter(page, 'Lesson title', 'Week 3');
  await field(page, 'Text').fill('Make them **agree** <b>now</b>.');
  await enter(page, 'Question', 'Will they?');
  await field(page, 'Choices').fill('Yes\nNo');
  await button(page, 'Add a step').click();
  await enter(page, 'Question', 'Why?');
  await button(page, 'Add a goal').click();
  await enter(page, 'Seconds', '15');
  await button(page, 'Palette and rules').click();
  await page.getByLabel('Offer only some nodes').check();
  await field(page, 'Add to the palette').selectOption('alignment');
  await button(page.getByRole('group', { name: 'near' }), 'View angle').click();
  await button(page, 'Share the lesson').click();
  const link = await field(page, 'Editor link').inputValue();
  await button(page, 'Close').click();

  const student = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await student.goto(link);
  await ready(student);
  await expect(region(student, 'Lesson')).toContainText('Make them agree <b>now</b>.');
  await student.getByLabel('Yes').check();
  await button(student, 'Next').click();
  await student.getByLabel('Why?').fill('They copy.');
  await addRule(student, 'Alignment');
  await reload(student);
  await expect(student.getByLabel('Why?')).toHaveValue('They copy.');
  await expect(goalsOf(student)).toHaveText([/within 15 s\s*Not yet/]);
  await student.goto(link);
  await button(student, 'Continue that work').click();
  await expect(student.getByLabel('Why?')).toHaveValue('They copy.');
  await ready(student);
  await panAndPinch(student);
  await setValue(student, 'near', 'View angle', '90');
  await button(student, 'Put back').click();
  await setValue(student, 'near', 'Radius', '10');
  await expect(goalsOf(student)).toHaveText([/Met/]);
  for (const name of ['Graph', 'Viewport'])
    expect((await region(student, name).boundingBox()).width).toBeGreaterThan(450);
  await button(student, 'Next').click();
  await student.getByLabel('Your name').fill('=Ada');
  const handIn = await downloaded(student, () => button(student, 'Save the hand-in').click());
  await student.close();

  const pile = info.outputPath('week-3');
  mkdirSync(pile, { recursive: true });
  writeFileSync(`${pile}/${handIn.name}`, handIn.text);
  writeFileSync(`${pile}/cut.json`, handIn.text.slice(0, 99));
  writeFileSync(`${pile}/idle.json`, JSON.stringify(graph));
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [pile], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  await expect(page.getByText('1 of 3 passed')).toBeVisible();
  const { text } = await downloaded(page, () => button(page, 'Save as CSV').click());
  expect(text.split('\n')).toEqual([
    'file,name,result,goals met,goals,reason,Polarisation over 0.9 within 15 s,goal 1 value,Will they?,Why?,notes,answered,hand-ins,platform name,lesson',
    expect.stringMatching(/^week-3\/ada-week-3.json,"'=Ada",passed,1,1,,met,0.9\d+,Yes,They copy.,,2,1,,Week 3$/),
    expect.stringMatching(/^week-3\/cut.json,,broken,0,1,"Not valid JSON at line 4/),
    expect.stringMatching(/^week-3\/idle.json,,failed,0,1,,missed/),
    '',
  ]);
});

test('an exported page sweeps to the command’s numbers, plays a cell, and exports a player @long', async ({
  page,
}, info) => {
  const [graph, html, player] = ['graph.json', 'page.html', 'player.html'].map((name) => info.outputPath(name));
  flockwright('page', 'graphs/flocks-of-50-and-5.json', '--out', html);
  await page.goto(pathToFileURL(html).href);
  await ready(page);
  await choose(page, 'Study', 'Sweep');
  await expect(page.getByRole('menu')).toBeHidden();
  await enter(page, 'Steps', '30');
  await enter(page, 'Seeds', '2');
  await button(page, 'Run').click();
  await expect(page.getByText('8 of 8 runs')).toBeVisible();
  const runs = await downloaded(page, () => button(page, 'Save the runs as CSV').click());
  await page.getByTitle('Play Alignment 1, Separation 12, Cohesion 1').click();
  await button(page, 'Play seed 2').click();
  expect([await inputsOf(page, 'separation'), await documentOf(page), await statusOf(page)]).toMatchObject([
    { value: 12 },
    { seed: 2 },
    { choice: 'cpu' },
  ]);
  await expect(page.getByText(/seed 2: stopped at step 30\..*as in the sweep/)).toBeVisible();
  writeFileSync(graph, (await downloaded(page)).text);
  expect(String(flockwright('sweep', graph))).toBe(runs.text);

  await choose(page, 'Export', 'Web page');
  await page.getByLabel('Open as a player').check();
  writeFileSync(player, (await downloaded(page, () => button(page, 'Save the page').click())).text);
  await page.goto(pathToFileURL(player).href);
  await hasRun(page);
  await expect(page.getByRole('link', { name: 'Open in the editor' })).toBeVisible();
  expect((await documentOf(page)).seed).toBe(2);
});
