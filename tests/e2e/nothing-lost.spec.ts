import { expect } from '@playwright/test';
import { button, centreOf, documentOf, enter, expectTitle, field, fragmentOf, inputsOf, locate } from './support/app';
import { ready, region, reload, select, slideToEnd, SMALL_FLOCK, start, withNodes } from './support/app';
import { testWithoutGl as test } from './support/app';
import { canvasOf, clickOn, doubleClickAt, press, selectionOf } from './support/canvas';

const saveState = (page) => page.locator('.save-state');

async function typeOver(page, text) {
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
  await expect(saveState(page)).toHaveText('Typing…');
}

test('text that is still being typed survives a reload and a closed tab @long', async ({ page, context }) => {
  // The address still names the link when the page goes.
  await start(page);
  await field(page, 'Description').focus();
  await typeOver(page, 'Half a sen');
  await reload(page);
  expect((await documentOf(page)).description).toBe('Half a sen');
  await expect(saveState(page)).toHaveText('Autosaved');

  await clickOn(page, 'birds', 'value:count');
  await typeOver(page, '37');
  await reload(page);
  expect((await inputsOf(page, 'birds')).count).toBe(37);

  // Text that cannot be kept makes the browser ask before it leaves.
  await field(page, 'Pull').focus();
  await typeOver(page, 'much');
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await expect(page.getByRole('alert')).toContainText('number');
  await page.keyboard.press('Escape');

  await canvasOf(page).press('n');
  await typeOver(page, 'Try more birds');
  await page.close();
  const next = await context.newPage();
  await next.goto('/');
  await ready(next);
  expect((await documentOf(next)).notes.map(({ text }) => text)).toEqual(['Try more birds']);
});

test('a double-click is one press, and keys never reach the graph from a field or a dialog @long', async ({ page }) => {
  const timeline = { preRoll: 0, fps: 24, firstFrame: 0, lastFrame: 20_000 };
  await start(page);
  await enter(page, 'Title', 'Older');
  await page.goto(`/${fragmentOf(withNodes({ push: { type: 'parameter', position: [0, 200] } }, { timeline }))}`);
  await expectTitle(page, 'Small flock');
  await select(page, 'birds');
  const hitKeys = async () => {
    const before = await documentOf(page);
    await press(page, 'Delete', 'Backspace', 'm', 'Control+d', 'Control+x');
    expect(await documentOf(page)).toEqual(before);
    expect(await selectionOf(page)).toEqual(['birds']);
  };

  await button(page, 'Recent').dblclick();
  await button(page, 'Delete Older').dblclick();
  await button(page, 'Restore Older').click();
  await button(page, 'Delete Older').click();
  await page.evaluate(() => document.activeElement.blur());
  await hitKeys();
  await page.keyboard.press('Escape');
  await button(region(page, 'Messages'), 'Restore').click();
  await hitKeys();
  await button(page, 'Recent').click();
  await expect(page.locator('.recent strong')).toHaveText(['Older']);
  await page.keyboard.press('Escape');

  // The next slider's button moves under the pointer, and the focused one goes.
  await field(page, 'Name of Pull').hover();
  await button(page, 'Remove Pull').dblclick();
  expect(Object.keys((await documentOf(page)).nodes)).toEqual(['gather', 'roam', 'birds', 'push']);
  await hitKeys();
  await press(page, 'Control+z');
  expect((await documentOf(page)).nodes.pull).toBeDefined();
  await select(page, 'birds');

  await button(page, 'Restart').click();
  await button(page, 'Step').dblclick();
  await expect(page.getByRole('contentinfo')).toContainText(/step 2\s*paused/);

  // The second click of this one lands on the canvas.
  await button(page, 'Export').click();
  await doubleClickAt(page, await centreOf(page.getByRole('menuitem').first()));
  await expect(button(page, 'Bake')).toBeVisible();
  await expect(page.locator('.canvas-picker')).toHaveCount(0);
  expect(await selectionOf(page)).toEqual(['birds']);
  await field(page, 'Last frame').fill('soon');
  await button(page, 'Bake').click();
  await expect(page.getByRole('alert')).toContainText('number');
  expect(await button(page, 'Cancel').count()).toBe(0);
  await field(page, 'Last frame').press('Escape');
  await button(page, 'Bake').dblclick({ delay: 40 });
  await button(page, 'Cancel').click();
  await expect(button(page, 'Bake')).toBeVisible();

  await clickOn(page, 'birds');
  await press(page, 'Delete');
  expect(await locate(page, 'birds')).toBeUndefined();
});

test('Back and Forward show the graph that a reload gives @long', async ({ page }) => {
  const follow = async (title) => {
    await page.goto(`/${fragmentOf({ ...SMALL_FLOCK, title })}`);
    await expectTitle(page, title);
  };
  await start(page);
  await enter(page, 'Title', 'Mine');
  await follow('Second');
  await follow('Third');
  await field(page, 'Title').fill('Third, half typed');
  await page.goBack();
  await expectTitle(page, 'Second');
  await page.goBack();
  await expectTitle(page, 'Mine');
  await reload(page);
  await expectTitle(page, 'Mine');
  await page.goForward();
  await expectTitle(page, 'Second');
  await page.goForward();
  await expectTitle(page, 'Third, half typed');
  await reload(page);
  await expectTitle(page, 'Third, half typed');
});

test('the player hands its sliders and switches to the editor @long', async ({ page, context }) => {
  await page.goto(`/?view=player${fragmentOf(withNodes({ calm: { type: 'toggle', title: 'Calm' } }))}`);
  await ready(page);
  await slideToEnd(page, field(page, 'Pull slider'));
  await field(page, 'Calm').click();
  const [editor] = await Promise.all([context.waitForEvent('page'), field(page, 'Open in the editor').click()]);
  await ready(editor);
  expect([(await inputsOf(editor, 'pull')).value, (await inputsOf(editor, 'calm')).value]).toEqual([8, false]);
  await button(editor, 'Undo').click();
  expect((await inputsOf(editor, 'pull')).value).toBe(2);
});
