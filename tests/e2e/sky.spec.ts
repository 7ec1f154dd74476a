import { expect } from '@playwright/test';
import { test, testWithoutGl } from './support/app';
import { expectPatch, flockOf, patch, show } from './support/viewport';

const isGreen = (red, green, blue) => green > red + 40 && green > blue + 20;
const isMagenta = (red, green, blue) => red > green + 50 && blue > green + 50;
const inWater = (visibility) =>
  flockOf({}, { sea: { type: 'sky', inputs: { kind: 'under water', colour: '#00c040', visibility } } });

async function waterHidesAgents({ page }) {
  await show(page, inWater(2000));
  const clear = await expectPatch(page, isMagenta, 300);
  await page.goto('about:blank');
  await show(page, inWater(8));
  await expectPatch(page, isGreen, 100_000);
  expect((await patch(page, isMagenta)).count).toBeLessThan(clear.count / 4);
}

test('murky water colours the picture and hides the agents @long', waterHidesAgents);
testWithoutGl('so it does on the 2D canvas', waterHidesAgents);
