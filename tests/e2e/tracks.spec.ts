import { expect } from '@playwright/test';
import { button, documentOf, start, testWithoutGl } from './support/app';

const FISH = {
  flockwright: 1,
  world: { dimensions: 2 },
  nodes: { fish: { type: 'species', inputs: { count: 9 } } },
};
// Two swim side by side, 2 m apart, at 0.1 m a frame.
const ROWS = Array.from({ length: 100 }, (_, at) => `f${at % 2},${at >> 1},${(at >> 1) / 10},${(at % 2) * 2}`);

testWithoutGl('dropped tracks ask for a frame rate, start the fish, and fill in the wish @long', async ({ page }) => {
  await start(page, FISH);
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'tank.csv'));
      window.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    `track_id,frame,x,y\n${ROWS.join('\n')}`,
  );
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByText('It counts frames')).toBeVisible();
  await dialog.getByRole('textbox', { name: 'Frame rate' }).fill('25');
  await page.keyboard.press('Enter');
  await dialog.getByText('Start the agents where the tracks start').click();
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();

  await button(page, 'Tune to match').click();
  await expect(page.getByText('To match tank.csv.')).toBeVisible();
  const typed = await page.getByRole('textbox').evaluateAll((boxes) => boxes.map(({ value }) => value));
  expect(typed).toEqual(expect.arrayContaining(['2.5 ± 0.075', '2 ± 0.1']));
  expect((await documentOf(page)).nodes.fish.inputs.count).toBe(2);
});
