import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect } from '@playwright/test';
import {
  button,
  centreOf,
  documentOf,
  downloaded,
  enter,
  expectTitle,
  field,
  openFile,
  ready,
  region,
  reload,
  select,
  start,
  testWithoutGl as test,
} from './support/app';
import { ALIGNMENT, bytesOf, handIn, LESSON } from '../support/hand-ins';
import { clickOn } from './support/canvas';

const dialogOf = (page) => page.getByRole('dialog');
const stepsOf = async (page) => (await documentOf(page)).lesson.steps;

async function openWriter(page) {
  await button(page, 'Study').click();
  await page.getByRole('menuitem', { name: 'Write a lesson', exact: true }).click();
}

/** As a hand does it: the page has time to move between the press and the release. */
async function slowClick(page, locator) {
  const { x, y } = await centreOf(locator);
  await page.mouse.click(x, y, { delay: 80 });
}

async function setCount(page, count) {
  await select(page, 'birds');
  await enter(region(page, 'Inspector'), 'Count', String(count));
}

async function sharedCount(page) {
  await button(page, 'Share').click();
  const link = await field(page, 'Editor link').inputValue();
  const isWarned = await page.getByText('Your changes to the graph are left out').isVisible();
  await button(page, 'Close').click();
  const { nodes } = JSON.parse(inflateSync(Buffer.from(link.split('.').at(-1), 'base64url')));
  return [nodes.birds.inputs.count, isWarned];
}

test('the lesson editor keeps what is typed, however it is left @long', async ({ page }) => {
  await start(page);
  await openWriter(page);
  await field(page, 'Question').fill('Will they?');
  await slowClick(page, button(page, 'Add a goal'));
  expect(await stepsOf(page)).toMatchObject([{ question: 'Will they?', goals: [{}] }]);

  for (const [label, key, leave] of [
    ['Text', 'text', () => page.keyboard.press('Escape')],
    ['Step title', 'title', () => page.keyboard.press('Escape')],
    ['Question', 'question', () => page.mouse.click(5, 5)],
    ['Text', 'text', () => slowClick(page, button(page, 'Close'))],
  ]) {
    const text = `${(await stepsOf(page))[0][key]} and more`;
    await field(dialogOf(page), label).fill(text);
    await leave();
    await expect(dialogOf(page)).toBeHidden();
    expect((await stepsOf(page))[0][key]).toBe(text);
    await button(page, 'Edit the steps').click();
  }

  const seconds = field(page, 'Seconds');
  for (const leave of [
    () => page.keyboard.press('Escape'),
    () => page.mouse.click(5, 5),
    ...['Done', 'Close', 'Add a step', 'Palette and rules', 'Share the lesson'].map(
      (name) => () => button(page, name).click(),
    ),
  ]) {
    await seconds.fill('soon');
    await leave();
    await expect(dialogOf(page).getByRole('alert')).toContainText('number');
    await expect(seconds).toHaveValue('soon');
    await button(page, 'Discard its text').click();
    await expect(seconds).toHaveValue('20');
  }
  // The message goes as the text is taken, which moves all that is under it.
  await enter(page, 'Seconds', 'soon');
  await seconds.fill('12');
  await slowClick(page, button(page, 'Add a goal'));
  expect((await stepsOf(page))[0].goals).toMatchObject([{ seconds: 12 }, {}]);

  await button(page, 'Palette and rules').click();
  await page.getByLabel('Offer only some nodes').check();
  await field(page, 'Add to the palette').selectOption('alignment');
  await page.getByLabel('Offer only some nodes').uncheck();
  await page.getByLabel('Offer only some nodes').check();
  expect((await documentOf(page)).lesson.palette).toEqual(['alignment']);
  await button(page, 'Done').click();

  await field(region(page, 'Inspector'), 'Description').fill('A paragraph');
  await page.keyboard.press('Escape');
  expect((await documentOf(page)).description).toBe('A paragraph');

  await field(region(page, 'Inspector'), 'Seed').fill('ninety');
  await clickOn(page, 'birds');
  await expect(region(page, 'Messages')).toContainText('Seed was not changed');
});

test('a lecturer is still writing on coming back, and no edit is left out in silence @long', async ({
  page,
  context,
}) => {
  await start(page);
  await openWriter(page);
  await enter(page, 'Question', 'Why?');
  await button(page, 'Done').click();
  const saved = await downloaded(page);
  await page.close();

  const tab = await context.newPage();
  const mode = tab.locator('.lesson-mode');
  await tab.goto('/');
  await ready(tab);
  await expect(region(tab, 'Lesson')).toContainText('You are editing');
  await setCount(tab, 21);
  await reload(tab);
  await expect(mode).toHaveText('Writing');
  await setCount(tab, 22);
  expect(await sharedCount(tab)).toEqual([22, false]);

  await button(tab, 'Try it as a student').click();
  await reload(tab);
  await expect(region(tab, 'Lesson')).toContainText('You are trying it as a student');
  await setCount(tab, 23);
  expect(await sharedCount(tab)).toEqual([22, true]);
  await button(tab, 'Back to writing').click();
  await button(tab, 'The graph as it is now').click();
  await button(tab, 'Done').click();
  expect(await sharedCount(tab)).toEqual([23, false]);
  await button(tab, 'Undo').click();
  await expect(mode).toHaveText('Student');

  await openFile(tab, readFileSync('graphs/lessons/2-alignment.json', 'utf8'));
  await expectTitle(tab, '2. Alignment');
  await expect(mode).toHaveText('Student');
  await openFile(tab, saved.text);
  await expect(mode).toHaveText('Writing');
});

test('a lecturer keeps their place and their solution, and is told of older links @long', async ({ page, context }) => {
  const goals = [
    { uses: 'alignment', also: ['drag'], seconds: 0.2 },
    ...Array(4).fill({ measure: 'speed', over: 0, seconds: 0.2 }),
  ];
  await page.setViewportSize({ width: 1366, height: 768 });
  await start(page, {
    ...LESSON,
    nodes: { ...LESSON.nodes, align: ALIGNMENT },
    lesson: { steps: [{ id: 'read' }, { id: 'do', goals }] },
  });
  await openWriter(page);
  await button(page, '2. Step').click();
  await field(page, 'Step title').fill('Align');
  await page.keyboard.press('Escape');
  await button(page, 'Edit the steps').click();
  await expect(field(page, 'Step title')).toHaveValue('Align');
  await expect(button(page, 'Add a goal')).toBeInViewport({ ratio: 1 });
  await page.getByLabel('Wired in only once').check();
  await expect(field(page, 'Node 2')).toHaveValue('drag');
  await field(page, 'Node 3').selectOption('wander');
  expect((await stepsOf(page))[1].goals[0]).toMatchObject({ also: ['drag', 'wander'], most: 1 });

  const older = page.getByText('hold the older version');
  await button(page, 'Share the lesson').click();
  await expect(field(page, 'Editor link')).toBeVisible();
  await expect(older).toBeHidden();
  await button(page, 'Close').click();
  await setCount(page, 9);
  await button(page, 'Share').click();
  await expect(older).toBeVisible();
  await button(page, 'Close').click();

  await button(page, 'Try it as a student').click();
  await select(page, 'align');
  await enter(region(page, 'Inspector'), 'Weight', '2.75');
  await button(page, 'Back to writing').click();
  await button(page, 'The graph as it was given').click();
  await enter(page, 'Question', 'Why?');
  await button(page, 'Done').click();
  const saved = await downloaded(page);
  expect(saved.text).not.toContain('2.75');

  await button(page, 'Study').click();
  await page.getByRole('menuitem', { name: 'Mark hand-ins', exact: true }).click();
  await expect(dialogOf(page)).toContainText('Against');
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose files').click();
  await (
    await chooser
  ).setFiles({ name: 'bo.json', mimeType: 'application/json', buffer: Buffer.from(bytesOf(handIn('Bo'))) });
  await page.locator('.marking tbody th button').click();
  for (const arrive of [() => ready(page), () => reload(page)]) {
    await expect(button(page, 'Back to the marks')).toBeVisible();
    await arrive();
    await expect(field(page, 'Notes on this hand-in')).toContainText('birds.count was 12, not 9');
    await expect(field(page, 'Your name')).toHaveValue('Bo');
    await expect(page.locator('.lesson-banner, .lesson-ignored')).toHaveCount(0);
  }
  await page.close();

  const tab = await context.newPage();
  await tab.goto('/');
  await ready(tab);
  await openFile(tab, saved.text);
  await button(tab, 'Edit the steps').click();
  await button(tab, 'Check this lesson').click();
  await expect(dialogOf(tab)).toContainText('your latest try as a student');
  const solution = await downloaded(tab, () => button(tab, 'Save the solution').click());
  expect(JSON.parse(solution.text).nodes.align.inputs.weight).toBe(2.75);
  await expect(field(tab, 'Findings')).toContainText('Offer only some nodes');
});
