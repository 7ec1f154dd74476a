import { inflateSync } from 'node:zlib';
import { expect } from '@playwright/test';
import {
  button,
  centreOf,
  documentOf,
  enter,
  field,
  region,
  select,
  start,
  statusOf,
  testWithoutGl as test,
} from './support/app';

const GRAPH = {
  flockwright: 1,
  title: 'Gathering',
  world: { dimensions: 2, size: [20, 10, 20] },
  nodes: {
    near: { type: 'neighbours', inputs: { radius: 6 } },
    gather: { type: 'cohesion', inputs: { neighbours: { from: 'near' }, weight: 0 } },
    shy: { type: 'player-flee' },
    birds: { type: 'species', inputs: { count: 12, steering: { from: ['gather', 'shy'] } } },
  },
};
const lessonWith = (...goals) => ({
  ...GRAPH,
  lesson: { fixed: ['shy'], steps: [{ id: 'tune', goals }, { id: 'read' }] },
});
const goalsIn = (page, state) => region(page, 'Lesson').locator(`.goals [data-state=${state}]`);
const setWeight = async (page, weight) => {
  await select(page, 'gather');
  await enter(region(page, 'Inspector'), 'Weight', String(weight));
};
const setInput = (page, id, input, value) =>
  page.evaluate(
    ([node, name, entry]) =>
      window.flockwright.store.edit(({ nodes, ...rest }) => ({
        ...rest,
        nodes: { ...nodes, [node]: { ...nodes[node], inputs: { ...nodes[node].inputs, [name]: entry } } },
      })),
    [id, input, value],
  );

test('a tick is gone in the first frame after any change, on whichever step is open', async ({ page }) => {
  await start(page, lessonWith({ uses: 'cohesion', seconds: 1 }));
  await setWeight(page, 2);
  await expect(goalsIn(page, 'met')).toHaveCount(1);
  const ticksAfter = (change) =>
    page.evaluate(async (kind) => {
      const { store } = window.flockwright;
      if (kind === 'undo') store.undo();
      else
        store.edit((graph) => ({
          ...graph,
          nodes: { ...graph.nodes, near: { type: 'neighbours', inputs: { radius: 'x' } } },
        }));
      await new Promise(requestAnimationFrame);
      return document.querySelectorAll('.lesson-steps [aria-label="Step 1, done"], .goals [data-state=met]').length;
    }, change);
  expect(await ticksAfter('undo')).toBe(0);
  await expect(goalsIn(page, 'missed')).toHaveCount(1);

  await button(page, 'Next').click();
  await setWeight(page, 3);
  await expect(button(page, 'Step 1, done')).toBeVisible();
  expect(await ticksAfter('break')).toBe(0);
  await button(page, 'Back').click();
  await expect(goalsIn(page, 'missed')).toHaveCount(1);
});

test('“Watch from the start” shows the judged run: its seed, put back, and with no player @long', async ({ page }) => {
  const agentsAfter = (steps) =>
    page.evaluate(async (count) => {
      const { engine } = window.flockwright;
      engine.restart();
      for (let step = 0; step < count; step++) engine.step();
      return [...(await engine.agents()).positions];
    }, steps);
  await start(page, GRAPH);
  const runs = [];
  for (const seed of [1, 2]) {
    await page.evaluate((graph) => window.flockwright.store.edit(() => graph), { ...GRAPH, seed });
    const positions = await agentsAfter(5);
    const { velocities } = await page.evaluate(async () => ({
      velocities: [...(await window.flockwright.engine.agents()).velocities],
    }));
    const speeds = Array.from({ length: 12 }, (_, at) => Math.hypot(...velocities.slice(at * 3, at * 3 + 3)));
    runs.push({ seed, positions, speed: speeds.reduce((a, b) => a + b) / 12 });
  }
  // A band round the first seed's speed, which the second misses.
  const gap = Math.abs(runs[0].speed - runs[1].speed) / 2;
  const goal = {
    measure: 'speed',
    over: runs[0].speed - gap,
    under: runs[0].speed + gap,
    when: 'at',
    seconds: 0.1,
    seeds: 4,
  };
  await page.evaluate((lesson) => window.flockwright.store.load(lesson), lessonWith(goal));
  await expect(goalsIn(page, 'missed')).toContainText('on seed 2');
  await setInput(page, 'birds', 'count', 30);
  await expect(page.getByText('Not counted: changed birds.count')).toBeVisible();
  await expect(button(page, 'Watch seed 2')).toBeVisible();

  await button(page, 'Watch from the start').click();
  await expect(page.getByText('The judged run, on seed 2')).toBeVisible();
  await page.evaluate(() => window.flockwright.engine.pause());
  const { x, y } = await centreOf(page.locator('.stage canvas').first());
  await page.mouse.move(x, y, { steps: 3 });
  await page.evaluate(() => window.flockwright.engine.step());
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect(await agentsAfter(5)).toEqual(runs[1].positions);
  expect((await statusOf(page)).reason).toBe('a lesson runs where it is checked');
  expect((await documentOf(page)).seed).toBeUndefined();

  await setInput(page, 'near', 'radius', 5);
  await expect(page.getByText('The judged run')).toBeHidden();
  await expect.poll(() => statusOf(page)).toMatchObject({ agents: 30 });
});

test('a lecturer writes goals, checks the lesson and mends it, and the link has no solution @long', async ({
  page,
}) => {
  await start(page, { ...GRAPH, lesson: { steps: [{ id: 'tune', teaches: ['cohesion'] }, { id: 'read' }] } });
  await button(page, 'Study').click();
  await page.getByRole('menuitem', { name: 'Write a lesson', exact: true }).click();
  await button(page, 'Add a goal').click();
  const goal = async () => (await documentOf(page)).lesson.steps[0].goals[0];
  await enter(page, 'Over', '95 %');
  await enter(page, 'Seconds', '0,5');
  await field(page, 'Seeds').fill('2');
  await page.keyboard.press('Escape');
  expect(await goal()).toMatchObject({ over: 0.95, seconds: 0.5, seeds: 2 });
  await button(page, 'Edit the steps').click();
  await field(page, 'Measure').selectOption('Speed');
  await enter(page, 'Over', '90%');
  await expect(page.getByRole('alert')).toContainText('Type a plain number, in m/s');
  await expect(field(page, 'Over')).toHaveValue('90%');
  await enter(page, 'Over', '0');

  await button(page, 'Check this lesson').click();
  await button(page, 'Do the lesson').click();
  await setWeight(page, 2.75);
  await button(page, 'Next').click();
  expect((await documentOf(page)).progress.graphs.tune.nodes).toEqual({
    gather: expect.objectContaining({ type: 'cohesion' }),
  });
  await button(page, 'Check this lesson').click();
  await expect(field(page, 'Findings')).toContainText('Step 1. There is nothing to do');
  await expect(field(page, 'Findings')).toContainText('A wrong answer passes: Cohesion muted.');
  await button(page, 'Close').click();
  await button(page, 'Share').click();
  await expect(page.getByText('The check of this lesson found faults')).toBeVisible();
  const link = await field(page, 'Editor link').inputValue();
  expect(String(inflateSync(Buffer.from(link.split('.').at(-1), 'base64url')))).not.toMatch(/2\.75|progress/);

  await button(page.getByRole('dialog'), 'Check this lesson').click();
  await button(page.getByRole('dialog'), 'Edit the steps').click();
  await button(page, 'The graph as it was given').click();
  await field(page, 'Measure').selectOption('An input of');
  await field(page, 'Node').selectOption('every Cohesion');
  await field(page, 'Bounds').selectOption('at least');
  await enter(page, 'At least', '2,5');
  expect(await goal()).toEqual({ input: 'weight', type: 'cohesion', atLeast: 2.5 });
  await button(page, 'Add a goal').click();
  await field(field(page, 'Goal 2'), 'Measure').selectOption('Uses the node');
  await field(field(page, 'Goal 2'), 'Node').selectOption('Cohesion');
  await button(page, 'Check this lesson').click();
  await expect(page.getByText('The solution passes, and of')).toBeVisible();
  await button(page, 'Share the lesson').click();
  await expect(field(page, 'Editor link')).toBeVisible();
  await expect(button(page, 'Check this lesson')).toHaveCount(0);
});
