import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { button, documentOf, field, inputsOf, ready, region, select, testWithoutGl as test } from './support/app';
import { answer, canvasOf, clickOn, flockWith, messages, open, press, selectionOf, wire } from './support/canvas';

const HELBING = 'k * mean(-unit(offset) * exp(-length(offset) / b))';
const cardOf = (page) => page.locator('.own-field-card');
const typesOf = async (page) => Object.values((await documentOf(page)).nodes).map(({ type }) => type);

test('a formula is typed on the canvas, with completion, errors at the character and ports as they are named', async ({
  page,
}) => {
  await open(page);
  await canvasOf(page).focus();
  await press(page, 'Space');
  await answer(page, 'formula');
  // Keys that come before the box has loaded are kept.
  await page.keyboard.type('k * m');
  const box = field(cardOf(page), 'Formula');
  await expect(box).toBeFocused();
  await page.keyboard.type('e');
  await expect(box).toHaveValue('k * me');
  await expect(cardOf(page).getByRole('option').first()).toContainText('mean(value, [where])');
  await press(page, 'Tab');
  await page.keyboard.type('-unit(offs');
  await expect(cardOf(page).getByRole('option')).toHaveText([/offsetWire from a new Each Neighbour/]);
  await press(page, 'ArrowDown', 'Enter');
  await page.keyboard.type(') * exp(-lenght(offset) / b))');
  await expect(cardOf(page).locator('mark[data-severity=error]')).toHaveText('lenght');
  await expect(cardOf(page)).toContainText('Character 31: There is no function "lenght". Did you mean "length"?');
  await expect(field(region(page, 'Inspector'), 'b')).toBeVisible();
  expect((await inputsOf(page, 'formula')).offset).toEqual({ from: 'each-neighbour.offset' });
  expect(await inputsOf(page, 'each-neighbour')).toEqual({ neighbours: { from: 'near' } });

  await box.fill(HELBING);
  await expect(cardOf(page).locator('math mfrac')).toHaveCount(1);
  expect((await new AxeBuilder({ page }).include('.formula-editor').analyze()).violations).toEqual([]);
  await press(page, 'Enter');
  await expect(canvasOf(page)).toBeFocused();
  await clickOn(page, 'formula', 'value:k');
  await answer(page, '3');
  await wire(page, 'formula', 'result', 'birds', 'steering');
  expect((await inputsOf(page, 'birds')).steering.from).toContain('formula');

  // A new name for a port is offered the old one's value.
  await select(page, 'formula');
  const inspector = region(page, 'Inspector');
  await field(inspector, 'Formula').fill(HELBING.replace('k', 'gain'));
  await button(inspector, 'Give k’s value to gain').click();
  await button(inspector, 'Keep b at zero').click();
  expect(await inputsOf(page, 'formula')).toMatchObject({ gain: 3, b: 0 });
  await field(inspector, 'Formula').fill('1 + sin(offset)');
  await expect(inspector.locator('mark[data-severity=error]')).toHaveText('offset');
  await expect(inspector).toContainText('This takes a number, but the wire carries a vector.');
});

test('a formula expands and collapses in one step of undo each, and a rule reads as one @long', async ({ page }) => {
  const inputs = { expression: HELBING, k: 2, b: 0.5, offset: { from: 'each.offset' } };
  await open(
    page,
    flockWith({
      each: { type: 'each-neighbour', position: [0, 260] },
      push: { type: 'formula', position: [230, 260], inputs },
      birds: {
        type: 'species',
        position: [480, 0],
        inputs: { count: 400, steering: { from: ['gather', 'roam', 'push'] } },
      },
    }),
  );
  const before = await documentOf(page);
  await clickOn(page, 'push');
  await press(page, 'Shift+Q');
  await expect.poll(() => typesOf(page)).toContain('exponential');
  expect(await selectionOf(page)).toHaveLength(11);
  const expanded = await documentOf(page);
  await press(page, 'Shift+F10');
  await page.getByRole('menuitem', { name: 'Collapse into a formula' }).click();
  await expect.poll(async () => (await inputsOf(page, 'push')).expression).toBe(HELBING);
  await press(page, 'Control+z');
  expect(await documentOf(page)).toEqual(expanded);
  await press(page, 'Control+z');
  expect(await documentOf(page)).toEqual(before);

  await clickOn(page, 'gather');
  await press(page, 'q');
  await expect(messages(page)).toContainText('Select the maths nodes');
  await press(page, 'r');
  await expect(field(page, 'As the text of a Formula node')).toHaveValue('force = mean(offset) * weight');
  await press(page, 'Escape');

  await button(page, 'Ask a bird why').click();
  await expect(region(page, 'Why it turns')).toBeVisible();
  await clickOn(page, 'push');
  await expect(region(page, 'Working').locator('dt')).toContainText(['k', 'unit(offset)', 'length(offset)', HELBING]);
});

test('the attractions of particle life are typed and pasted into a table @long', async ({ page }) => {
  await page.goto('/?example=particle-life');
  await ready(page);
  await clickOn(page, 'attractions');
  const inspector = region(page, 'Inspector');
  await field(inspector, 'Row red, column yellow').click();
  await page.keyboard.type('-0.75\n0.5\n');
  await expect(field(inspector, 'Row green, column yellow')).toBeFocused();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '7\t8\r\n9\t0,25\r\n');
    document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  const { values } = await inputsOf(page, 'attractions');
  expect(values.slice(0, 4).map((row) => row.slice(1, 3))).toEqual([
    [-0.75, -0.2],
    [0.5, 0.3],
    [7, 8],
    [9, 0.25],
  ]);
});
