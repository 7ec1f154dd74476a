import { expect } from '@playwright/test';
import { button, documentOf, downloaded, enter, field, region, statusOf, testWithoutGl as test } from './support/app';
import { engine, expectPatch, flockOf, positionsOf, show } from './support/viewport';

const wire = (...from) => ({ from });
const world = { dimensions: 2, size: [40, 10, 30], edges: 'wrap' };

async function stepTo(page, steps) {
  await expect.poll(async () => (await statusOf(page)).steps).toBe(0);
  for (let step = 0; step < steps; step++) await engine(page, 'step');
  await expect.poll(async () => (await statusOf(page)).steps).toBe(steps);
}

test('a clicked bird shows its forces and formula, and can be soloed and rewound', async ({ page }) => {
  const nodes = {
    fall: { type: 'gravity', inputs: { acceleration: [3, 0, 0] } },
    lift: { type: 'gravity', title: 'Sidewind', inputs: { acceleration: [0, 0, -4] } },
  };
  await show(
    page,
    flockOf({ count: 1, minSpeed: 0, maxSpeed: 99, mass: 2, steering: wire('fall', 'lift') }, nodes, world),
    '',
  );
  const bird = await expectPatch(page);
  await page.mouse.click(bird.x, bird.y);
  const row = (name) => region(page, 'Why it turns').getByRole('row', { name });
  await expect(row(/^Gravity/)).toContainText('6 N(6, 0, 0)');
  await expect(row(/^Sum/)).toContainText('10 N(6, 0, −8)');

  // Gravity's arrow is the first spare colour, pink, and points right.
  const arrow = await expectPatch(page, (red, green, blue) => red === 194 && green === 24 && blue === 127);
  expect(arrow.x).toBeGreaterThan(bird.x + 20);

  await button(page, 'Solo Sidewind').click();
  await expect(row(/^Sum/)).toContainText('8 N(0, 0, −8)');
  expect((await documentOf(page)).nodes.fall.muted).toBe(true);
  await button(page, 'Solo Sidewind').click();
  await button(row(/^Gravity/), 'Gravity').click();
  await expect(region(page, 'Working')).toContainText('2 × (3, 0, 0) = (6, 0, 0)');

  const before = await positionsOf(page);
  await button(page, 'Step').click();
  const after = await positionsOf(page);
  expect(after).not.toEqual(before);
  await button(page, 'Go back one step').click();
  await expect.poll(() => positionsOf(page)).toEqual(before);
  await page.getByRole('slider', { name: 'Rewind' }).press('End');
  await expect.poll(() => positionsOf(page)).toEqual(after);

  const span = () => page.evaluate(() => window.flockwright.engine.viewpoint.view.value.camera.span);
  const whole = await span();
  await button(page, 'Stop asking').click();
  await button(page, 'Ask a bird why').click();
  await expect.poll(span).toBeLessThan(whole);
  await button(page, 'Stop asking').click();
  await expect.poll(span).toBe(whole);
});

test('twins run alike until B is edited, and their plots are saved as CSV @long', async ({ page }) => {
  const nodes = {
    self: { type: 'self' },
    ids: { type: 'plot', inputs: { value: wire('self.id'), name: 'Last id', summary: 'largest' } },
    roam: { type: 'wander' },
  };
  await show(page, flockOf({ count: 12, minSpeed: 4, maxSpeed: 4, steering: wire('roam') }, nodes, world), '');
  await button(page, 'Measures').click();
  await button(page, 'Twin run').click();
  const value = (chart, run) => field(page.getByRole('figure', { name: chart, exact: true }), run);
  await expect(value('Speed', 'A')).toHaveText('4');
  await stepTo(page, 5);
  await expect(value('Last id', 'A')).toHaveText('11');
  await expect(value('Last id', 'B')).toHaveText('11');
  const table = async () => (await downloaded(page, () => button(page, 'Save CSV').click())).text.trim().split('\n');
  const [header, ...rows] = await table();
  expect(header).toMatch(/^run,step,time,species,polarisation,.*,Last id$/);
  expect(rows).toHaveLength(4);
  expect(rows[1]).toMatch(/^A,5,0.1,birds,/);
  expect(rows.slice(2)).toEqual(rows.slice(0, 2).map((row) => row.replace('A', 'B')));
  const drawn = () =>
    page
      .locator('.twin-picture canvas, .stage-picture canvas')
      .evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
  await expect.poll(async () => new Set(await drawn()).size, 'the two pictures are the same').toBe(1);

  await page.evaluate(() => window.flockwright.store.reveal(['birds']));
  await enter(region(page, 'Inspector'), 'Count', '7');
  await expect(page.getByRole('list', { name: 'What differs in B' })).toHaveText('Birds count: 12 → 7');
  await stepTo(page, 5);
  await expect(value('Last id', 'B')).toHaveText('6');
  await expect(value('Last id', 'A')).toHaveText('11');
  await expect.poll(async () => new Set(await drawn()).size, 'the two pictures differ').toBe(2);
  await button(page, 'Back to A').click();
  expect((await documentOf(page)).nodes.birds.inputs.count).toBe(12);
});

test('hundreds of neighbours can be read, scrolled and copied at 1280×600, beside a lesson @long', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.setViewportSize({ width: 1280, height: 600 });
  const nodes = {
    near: { type: 'neighbours', inputs: { radius: 30 } },
    apart: { type: 'separation', inputs: { neighbours: wire('near'), distance: 9 } },
  };
  const lesson = { steps: [{ text: 'Ask a bird.' }] };
  await show(page, { ...flockOf({ count: 400, steering: wire('apart') }, nodes, world), lesson }, '');
  await button(page, 'Ask a bird why').click();
  await button(page, 'By hand').click();
  const panel = region(page, 'By hand');
  await button(panel, 'Separation').click();
  await expect(panel).toContainText('399 agents within 30 m');
  const list = panel.getByRole('group', { name: 'List of neighbours' });
  for (const part of [
    list,
    panel.getByText(/of its 399 neighbours count/).first(),
    panel.getByText(/position less this/),
  ])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect(await list.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  expect(await list.getByRole('row').count()).toBeLessThan(50);

  await button(panel, 'Copy the table').click();
  const copied = (await page.evaluate(() => navigator.clipboard.readText())).trim().split('\n');
  expect(copied).toHaveLength(400);
  const [furthest] = copied.at(-1).split('\t');
  await list.press('End');
  await expect(button(list, furthest)).toBeInViewport();
  await button(list, furthest).click();
  await expect(panel).toContainText(new RegExp(`${furthest}[\\d.]+ < 9 = no`));
});
