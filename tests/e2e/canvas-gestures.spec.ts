import { expect } from '@playwright/test';
import {
  button,
  centreOf,
  documentOf,
  drag,
  field,
  inputsOf,
  locate,
  region,
  reload,
  unfoldPalette,
  testWithoutGl as test,
} from './support/app';
import { answer, clickAt, clickOn, middleOfWire, open, press, selectionOf, spot } from './support/canvas';

test('rules join the steering, values become sliders and ports, and undo shows where @long', async ({ page }) => {
  await open(page);
  await unfoldPalette(page);
  const steering = async () => (await inputsOf(page, 'birds')).steering.from;
  const fromPalette = async (name, to) => drag(page, await centreOf(button(region(page, 'Palette'), name).first()), to);
  await fromPalette('Seek', await middleOfWire(page, 'gather', 'force', 'birds', 'steering'));
  await fromPalette('Separation', await locate(page, 'birds', 'value:count'));
  expect(await steering()).toEqual(['gather', 'roam', 'seek', 'separation']);
  expect(await inputsOf(page, 'seek')).toBeUndefined();

  await clickAt(page, await locate(page, 'birds', 'value:count'), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Make this a slider' }).click();
  const board = region(page, 'Blackboard');
  await expect(field(board, 'Count')).toHaveValue('20');
  await expect(field(board, 'Count slider')).toHaveAttribute('step', '1');
  await button(page, 'Make Max speed a slider').focus();
  await press(page, 'Enter');
  await expect(field(board, 'Max speed')).toHaveValue('8');
  await expect(board).toContainText('m/s');

  await clickOn(page, 'gather');
  await press(page, 'Control+g', 'Enter');
  await clickOn(page, 'gather');
  await press(page, 'e');
  await answer(page, 'weight');
  expect((await documentOf(page)).groups.group.inputs[1]).toMatchObject({ name: 'cohesionWeight', default: 2 });
  await press(page, 'Escape', 'Escape');
  await button(page, 'Undo').click();
  await expect(page.getByRole('navigation', { name: 'Open groups' })).toBeVisible();
  expect(await selectionOf(page)).toEqual(['gather']);
  await press(page, 'Control+z', 'Control+z');

  await reload(page);
  await drag(page, await locate(page, 'birds', 'in:count'), await spot(page, 0.1, 0.9));
  expect((await inputsOf(page, 'birds')).count).toBe(20);
});
