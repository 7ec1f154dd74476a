import { expect } from '@playwright/test';
import { button, documentOf, downloaded, expectTitle, ready, region, reload, start } from './support/app';
import { testWithoutGl as test } from './support/app';

const LESSON = {
  flockwright: 1,
  title: 'Week 1',
  nodes: {
    flock: { type: 'flock', inputs: { cohesion: 3.5 } },
    birds: { type: 'species', inputs: { count: 12, steering: { from: 'flock' } } },
  },
  lesson: { steps: [{ id: 'why', question: 'Why?' }], next: 'lessons/2-alignment' },
};
const SWEEP = { vary: [{ input: 'flock.radius', values: [1, 2] }], steps: 5, seeds: 1 };
const WORK = { sweep: SWEEP, progress: { name: 'Ada Lovelace', answers: { why: 'They copy.' } } };

const edit = (page, keys) => page.evaluate((set) => window.flockwright.store.edit((old) => ({ ...old, ...set })), keys);
const withInputs = (inputs, id = 'flock') => ({
  nodes: { ...LESSON.nodes, [id]: { ...LESSON.nodes[id], inputs: { ...LESSON.nodes[id].inputs, ...inputs } } },
});

async function doWork(page) {
  await page.getByLabel('Why?').fill('They copy.');
  await button(page, 'Next').click();
  await page.getByLabel('Your name').fill('Ada Lovelace');
  await edit(page, { sweep: SWEEP });
}

test('no way back to an older graph loses answers, name or sweep, and "Saved as" ends with a change', async ({
  page,
}) => {
  await start(page, LESSON);
  await button(page, 'Measures').click();
  await button(page, 'Twin run').click();
  await doWork(page);
  for (const [label, change] of [
    ['Back to A', withInputs({ radius: 9 })],
    ['Return to the starting graph', withInputs({ radius: 9 })],
    ['Put back', withInputs({ count: 2 }, 'birds')],
    ['Undo', withInputs({ radius: 9 })],
  ]) {
    await edit(page, change);
    await button(page, label).click();
    const { nodes, ...rest } = await documentOf(page);
    expect.soft(nodes, label).toEqual(LESSON.nodes);
    expect.soft(rest, label).toMatchObject(WORK);
  }

  const lesson = region(page, 'Lesson');
  for (const change of [
    () => edit(page, withInputs({ radius: 7 })),
    () => page.getByLabel('Your name').fill('Ada King'),
    async () => {
      await button(lesson, 'Back').click();
      await page.getByLabel('Why?').fill('They follow.');
      await button(page, 'Next').click();
    },
  ]) {
    await downloaded(page, () => button(page, 'Save the hand-in').click());
    await expect(lesson).toContainText('Saved as ada-');
    await change();
    await expect(lesson).not.toContainText('Saved as');
    await expect(lesson).toContainText('Save it again');
  }
});

test('a new tab asks before it opens a student’s work, and starting afresh keeps it @long', async ({
  page,
  context,
}) => {
  await start(page, LESSON);
  await doWork(page);
  await expect(page.getByText('Autosaved')).toBeVisible();
  await page.close();
  const arrive = async () => {
    const tab = await context.newPage();
    await tab.goto('/');
    await ready(tab);
    await expect(tab.getByRole('dialog')).toContainText('A. L. worked on “Week 1”');
    expect(JSON.stringify(await documentOf(tab)) + (await tab.content())).not.toMatch(/Lovelace|They copy/);
    return tab;
  };

  const bob = await arrive();
  await button(bob, 'Start the lesson afresh').click();
  await expectTitle(bob, 'Week 1');
  await expect(bob.getByLabel('Why?')).toHaveValue('');
  expect(await documentOf(bob)).toEqual(LESSON);
  await expect(button(bob, 'Not mine')).toBeHidden();
  await bob.getByLabel('Why?').fill('No idea.');
  await reload(bob);
  await expect(bob.getByLabel('Why?')).toHaveValue('No idea.');
  await button(bob, 'Recent').click();
  await expect(bob.locator('.recent-open')).toHaveText([/^Week 1\d+ node/, /^Week 1A\. L\. · /]);
  await bob.close();

  // The newest work is now another's, and hers is still on offer.
  const ada = await context.newPage();
  await ada.goto('/');
  await ready(ada);
  await ada.getByRole('button', { name: /^Continue the work of A\. L\./ }).click();
  await expect(ada.getByLabel('Your name')).toHaveValue('Ada Lovelace');
  expect(await documentOf(ada)).toMatchObject(WORK);
  expect(await ada.evaluate(() => sessionStorage['flockwright.student-name'])).toBe('"Ada Lovelace"');
});

test('a played sweep’s values go back to the student’s own after a reload, and a step warns of an unmet one @long', async ({
  page,
}) => {
  const goals = [{ input: 'birds.count', atLeast: 12, seconds: 0.1 }];
  await start(page, {
    flockwright: 1,
    nodes: { birds: { type: 'species', inputs: { count: 12 } } },
    lesson: { steps: [{ goals }, { text: 'You have done it.' }], free: ['birds.count'] },
    sweep: { vary: [{ input: 'birds.count', values: [8, 2] }], steps: 2, seeds: 1 },
  });
  await button(page, 'Next').click();
  await button(page, 'Study').click();
  await page.getByRole('menuitem', { name: /^Sweep/ }).click();
  await button(page, 'Run').click();
  await page.getByTitle(/^Play .* 8:/).click();
  await reload(page);
  const lesson = region(page, 'Lesson');
  await expect(lesson).toContainText('Step 1 is not met yet');
  await button(lesson, 'Back to my values').click();
  await expect(button(page, 'Step 1, done')).toBeVisible();
  await expect(lesson).not.toContainText(/not met yet|The sweep changed/);
});
