import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { bytesOf, EASY, handIn, HEAD_FOR, LESSON, zipOf } from '../support/hand-ins';
import {
  button,
  documentOf,
  downloaded,
  enter,
  expectTitle,
  field,
  openFile,
  ready,
  region,
  reload,
  start,
  statusOf,
  testWithoutGl as test,
} from './support/app';

const namesOf = (page) => page.locator('.marking tbody th strong');
const dialogOf = (page) => page.getByRole('dialog');

async function drop(page, name, content) {
  const path = test.info().outputPath(name);
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(path, bytesOf(content));
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
}

async function openMarking(page) {
  await button(page, 'Study').click();
  await page.getByRole('menuitem', { name: 'Mark hand-ins', exact: true }).click();
}

test('the table grows, outlasts a reload, and leads to a student’s run and back @long', async ({ page }) => {
  const answer = `${'They copy each other. '.repeat(30)}\n<b>The end.</b>`;
  await start(page, LESSON);
  await enter(region(page, 'Inspector'), 'Seed', '5');
  const own = await documentOf(page);
  await drop(
    page,
    'class.zip',
    zipOf({
      'Ada_1_assignsubmission_file_/work.json': handIn('', undefined, { answer }),
      'Bo_2_assignsubmission_file_/work.json': handIn('Bo', { go: HEAD_FOR }, { lesson: EASY }),
      'week-3.json': LESSON,
      'marks.csv': 'file,name',
    }),
  );
  await expect(dialogOf(page)).toContainText('1 of 2 passed, 1 of them with notes. 1 to review.');
  await expect(dialogOf(page)).toContainText('Skipped 2 files');
  const shown = page.locator('.marking tbody dd').first();
  expect(await shown.evaluate((box) => [box.innerText, box.scrollHeight - box.clientHeight])).toEqual([
    expect.stringContaining('<b>The end.</b>'),
    0,
  ]);
  await drop(page, 'late.json', handIn('Bo'));
  await expect(namesOf(page)).toHaveText(['Ada', 'Bo', 'Bo']);
  await expect(page.getByText('one of 2 hand-ins')).toHaveCount(2);

  await namesOf(page).nth(1).click();
  await expect(button(page, 'Back to the marks')).toBeVisible();
  await expect(page.getByLabel('Notes on this hand-in')).toContainText('It meets the goals only with Head For');
  expect(await documentOf(page)).toMatchObject({ nodes: { go: HEAD_FOR }, lesson: LESSON.lesson });
  await expect.poll(async () => (await statusOf(page))?.playing).toBe(true);
  await ready(page);
  await button(page, 'Back to the marks').click();
  await expect(namesOf(page)).toHaveText(['Ada', 'Bo', 'Bo']);
  expect(await documentOf(page)).toEqual(own);
  await expect(button(page, 'Undo')).toBeEnabled();

  await namesOf(page).first().click();
  await expect(button(page, 'Back to the marks')).toBeVisible();
  await reload(page);
  await button(page, 'Back to the marks').click();
  await expect(namesOf(page)).toHaveText(['Ada', 'Bo', 'Bo']);
  expect(await documentOf(page)).toEqual(own);

  await button(page, 'Remove late.json').click();
  await reload(page);
  await openMarking(page);
  await expect(namesOf(page)).toHaveText(['Ada', 'Bo']);
  const { text } = await downloaded(page, () => button(page, 'Save as CSV').click());
  expect(text).toContain('It adds Head For');
  await button(page, 'Close').click();
  await button(page, 'Recent').click();
  await expect(page.locator('.recent li')).toHaveCount(1);
});

test('marking follows the open lesson, and asks before it trusts a student’s file @long', async ({ page }) => {
  await start(page, { ...LESSON, title: 'Week 2' });
  await drop(page, 'two.zip', zipOf({ 'di.json': handIn('Di', {}, { title: 'Week 2' }) }));
  await expect(namesOf(page)).toHaveText(['Di']);
  await button(page, 'Close').click();

  await openFile(page, LESSON);
  await expectTitle(page, 'Week 3');
  await button(page, 'Hand in').click();
  await page.getByLabel('Your name').fill('Dr Who');
  await drop(page, 'three.zip', zipOf({ 'ada.json': handIn('Ada'), 'cy.json': handIn('Cy', {}, { lesson: EASY }) }));
  await expect(dialogOf(page)).toContainText('Against Week 3');
  await expect(namesOf(page)).toHaveText(['Ada', 'Cy']);
  await field(page, 'Lesson to mark against').selectOption('Week 2');
  await expect(namesOf(page)).toHaveText(['Di']);
  await button(page, 'Mark against the open lesson').click();

  for (const name of ['Cy', '']) {
    const buffer = Buffer.from(bytesOf(handIn(name, {}, { lesson: EASY })));
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      button(page, 'Choose the lesson’s file').click(),
    ]);
    await chooser.setFiles({ name: 'cy.json', mimeType: 'application/json', buffer });
    await expect(dialogOf(page).getByRole('alert')).toContainText(`holds the work of ${name || 'someone'}`);
    await button(page, 'Keep to “Week 3” as before').click();
    await expect(dialogOf(page)).toContainText('1 of 2 passed');
  }

  await button(page, 'Close').click();
  await openFile(page, handIn('Cy', {}, { lesson: EASY }));
  await expect.poll(async () => (await documentOf(page)).progress.name).toBe('Cy');
  await drop(page, 'late.zip', zipOf({ 'ed.json': handIn('Ed', {}) }));
  await expect(dialogOf(page).getByRole('alert')).toContainText('holds the work of Cy');
  await expect(button(page, 'Save as CSV')).toBeDisabled();
  await button(page, 'Keep to “Week 3” as before').click();
  await expect(dialogOf(page)).toContainText('1 of 3 passed');
});
