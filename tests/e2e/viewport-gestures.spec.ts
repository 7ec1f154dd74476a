import { expect } from '@playwright/test';
import { button, centreOf, documentOf, drag, inputsOf, select, testWithoutGl, test } from './support/app';
import { engine, expectPatch, flockOf, MAGENTA, patch, pictureBox, positionsOf, show } from './support/viewport';

const isPlayer = (red, green, blue) => red > green + 50 && red > blue + 50;
const isSpawn = (red, green, blue) => green > red + 90 && green > blue + 30;
const selectionOf = (page) => page.evaluate(() => [...window.flockwright.store.selection.value]);
const handle = (page, node, index = 0) => page.locator(`.stage [data-node="${node}"][data-index="${index}"]`);
const shifted = ({ x, y }, across, down) => ({ x: x + across, y: y + down });

/** A still huddle, well away from the middle of the world, so that only the right depth can reach it. */
function huddle(movement) {
  const nodes = {
    start: { type: 'spawn-sphere', inputs: { centre: [16, 22, 20], radius: 2, speed: 0 } },
    flee: { type: 'player-flee', inputs: { radius: 6 } },
  };
  const wires = { spawn: { from: 'start' }, steering: { from: 'flee' } };
  return flockOf({ ...wires, movement, minSpeed: 0, size: 1.5 }, nodes, { edges: 'open' });
}

async function expectScare(page) {
  const before = await positionsOf(page);
  const flock = await expectPatch(page);
  await page.mouse.move(flock.x, flock.y);
  await expectPatch(page, isPlayer);
  await engine(page, 'play');
  const countFled = (now) =>
    now.filter((at, row) => Math.hypot(...at.map((part, axis) => part - before[row][axis])) > 3).length;
  await expect.poll(async () => countFled(await positionsOf(page))).toBeGreaterThan(55);
  await page.locator('.stage-bar').hover();
  await expect.poll(async () => (await patch(page, isPlayer)).count).toBe(0);
}

for (const [movement, backend] of [
  ['fly', 'gpu'],
  ['fly', 'cpu'],
  ['walk', 'cpu'],
]) {
  // prettier-ignore
  test(`pointing scares agents that ${movement} on the ${backend}`, async ({ page }) => {
    await show(page, huddle(movement), `view=player&backend=${backend}`);
    await expectScare(page);
  });
}

test('places are dragged as one step of undo, and selection follows both ways @long', async ({ page }) => {
  const nodes = {
    rock: { type: 'sphere', inputs: { centre: [0, 15, 0], radius: 6, colour: MAGENTA } },
    route: { type: 'path', inputs: { points: [[-25, 2, 25], [25, 2, 25]], width: 1 } }, // prettier-ignore
    start: { type: 'spawn-box', inputs: { centre: [-20, 20, -20] } },
  };
  await show(page, flockOf({ count: 1, colour: '#888888', spawn: { from: 'start' } }, nodes), '');
  const original = await documentOf(page);
  const rock = await expectPatch(page);

  const rim = shifted(rock, rock.width * 0.3, 0);
  await drag(page, rim, shifted(rim, 60, 0));
  expect(await selectionOf(page)).toEqual(['rock']);
  const [x, y] = (await inputsOf(page, 'rock')).centre;
  expect(x).toBeGreaterThan(3);
  expect(y).toBe(15);
  await page.evaluate(() => window.flockwright.store.reveal([]));
  await expect.poll(async () => Math.abs((await patch(page)).x - rock.x - 60)).toBeLessThan(8);
  await page.keyboard.press('Control+z');
  expect(await documentOf(page)).toEqual(original);

  const end = await centreOf(handle(page, 'route', 1));
  await page.keyboard.down('Shift');
  await drag(page, end, shifted(end, 0, -50));
  await page.keyboard.up('Shift');
  const { points } = await inputsOf(page, 'route');
  expect(points).toEqual([[-25, 2, 25], [25, expect.any(Number), 25]]); // prettier-ignore
  expect(Math.abs((await centreOf(handle(page, 'route', 1))).y - (end.y - 50))).toBeLessThan(8);

  expect((await patch(page, isSpawn)).count).toBe(0);
  await select(page, 'start');
  await expectPatch(page, isSpawn);
  const box = await pictureBox(page);
  await page.mouse.click(box.x + 15, box.y + 60);
  expect(await selectionOf(page)).toEqual([]);
});

test('the mouse, a trackpad and a pinch move the camera, and the top camera is a map @long', async ({ page }) => {
  await show(
    page,
    flockOf(
      { count: 1, colour: '#888888' },
      { rock: { type: 'sphere', inputs: { centre: [15, 10, 0], colour: MAGENTA } } },
    ),
  );
  const box = await pictureBox(page);
  const first = await expectPatch(page);
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const measure = (name) => expect.poll(async () => (await patch(page))[name]);
  const reframe = async () => {
    await button(page, 'Orbit camera').click();
    await expect.poll(async () => Math.abs((await patch(page)).count / first.count - 1)).toBeLessThan(0.2);
  };

  await page.mouse.move(first.x, first.y);
  await page.mouse.wheel(0, -400);
  await measure('width').toBeGreaterThan(first.width * 1.6);
  await reframe();

  const touch = await page.context().newCDPSession(page);
  for (const [type, gap] of [
    ['touchStart', 20],
    ['touchMove', 35],
    ['touchMove', 50],
    ['touchEnd', 0],
  ]) {
    // prettier-ignore
    const touchPoints = gap ? [-1, 1].map((side) => ({ ...shifted(first, side * gap, 0), id: side + 1 })) : [];
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await measure('width').toBeGreaterThan(first.width * 2);
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1);
  await reframe();

  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(1, 40);
  await measure('y').toBeLessThan(first.y - 25);
  await drag(page, shifted(middle, -200, 120), shifted(middle, 270, 120));
  await measure('x').toBeLessThan(middle.x - 20);

  await button(page, 'Top camera').click();
  // The world's 60 m fill most of the height, so the rock is 15 m east of the middle and 10 m across.
  await expect(async () => {
    const { x, y, width } = await patch(page);
    expect(Math.abs(y - middle.y)).toBeLessThan(6);
    expect((x - middle.x) / width).toBeCloseTo(1.5, 0);
  }).toPass({ timeout: 20_000 });
});

test('the follow camera keeps an agent on the GPU in the middle, and trails stretch behind it @long', async ({
  page,
}) => {
  await show(page, flockOf({ count: 1, body: 'arrow', size: 1 }, {}, { edges: 'open' }), 'view=player&backend=gpu');
  const box = await pictureBox(page);
  await button(page, 'Follow camera').click();
  for (let leg = 0; leg < 2; leg++) {
    await page.evaluate(() => Array.from({ length: 200 }, () => window.flockwright.engine.step()));
    await positionsOf(page);
    await expect(async () => {
      const { x, y, count } = await patch(page);
      expect(count).toBeGreaterThan(150);
      expect(Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2)).toBeLessThan(60);
    }).toPass({ timeout: 20_000 });
  }

  await engine(page, 'restart');
  await page.evaluate((document) => window.flockwright.store.edit(() => document), flockOf({ size: 1.5, minSpeed: 8 }));
  await button(page, 'Top camera').click();
  await expect.poll(async () => (await positionsOf(page)).length).toBe(60);
  const bare = await expectPatch(page, undefined, 600);
  await button(page, 'Trails').click();
  await engine(page, 'play');
  await expectPatch(page, undefined, bare.count * 1.25);
});

testWithoutGl('the 2D picture pans, zooms and has the player', async ({ page }) => {
  await show(page, huddle('fly'));
  const first = await expectPatch(page);
  await drag(page, shifted(first, -150, -150), shifted(first, -230, -220));
  await expect.poll(async () => Math.abs((await patch(page)).x - first.x + 80)).toBeLessThan(2);
  await page.mouse.move(first.x - 80, first.y - 70);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await patch(page)).width).toBeGreaterThan(first.width * 1.4);
  await expectScare(page);
});

testWithoutGl('a click on a lake selects it, and its outline is dragged over the map @long', async ({ page }) => {
  const nodes = {
    lake: { type: 'lake' },
    land: { type: 'terrain', inputs: { resolution: 33, features: { from: 'lake' } } },
  };
  await show(page, flockOf({ count: 5 }, nodes), '');
  await expectPatch(page);
  const middle = await centreOf(page.locator('.stage-picture'));
  await page.mouse.click(middle.x, middle.y);
  expect(await selectionOf(page)).toEqual(['lake']);
  const corner = await centreOf(handle(page, 'lake'));
  // The default outline starts at (−14, −3), so going half as far again from the middle ends at −21.
  await drag(page, corner, shifted(corner, (corner.x - middle.x) / 2, 0));
  const { outline } = await inputsOf(page, 'lake');
  expect(outline[0][0]).toBeCloseTo(-21, 0);
  expect(outline[0][1]).toBeCloseTo(-3, 1);
  expect(outline[1]).toEqual([-8, -10]);
});
