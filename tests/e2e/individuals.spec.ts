import { expect } from '@playwright/test';
import { button, centreOf, documentOf, drag, enter, region, test } from './support/app';
import { expectPatch, patch, positionsOf, show } from './support/viewport';

const WALKERS = {
  flockwright: 1,
  world: { size: [16, 4, 16], edges: 'bounce' },
  nodes: {
    ring: { type: 'spawn-ring', inputs: { radius: 5, places: 1 } },
    walk: { type: 'least-effort', inputs: { goal: { from: 'ring.opposite' } } },
    people: {
      type: 'species',
      inputs: {
        steering: { from: 'walk' },
        spawn: { from: 'ring' },
        count: 1,
        movement: 'walk',
        body: 'arrow',
        colour: '#ff0000',
      },
    },
  },
};
// Not magenta, which is too near the colour of the arrows that a picked agent gets.
const isRed = (red, green, blue) => red > green + 90 && red > blue + 90 && green < 60;
const isGreen = (red, green, blue) => green > red + 90 && green > blue + 90;

test('a clicked walker gets its own look and goal in a pause, undo takes them back, and a CSV replaces it @long', async ({
  page,
}) => {
  await show(page, WALKERS, '');
  await button(page, 'Step').click();
  const before = await documentOf(page);
  const walker = await expectPatch(page, isRed, 10);
  await page.mouse.click(walker.x, walker.y);

  const inspector = region(page, 'Inspector');
  await enter(inspector, 'Own Colour', '#00ff00');
  await enter(inspector, 'Own Size', '3');
  await expectPatch(page, isGreen, walker.count * 4);
  expect((await patch(page, isRed)).count).toBe(0);

  await button(inspector, 'Give it a goal').click();
  const goalOf = async () => (await documentOf(page)).nodes.individuals.inputs.roster[0].goal;
  const mark = await centreOf(page.locator('[data-own=goal] circle'));
  const given = await goalOf();
  await drag(page, mark, { x: mark.x - 80, y: mark.y });
  expect(await goalOf()).not.toEqual(given);
  for (let edit = 0; edit < 4; edit++) await button(page, 'Undo').click();
  expect(await documentOf(page)).toEqual(before);

  await button(page, 'Import').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Agents…').click()]);
  await chooser.setFiles({ name: 'two.csv', mimeType: 'text/csv', buffer: Buffer.from('x,z\n1,2\n-3,4\n') });
  await expect.poll(() => positionsOf(page)).toEqual([[1, 0, 2], [-3, 0, 4]]); // prettier-ignore
});
