import { expect } from '@playwright/test';
import { button, test } from './support/app';
import { engine, expectPatch, MAGENTA, patch, show } from './support/viewport';

const PENNED = {
  flockwright: 1,
  world: { dimensions: 2, size: [30, 4, 20], edges: 'bounce' },
  nodes: {
    wall: { type: 'wall', inputs: { line: [[0, -6], [0, 6]] } }, // prettier-ignore
    open: { type: 'goal', inputs: { position: [12, 0, 0] } },
    beyond: { type: 'goal', inputs: { position: [0, 0, 40] } },
    plan: {
      type: 'roadmap',
      inputs: { goals: { from: ['open', 'beyond'] }, obstacles: { from: 'wall' }, samples: 80 },
    },
    start: { type: 'spawn-box', inputs: { centre: [-12, 0, 0], size: [1, 0, 4], speed: 0 } },
    birds: {
      type: 'species',
      inputs: { steering: { from: 'plan' }, spawn: { from: 'start' }, count: 2, maxSpeed: 0.01, colour: MAGENTA },
    },
  },
};

test('the overlay shows a route on the CPU and the GPU, says who is stranded, and can be switched off @long', async ({
  page,
}) => {
  await show(page, PENNED);
  for (const backend of ['cpu', 'gpu']) {
    await engine(page, 'setBackend', backend);
    await engine(page, 'restart');
    await expect(page.getByText('One agent has no way to its goal, and waits.')).toBeHidden();
    await engine(page, 'step');
    await expect(page.getByText('One agent has no way to its goal, and waits.')).toBeVisible();
    await expect.poll(async () => (await patch(page)).width).toBeGreaterThan(350);
  }
  for (const part of ['Routes', 'Goals', 'Sight']) await button(page, part).click();
  await expect.poll(async () => (await patch(page)).width).toBeLessThan(60);
  await expectPatch(page, undefined, 10);
});
