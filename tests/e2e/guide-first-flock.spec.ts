import { expect } from '@playwright/test';
import {
  button,
  centreOf,
  documentOf,
  downloaded,
  drag,
  enter,
  field,
  locate,
  ready,
  region,
  start,
} from './support/app';
import { answer, spot } from './support/canvas';
import {
  add,
  expectNoProblems,
  inspectorOf,
  picture,
  pictureOfGraph,
  pictureOfViewport,
  choose,
  pull,
  run,
  testWithScenery as test,
  makeSlider,
  tidy,
  type,
} from './support/guide';
import { positionsOf } from './support/viewport';

/** How far each bird's heading agrees with its nearest neighbour's, on average: 0 by chance, and 1 in full. */
const agreementOf = (page) =>
  page.evaluate(async () => {
    const { ids, positions, velocities } = await window.flockwright.engine.agents();
    const row = (list, at) => [...list.subarray(at * 3, at * 3 + 3)];
    const birds = Array.from(ids, (_, at) => ({ place: row(positions, at), velocity: row(velocities, at) }));
    const cosines = birds.map(({ place, velocity }) => {
      const gapTo = (other) => Math.hypot(...place.map((part, axis) => part - other.place[axis])) || Infinity;
      const other = birds.reduce((best, next) => (gapTo(next) < gapTo(best) ? next : best)).velocity;
      const dot = velocity.reduce((sum, part, axis) => sum + part * other[axis], 0);
      return dot / Math.hypot(...velocity) / Math.hypot(...other);
    });
    return cosines.reduce((sum, cosine) => sum + cosine) / cosines.length;
  });

/** Only fleeing takes a flocking bird near its top speed of 8 m/s. */
const hurryingOf = (page) =>
  page.evaluate(async () => {
    const { ids, velocities } = await window.flockwright.engine.agents();
    return ids.filter((_, at) => Math.hypot(...velocities.subarray(at * 3, at * 3 + 3)) > 7).length;
  });

test('the guide to a first flock can be followed @long', async ({ page }) => {
  test.slow();
  await start(page);
  await button(page, 'New').click();
  await add(page, 'species');
  await expectNoProblems(page);
  await expect.poll(async () => (await positionsOf(page)).length).toBe(500);
  await run(page, 50);
  await picture(page, 'first-editor');

  await drag(page, await locate(page, 'species', 'in:steering'), await spot(page, 0.25, 0.3));
  await answer(page, 'separation');
  await run(page, 250);
  expect(await agreementOf(page)).toBeLessThan(0.2);
  await pull(page, 'species', 'in:steering', 'alignment');
  await run(page, 250);
  expect(await agreementOf(page)).toBeGreaterThan(0.7);
  await pull(page, 'species', 'in:steering', 'cohesion');

  await type(page, 'separation', 'weight', '16');
  await makeSlider(page, 'cohesion', 'weight');
  await expect(region(page, 'Blackboard').getByRole('slider', { name: 'Cohesion weight' })).toBeVisible();
  await tidy(page);
  await pull(page, 'species', 'in:steering', 'player flee');
  await expectNoProblems(page);
  await pictureOfGraph(page, 'first-graph');

  await run(page, 500);
  const calm = await hurryingOf(page);
  const middle = await centreOf(page.locator('.stage-picture'));
  await page.mouse.move(middle.x, middle.y, { steps: 3 });
  // The player takes its place when the viewport next draws.
  await expect.poll(async () => (await run(page, 10), hurryingOf(page))).toBeGreaterThan(calm + 10);
  for (let part = 0; part < 5; part++) await run(page, 20);
  await pictureOfViewport(page, 'first-flee');

  await button(page, 'Untitled').click();
  await enter(inspectorOf(page), 'Title', 'My first flock');
  const saved = await downloaded(page);
  expect(saved.name).toBe('my-first-flock.json');
  expect(JSON.parse(saved.text).nodes).toEqual((await documentOf(page)).nodes);

  await button(page, 'Share').click();
  const link = await field(page, 'Player link').inputValue();
  await picture(page, 'first-share', page.getByRole('dialog'));
  await button(page, 'Close').click();
  await choose(page, 'Export', 'Web page');
  const file = await downloaded(page, () => button(page, 'Save the page').click());
  expect(file.name).toBe('my-first-flock.html');
  await page.goto(link);
  await ready(page);
  await expect(page.getByRole('slider', { name: 'Cohesion weight' })).toBeVisible();
  await expect(region(page, 'Graph')).toBeHidden();
});
