import { expect } from '@playwright/test';
import { button, centreOf, documentOf, field, locate, ready, region, reload, select, start } from './support/app';
import { testWithoutGl as test, withNodes } from './support/app';
import { canvasOf, clickAt, clickOn, moved, nextFrame, press, spot, swipe } from './support/canvas';
import { controlFaults } from './support/controls';

const PHONE = { width: 360, height: 740 };
const TABLET = { width: 768, height: 1024 };
const SCREENS = [
  PHONE,
  TABLET,
  { width: 820, height: 1180 },
  { width: 1024, height: 768 },
  { width: 1366, height: 768 },
];

const WORDY = withNodes(
  {
    calm: { type: 'toggle', title: 'Keep calm when the hawk comes', position: [0, 120] },
    far: { type: 'parameter', title: 'How far each bird sees', position: [0, 240] },
  },
  {
    title: 'A flock with a title that is far too long for a toolbar',
    description: 'The birds wheel about. '.repeat(40),
  },
);

/** Checks the controls in a part of the page on each screen in turn. `show` opens what a change of size would close. */
async function expectClear(page, part, screens, show = async () => {}) {
  for (const screen of screens) {
    await page.setViewportSize(screen);
    await nextFrame(page);
    await show();
    await expect.poll(() => controlFaults(page.locator(part)), `${part} at ${screen.width} px`).toEqual([]);
  }
}

async function unfold(page, title) {
  const fold = button(page, `${title} panel`);
  if ((await fold.getAttribute('aria-expanded')) === 'false') await fold.dispatchEvent('click');
}

async function expectDialogClear(page, open) {
  await open();
  await expect(page.getByRole('dialog')).not.toContainText('Loading…');
  await expectClear(page, 'dialog', SCREENS);
  await press(page, 'Escape');
}

test('panels fold by pointer and key and stay so, and nothing shifts or covers the canvas @long', async ({ page }) => {
  // The first time, the worker is told nothing.
  await page.addInitScript(() => {
    if (!sessionStorage.visited) Worker.prototype.postMessage = () => {};
    sessionStorage.visited = true;
  });
  await start(page, WORDY);
  await expect(region(page, 'Viewport')).toContainText('Starting the viewport');
  await reload(page);
  await expect(region(page, 'Viewport')).not.toContainText('Starting the viewport');

  await press(page, 'Tab', 'Tab', 'ArrowRight');
  await expect(button(page, 'Open')).toBeFocused();
  await press(page, 'Tab', 'Tab');
  await expect(canvasOf(page)).toBeFocused();

  const box = await canvasOf(page).boundingBox();
  expect([box.width >= 800, box.height >= 600]).toEqual([true, true]);
  await press(page, 'c');
  const notice = await page.locator('.notice').boundingBox();
  expect(notice.x).toBeGreaterThan(box.x + box.width);
  await clickOn(page, 'birds');
  expect(await canvasOf(page).boundingBox()).toEqual(box);

  const shown = () =>
    Promise.all(['Palette', 'Blackboard', 'Inspector', 'Problem list'].map((name) => region(page, name).isVisible()));
  expect(await shown()).toEqual([false, true, true, false]);
  await press(page, 'Shift+P', 'Shift+B', 'Shift+J');
  await button(page, 'Inspector panel').click();
  await reload(page);
  expect(await shown()).toEqual([true, false, false, true]);
  expect((await region(page, 'Viewport').boundingBox()).height).toBeGreaterThan(650);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true, viewport: TABLET });

  test('every control is on the screen and clear of the others, at each width', async ({ page }) => {
    await start(page, WORDY);
    await expectClear(page, '#app', SCREENS, () => unfold(page, 'Inspector'));
    await select(page, 'gather');
    await expectClear(page, '#app', SCREENS, () => unfold(page, 'Inspector'));
    await expectClear(page, '#app', SCREENS, () => unfold(page, 'Blackboard'));
    await expectClear(page, '[role=menu]', [PHONE, TABLET], async () => {
      await press(page, 'Escape');
      await button(page, 'Study').tap();
    });
    await press(page, 'Escape');
    for (const open of [() => press(page, 'Space'), () => press(page, 'ArrowLeft', 'Shift+F10')]) {
      await expectClear(page, '.canvas-picker', [PHONE, TABLET], async () => {
        await clickAt(page, await spot(page, 0.03, 0.95));
        await open();
      });
      await press(page, 'Escape');
    }
  });

  test('so are those of the drawers, dialogs, layouts, lessons and player @long', async ({ page }) => {
    const choose = async (menu, name) => {
      await button(page, menu).tap();
      await page.getByRole('menuitem', { name }).tap();
    };
    await page.goto('/?example=maze');
    await ready(page);
    await button(page, 'Step').tap();
    await expect(page.getByText('Rewind')).toBeVisible();
    await expectClear(page, '#app', SCREENS, () => unfold(page, 'Palette'));
    await button(page, 'Draw').tap();
    await expectClear(page, '.draw-menu', SCREENS);
    await page.getByRole('menuitem', { name: 'Wall' }).tap();
    await expectClear(page, '#app', SCREENS);
    await button(page, 'Cancel drawing').tap();
    for (const name of ['Code', 'Measures', 'Sweep', 'Timeline']) {
      await expectClear(page, '#app', SCREENS, async () => {
        const opener = button(page.getByRole('contentinfo'), name);
        if ((await opener.getAttribute('aria-expanded')) === 'false') await opener.tap();
        await expect(page.locator('.drawer header')).toContainText(name);
      });
    }
    for (const name of ['Graph only', 'Viewport only', 'Graph and viewport']) {
      await button(page, name).tap();
      await expectClear(page, '#app', SCREENS);
    }
    await choose('Study', 'Twin run');
    await expect(page.locator('.twin-view')).toBeVisible();
    await expectClear(page, '#app', SCREENS);
    for (const name of ['Examples', 'Recent', 'Share', 'Keys'])
      await expectDialogClear(page, () => button(page, name).tap());
    for (const name of ['Lessons', 'Write a lesson', 'Mark hand-ins'])
      await expectDialogClear(page, () => choose('Study', name));

    for (const address of [
      '/?example=lessons/6-build-cohesion',
      '/?example=five-animals',
      '/?view=player&example=maze',
    ]) {
      await page.goto(address);
      await ready(page);
      await expect(page.locator('#app')).not.toContainText(/Starting the viewport|Loading…/);
      await expectClear(page, '#app', SCREENS);
    }
  });

  test('a flock is built on an upright tablet with one finger @long', async ({ page }) => {
    await page.goto('/?new');
    await ready(page);
    await button(page, 'Palette panel').tap();
    await button(page, 'Species').tap();
    await nextFrame(page);
    const port = await locate(page, 'species', 'in:steering');
    await swipe(page, [moved(port, 6, 5), moved(port, -130, -60)]);
    await page.getByRole('option', { name: /^Cohesion/ }).tap();
    await swipe(page, [await centreOf(button(page, 'Separation')), await locate(page, 'species')]);
    await select(page, 'cohesion');
    const slider = await centreOf(field(page, 'Weight slider'));
    await swipe(page, [slider, moved(slider, 100, 0)]);
    const { nodes } = await documentOf(page);
    expect(nodes.species.inputs.steering.from).toEqual(['cohesion', 'separation']);
    expect(nodes.cohesion.inputs.weight).toBeGreaterThan(1);
  });
});
