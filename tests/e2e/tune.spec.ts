import { expect } from '@playwright/test';
import { button, documentOf, enter, region, testWithoutGl as test } from './support/app';
import { flockOf, show } from './support/viewport';

test('a wanted speed is found, applied as one undo, and marked on its slider @long', async ({ page }) => {
  const nodes = {
    pace: { type: 'parameter', title: 'Pace', inputs: { value: 1 } },
    idle: { type: 'parameter', title: 'Force', inputs: { value: 15, low: 12, high: 20 } },
  };
  const world = { dimensions: 2, size: [40, 10, 30], edges: 'wrap' };
  // Nothing steers, so the limit on the force cannot matter.
  const inputs = { count: 5, minSpeed: { from: 'pace' }, maxSpeed: { from: 'pace' }, maxForce: { from: 'idle' } };
  await show(page, flockOf(inputs, nodes, world), '');
  await button(page, 'Tune').click();
  const panel = region(page, 'Tune');
  await button(panel, 'A measure').click();
  await panel.getByLabel('Measure 1', { exact: true }).selectOption('speed');
  await enter(panel, 'Wanted Speed (m/s)', '9');
  await enter(panel, 'Steps', '5');
  await button(panel, 'Search').click();
  await expect(panel.getByRole('row', { name: /^Force/ })).toContainText('No', { timeout: 90_000 });

  const pace = async () => (await documentOf(page)).nodes.pace.inputs.value;
  await button(panel, 'Apply result 1').click();
  expect(Math.abs((await pace()) - 9)).toBeLessThan(0.45);
  const slider = page.getByRole('slider', { name: 'Pace slider' });
  await expect(slider).toHaveAttribute('aria-description', /holds from 8\.\d+ to 9/);
  await button(page, 'Undo').click();
  expect(await pace()).toBe(1);

  // Undo selects what it changed, and the graph's title leads back to its settings.
  await button(page, 'Untitled').click();
  await enter(page, 'Time step', '0.1');
  await expect(slider).not.toHaveClass(/marked/);
  await expect(panel).toContainText('The graph has changed');
});
