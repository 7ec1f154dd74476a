import { expect } from '@playwright/test';
import {
  button,
  documentOf,
  downloaded,
  drag,
  inputsOf,
  locate,
  statusOf,
  test as testWithGl,
  testWithoutGl as test,
} from './support/app';
import {
  answer,
  canvasOf,
  clickAt,
  clickOn,
  colourAt,
  doubleClickAt,
  FLOCK,
  flockWith,
  messages,
  middleOfWire,
  moved,
  open,
  press,
  selectionOf,
  spot,
  wire,
} from './support/canvas';

const EMPTY = { flockwright: 1, title: 'Empty', nodes: {} };

testWithGl(
  'a flock wired from an empty canvas moves on the GPU, and a slider changes it with no compile',
  async ({ page }) => {
    await open(page, EMPTY, 'gpu');
    for (const [name, across, down] of [
      ['species', 0.8, 0.2],
      ['cohesion', 0.45, 0.45],
      ['neighbours', 0.17, 0.7],
    ]) {
      await doubleClickAt(page, await spot(page, across, down));
      await answer(page, name);
    }
    await wire(page, 'neighbours', 'neighbours', 'cohesion', 'neighbours');
    await wire(page, 'cohesion', 'force', 'species', 'steering');
    await clickOn(page, 'species', 'value:count');
    await answer(page, '40');
    expect(await inputsOf(page, 'species')).toEqual({ count: 40, minSpeed: 4, steering: { from: 'cohesion' } });
    expect(await inputsOf(page, 'cohesion')).toMatchObject({ neighbours: { from: 'neighbours' } });
    await expect.poll(() => statusOf(page)).toMatchObject({ backend: 'gpu', agents: 40, isStale: false });

    const stepped = () =>
      page.evaluate(async () => {
        window.flockwright.engine.step();
        const { positions, velocities } = await window.flockwright.engine.agents(0);
        const speeds = Array.from({ length: 40 }, (_, row) => Math.hypot(...velocities.slice(row * 3, row * 3 + 3)));
        return { positions: [...positions], fastest: Math.max(...speeds) };
      });
    const first = await stepped();
    await expect.poll(async () => (await stepped()).positions).not.toEqual(first.positions);
    const before = await statusOf(page);

    const slider = await locate(page, 'species', 'value:maxSpeed');
    await drag(page, slider, moved(slider, -24, 0));
    expect((await inputsOf(page, 'species')).maxSpeed).toBe(2);
    expect(first.fastest).toBeGreaterThan(3.9);
    await expect.poll(async () => (await stepped()).fastest).toBeCloseTo(2, 3);
    await expect.poll(async () => (await statusOf(page)).steps).toBeGreaterThan(before.steps);
    expect(await statusOf(page)).toMatchObject({ backend: 'gpu', compiles: before.compiles });
  },
);

test('a slider drag and a deleted node, undone twice, give the original file byte for byte', async ({ page }) => {
  const unplaced = Object.entries(FLOCK.nodes).map(([id, node]) => [id, { ...node, position: undefined }]);
  await open(page, { ...FLOCK, nodes: Object.fromEntries(unplaced) });
  const original = (await downloaded(page)).text;
  expect(original).not.toContain('position');
  await expect(button(page, 'Undo')).toBeDisabled();
  const home = await locate(page, 'birds');

  const slider = await locate(page, 'gather', 'value:weight');
  await drag(page, slider, moved(slider, 48, 0));
  expect((await downloaded(page)).text).toBe(original.replace('"weight": 2', '"weight": 5'));
  await clickOn(page, 'gather');
  await press(page, 'Delete');
  expect((await inputsOf(page, 'birds')).steering).toEqual({ from: 'roam' });
  expect(await locate(page, 'birds')).toEqual(home);

  await press(page, 'Control+z', 'Meta+z');
  expect((await downloaded(page)).text).toBe(original);
  await press(page, 'Control+Shift+z');
  expect((await inputsOf(page, 'gather')).weight).toBe(5);
});

test('values are typed, chosen and reset on the node, and a bad one is refused', async ({ page }) => {
  await open(page, flockWith({ goal: { type: 'seek', position: [0, 260] } }));
  await clickOn(page, 'gather', 'value:weight');
  await answer(page, '0,75');
  expect((await inputsOf(page, 'gather')).weight).toBe(0.75);
  await clickOn(page, 'goal', 'value:target');
  await answer(page, '-3');
  expect((await inputsOf(page, 'goal')).target).toEqual([-3, 15, 0]);

  await clickOn(page, 'near', 'value:radius');
  await answer(page, '-1');
  await expect(page.locator('.graph-canvas').getByRole('alert')).toHaveText('This should be at least 0, not -1.');
  await press(page, 'Escape');
  const slider = await locate(page, 'near', 'value:radius');
  await page.mouse.move(slider.x, slider.y);
  await page.mouse.down();
  await page.mouse.move(slider.x + 32, slider.y);
  expect(await inputsOf(page, 'near')).toEqual({ radius: 8 });
  await press(page, 'Escape');
  await page.mouse.up();
  expect(await inputsOf(page, 'near')).toBeUndefined();

  expect(await locate(page, 'birds', 'value:body')).toBeUndefined();
  await clickOn(page, 'birds', 'more');
  await clickOn(page, 'birds', 'value:body');
  await page.getByRole('menuitem', { name: 'fish' }).click();
  expect((await inputsOf(page, 'birds')).body).toBe('fish');
  await clickAt(page, await locate(page, 'birds', 'value:body'), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Reset to the default' }).click();
  expect(await inputsOf(page, 'birds')).not.toHaveProperty('body');
  await clickOn(page, 'birds', 'value:colour');
  await page.locator('.graph-canvas').getByLabel('Colour').fill('#ff0000');
  expect((await inputsOf(page, 'birds')).colour).toBe('#ff0000');
});

test('a wire of the wrong type or rate, or one that closes a cycle, is refused with the reason', async ({ page }) => {
  const document = flockWith({
    each: { type: 'each-neighbour', position: [0, 260] },
    first: { type: 'negate', position: [230, 300] },
    time: { type: 'time', position: [480, 380] },
    unknown: { type: 'unknown', position: [230, 380] },
    blank: { type: 'formula', position: [0, 460] },
    roam: { ...FLOCK.nodes.roam, inputs: { weight: { from: 'unknown' } } },
    second: { type: 'negate', position: [480, 300], inputs: { value: { from: 'first' } } },
  });
  await open(page, document);
  for (const [[source, output, target, input], reason] of [
    [['near', 'neighbours', 'birds', 'steering'], 'This takes a vector, but the wire carries a set of neighbours.'],
    [
      ['time', 'step', 'birds', 'count'],
      'This takes a number that is constant, but the wire carries a number, per step.',
    ],
    [['blank', 'result', 'birds', 'steering'], 'Type the formula first'],
    [['each', 'distance', 'near', 'radius'], 'This is a value per neighbour: put Mean or Sum before Neighbours.'],
    [['second', 'result', 'first', 'value'], 'feed each other in a cycle'],
  ]) {
    await wire(page, source, output, target, input);
    await expect(messages(page)).toContainText(reason);
  }
  expect(await documentOf(page)).toEqual(document);
});

test('wires are dropped on the canvas, moved, cut, rerouted and have nodes inserted @long', async ({ page }) => {
  await open(page, flockWith({ cap: { type: 'limit', position: [0, 260] } }));
  const steering = async () => (await inputsOf(page, 'birds')).steering.from;
  await drag(page, await locate(page, 'cap'), await middleOfWire(page, 'gather', 'force', 'birds', 'steering'));
  expect(await steering()).toEqual(['cap', 'roam']);
  expect(Object.values(await inputsOf(page, 'cap'))).toContainEqual({ from: 'gather' });
  await press(page, 'Control+z');

  await doubleClickAt(page, await middleOfWire(page, 'roam', 'force', 'birds', 'steering'));
  expect(await steering()).toEqual(['gather', 'reroute']);
  await clickAt(page, await middleOfWire(page, 'gather', 'force', 'birds', 'steering'));
  await press(page, 'Delete');
  expect(await steering()).toBe('reroute');

  await drag(page, await locate(page, 'near', 'out:neighbours'), await spot(page, 0.45, 0.8));
  await expect(page.getByRole('option', { name: 'Alignment' })).toBeVisible();
  await expect(page.getByRole('option', { name: /^(Mountain|Add|Species)\b/ })).toHaveCount(0);
  await answer(page, 'align');
  expect(await inputsOf(page, 'alignment')).toEqual({ neighbours: { from: 'near' } });
  await drag(page, await locate(page, 'birds', 'in:steering'), await spot(page, 0.6, 0.15));
  await answer(page, 'multiply');
  expect(await steering()).toEqual(['reroute', 'multiply']);

  await drag(page, await locate(page, 'alignment', 'in:neighbours'), await spot(page, 0.1, 0.9));
  expect(await inputsOf(page, 'alignment')).toBeUndefined();
  await drag(page, await locate(page, 'gather', 'in:neighbours'), await locate(page, 'alignment'));
  expect(await inputsOf(page, 'alignment')).toEqual({ neighbours: { from: 'near' } });
  expect(await inputsOf(page, 'gather')).toEqual({ weight: 2 });
});

test('a problem shows on its node, from inside a group too, and an unknown node keeps its wires', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const groups = {
    broken: { inputs: [], outputs: [], nodes: { inner: { type: 'neighbours', inputs: { radius: -1 } } } },
  };
  const document = flockWith(
    {
      odd: { type: markup, position: [0, 260], inputs: { thing: { from: 'near.count' } } },
      roam: { ...FLOCK.nodes.roam, inputs: { weight: { from: 'odd.strength' } } },
      box: { type: 'group:broken', position: [480, 300] },
    },
    { groups },
  );
  await open(page, document);
  for (const [id, text] of [
    ['box', 'Inside: This should be at least 0'],
    ['odd', `There is no node type "${markup}"`],
  ]) {
    const { x, y } = await locate(page, id);
    await page.mouse.move(x, y);
    await expect(page.getByRole('tooltip')).toContainText(text);
    const [red, green] = await colourAt(page, await locate(page, id, 'message'));
    expect(red).toBeGreaterThan(green + 10);
  }
  expect(await locate(page, 'odd', 'out:strength')).toBeDefined();
  const start = await locate(page, 'odd');
  await drag(page, start, moved(start, 0, 40));
  expect(await inputsOf(page, 'odd')).toEqual(document.nodes.odd.inputs);
  expect(await inputsOf(page, 'roam')).toEqual(document.nodes.roam.inputs);
});

test('a box selects, and the selection moves as one step, mutes, duplicates and tidies @long', async ({ page }) => {
  await open(page);
  await drag(page, moved(await locate(page, 'gather'), -20, -40), await locate(page, 'roam'));
  expect(await selectionOf(page)).toEqual(['gather', 'roam']);
  const start = await locate(page, 'roam');
  await drag(page, start, moved(start, 0, 90));
  const { nodes } = await documentOf(page);
  expect(nodes.gather.position[1]).toBeGreaterThan(89);
  expect(nodes.roam.position[1] - nodes.gather.position[1]).toBe(130);
  await press(page, 'Control+z');
  expect(await documentOf(page)).toEqual(FLOCK);

  await press(page, 'm');
  expect((await documentOf(page)).nodes).toMatchObject({ gather: { muted: true }, roam: { muted: true } });
  await press(page, 'm', 'Control+d');
  expect(await selectionOf(page)).toEqual(['gather-2', 'roam-2']);
  expect(await inputsOf(page, 'gather-2')).toEqual(FLOCK.nodes.gather.inputs);

  await press(page, 'l');
  const tidied = (await documentOf(page)).nodes;
  expect(tidied['gather-2'].position[0]).toBe(tidied.gather.position[0]);
  expect(tidied['gather-2'].position[1]).not.toBe(tidied.gather.position[1]);
});

test('a frame carries its nodes, and a note is written, resized and deleted @long', async ({ page }) => {
  await open(page);
  await clickOn(page, 'near');
  await press(page, 'Shift+F');
  await answer(page, 'Senses');
  const header = moved(await locate(page, 'near'), 0, -34);
  await drag(page, header, moved(header, 0, 200));
  const { frames, nodes } = await documentOf(page);
  expect(frames).toMatchObject([{ text: 'Senses' }]);
  expect(nodes.near.position[1]).toBeGreaterThan(199);
  expect(nodes.near.position[1] - frames[0].position[1]).toBe(40);

  await clickAt(page, await spot(page, 0.5, 0.75), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Add a sticky note' }).click();
  const { x, y, width, height } = await page.getByRole('textbox', { name: 'Note' }).boundingBox();
  await answer(page, 'Try a wider radius');
  await page.keyboard.insertText('or a narrower');
  await press(page, 'Escape');
  const corner = { x: x + width - 4, y: y + height - 4 };
  await drag(page, corner, moved(corner, 50, 0));
  const [note] = (await documentOf(page)).notes;
  expect(note.text).toBe('Try a wider radius\nor a narrower');
  expect(note.size[0]).toBeGreaterThan(217);
  await press(page, 'Delete');
  expect((await documentOf(page)).notes).toBeUndefined();
});

test('a group is made, entered, given a port, and cut and pasted into another tab @long', async ({ page, context }) => {
  await open(page);
  await clickOn(page, 'gather');
  await press(page, 'Shift+ArrowDown', 'Control+g', 'F2');
  await answer(page, 'Urges');
  await doubleClickAt(page, await locate(page, 'group'));
  const crumbs = page.getByRole('navigation', { name: 'Open groups' });
  await expect(crumbs.getByRole('button')).toHaveText(['Flock', 'Urges']);
  await drag(page, await locate(page, 'gather', 'in:weight'), await locate(page, 'in'));
  await clickAt(page, await locate(page, 'in', 'out:weight'), { button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename this port' }).click();
  await answer(page, 'pull');
  await button(crumbs, 'Flock').click();
  const { groups } = await documentOf(page);
  expect(groups.group.inputs).toMatchObject([{ name: 'neighbours' }, { name: 'pull', type: 'float', default: 2 }]);
  expect(await locate(page, 'group', 'value:pull')).toBeDefined();

  await press(page, 'Control+x');
  expect(Object.keys((await documentOf(page)).nodes).sort()).toEqual(['birds', 'near']);
  const other = await context.newPage();
  await open(other, EMPTY);
  await clickAt(other, await spot(other, 0.5, 0.5));
  await press(other, 'Control+v');
  await expect.poll(() => selectionOf(other)).toEqual(['group']);
  expect((await documentOf(other)).groups).toEqual(JSON.parse(JSON.stringify(groups)));
});

test('copied nodes paste with the wires between them, and a pasted file opens @long', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page);
  await clickAt(page, await spot(page, 0.5, 0.8));
  await press(page, 'Control+a', 'Control+c', 'Control+v');
  await expect.poll(() => selectionOf(page)).toEqual(['birds-2', 'gather-2', 'near-2', 'roam-2']);
  expect((await inputsOf(page, 'birds-2')).steering.from).toEqual(['gather-2', 'roam-2']);
  await page.evaluate((text) => navigator.clipboard.writeText(text), JSON.stringify(EMPTY));
  await press(page, 'Control+v');
  await expect(page).toHaveTitle(/Empty/);
});

test('a built-in rule opens read-only, and Make editable copies it into the document @long', async ({ page }) => {
  await open(page);
  await doubleClickAt(page, await locate(page, 'gather'));
  await clickOn(page, 'mean');
  await press(page, 'Delete');
  await expect(messages(page)).toContainText('Cohesion is built in');
  expect(await documentOf(page)).toEqual(FLOCK);

  await button(page.locator('.graph-canvas'), 'Make editable').click();
  await clickOn(page, 'mean');
  await press(page, 'm');
  const { nodes, groups } = await documentOf(page);
  expect(nodes.gather.type).toBe('group:cohesion');
  expect(groups.cohesion.nodes.mean).toMatchObject({ type: 'mean', muted: true });
  await press(page, 'Escape', 'Escape');
  expect(await selectionOf(page)).toEqual(['gather']);
});

test('a graph is built with the keyboard alone @long', async ({ page }) => {
  await open(page, EMPTY);
  await canvasOf(page).focus();
  for (const [key, text] of [
    [' ', 'species'],
    [' ', 'explore'],
    ['c', 'species steering'],
    ['v', 'weight'],
  ]) {
    await press(page, key);
    await answer(page, text);
  }
  await answer(page, '7');
  expect((await documentOf(page)).nodes).toMatchObject({
    wander: { inputs: { weight: 7 } },
    species: { inputs: { steering: { from: 'wander' } } },
  });
  const [x, y] = (await documentOf(page)).nodes.wander.position;
  await press(page, 'Control+ArrowLeft', 'x');
  await answer(page, 'steering');
  expect((await documentOf(page)).nodes.wander.position).toEqual([x - 12, y]);
  expect(await inputsOf(page, 'species')).not.toHaveProperty('steering');
  await press(page, 'Escape', 'F1');
  await expect(page.getByRole('dialog')).toContainText('Collapse the selection into a group');
});
