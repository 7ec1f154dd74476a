import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { button, downloaded, enter, field, ready, region } from './support/app';
import { add, choose, picture, pull, startEmpty, test, tidy, type } from './support/guide';

const TASK =
  'Raise **Radius** on the Neighbours node until the birds fly one way. Find the smallest radius that works.';

async function doLesson(page, radius, state) {
  const lesson = region(page, 'Lesson');
  const goal = lesson.getByRole('list', { name: 'Goals' }).getByRole('listitem').first();
  await lesson.getByRole('radio', { name: 'No' }).check();
  await button(lesson, 'Next').click();
  await expect(goal).toHaveAttribute('data-state', 'missed');
  await tidy(page);
  await type(page, 'neighbours', 'radius', radius);
  await expect(goal).toHaveAttribute('data-state', state);
}

test('the guide for lecturers can be followed @long', async ({ page, browser }, info) => {
  test.slow();
  const dialog = page.getByRole('dialog');
  await startEmpty(page);
  await add(page, 'species');
  await type(page, 'species', 'count', '200');
  await pull(page, 'species', 'in:steering', 'alignment');
  await pull(page, 'alignment', 'in:neighbours', 'neighbours');

  await choose(page, 'Study', 'Write a lesson');
  await enter(dialog, 'Lesson title', 'Fly as one');
  await enter(dialog, 'Step title', 'Predict');
  await enter(dialog, 'Question', 'Each bird sees 4 m. Will all 200 agree on one heading?');
  await field(dialog, 'Choices').fill('Yes\nNo');
  await button(dialog, 'Add a step').click();
  await enter(dialog, 'Step title', 'Widen the view');
  await field(dialog, 'Text').fill(TASK);
  await enter(dialog, 'Question', 'Why does the radius matter?');
  await button(dialog, 'Add a goal').click();
  await enter(dialog, 'Seeds', '3');
  await picture(page, 'lecturer-write', dialog);
  await button(dialog, 'Add a goal').click();
  await field(dialog, 'Measure').last().selectOption('Uses the node');
  await expect(field(dialog, 'Goal 2')).toContainText('Wired in only once');
  await button(dialog, 'Palette and rules').click();
  await dialog.getByLabel('Offer only some nodes').check();
  await button(field(dialog, 'alignment'), 'Weight').click();
  await button(dialog, 'Done').click();

  await button(page, 'Try it as a student').click();
  await doLesson(page, '12', 'met');
  await button(page, 'Check this lesson').click();
  await expect(dialog.getByRole('status')).toContainText('The solution passes, and of 6 wrong answers none does');
  await button(dialog, 'Close').click();
  await button(page, 'Back to writing').click();
  await button(page, 'The graph as it was given').click();
  await button(dialog, 'Share the lesson').click();
  const link = await field(page, 'Editor link').inputValue();
  const saved = await downloaded(page, () => button(dialog, 'Save as a file').click());
  expect(saved.name).toBe('fly-as-one.json');
  await page.keyboard.press('Escape');
  await choose(page, 'Export', 'Web page');
  const single = await downloaded(page, () => button(page, 'Save the page').click());
  writeFileSync(info.outputPath(single.name), single.text);
  await page.keyboard.press('Escape');

  const handIns = [];
  for (const [name, address, radius, state, reason] of [
    ['Ada', link, '12', 'met', 'A wider view links the small groups, so one heading can spread.'],
    ['Ben', pathToFileURL(info.outputPath(single.name)).href, '5', 'missed', 'They copy more birds.'],
  ]) {
    const student = await browser.newPage();
    await student.goto(address);
    await ready(student);
    await doLesson(student, radius, state);
    await student.getByLabel('Why does the radius matter?').fill(reason);
    if (name === 'Ada') await picture(student, 'lecturer-student', { x: 0, y: 44, width: 912, height: 440 });
    await button(student, 'Next').click();
    await enter(student, 'Your name', name);
    const file = await downloaded(student, () => button(student, 'Save the hand-in').click());
    handIns.push({ name: file.name, mimeType: 'application/json', buffer: Buffer.from(file.text) });
    await student.close();
  }

  await choose(page, 'Study', 'Mark hand-ins');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose files').click()]);
  await chooser.setFiles(handIns);
  await expect(dialog).toContainText('1 of 2 passed');
  await picture(page, 'lecturer-marks', dialog);
  const marks = await downloaded(page, () => button(page, 'Save as CSV').click());
  expect(marks.text).toMatch(/,Ada,passed,.*one heading can spread[^]*,Ben,failed,/);
});
