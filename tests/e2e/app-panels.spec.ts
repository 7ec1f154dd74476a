import { expect } from '@playwright/test';
import { button, centreOf, documentOf, downloaded, drag, enter, field, inputsOf, locate } from './support/app';
import {
  region,
  select,
  slideToEnd,
  SMALL_FLOCK,
  start,
  statusOf,
  testWithoutGl as test,
  unfoldPalette,
  withNodes,
} from './support/app';

const typesOf = async (page) => Object.values((await documentOf(page)).nodes).map(({ type }) => type);

test.describe('with a touch screen', () => {
  test.use({ hasTouch: true });

  test('the palette adds a node by click, by Enter and by a finger, and nothing for a drop elsewhere @long', async ({
    page,
  }) => {
    await start(page, { flockwright: 1, nodes: {} });
    await unfoldPalette(page);
    await button(page, 'Species').click();
    await drag(page, await centreOf(button(page, 'Seek')), await centreOf(region(page, 'Inspector')));
    await button(page, 'Cohesion').press('Enter');
    expect(await typesOf(page)).toEqual(['species', 'cohesion']);

    const from = await centreOf(button(page, 'Avoid'));
    const touch = await page.context().newCDPSession(page);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    for (const x of [140, 200, 300]) {
      await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x, y: from.y }] });
    }
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect.poll(() => typesOf(page)).toEqual(['species', 'cohesion', 'avoid']);

    await enter(page, 'Search the palette', 'pond');
    expect((await typesOf(page)).at(-1)).toBe('lake');
    await enter(page, 'Search the palette', 'qqqq');
    await expect(region(page, 'Palette')).toContainText('No node matches');
    expect(await typesOf(page)).toHaveLength(4);
  });
});

test('numbers are typed, checked and slid, and a drag is one undo with no compile', async ({ page }) => {
  await start(page);
  const inspector = region(page, 'Inspector');
  const title = await locate(page, 'birds', 'title');
  await page.mouse.click(title.x, title.y);
  await expect(inspector).toContainText('Σ steering');

  await enter(inspector, 'Max speed', '7,5');
  for (const [text, reason] of [
    ['many', 'should be a number'],
    ['2,5', 'whole number'],
    ['-1', 'at least 0'],
    ['5,000,000', 'limit of 4,194,304'],
  ]) {
    await enter(inspector, 'Count', text);
    await expect(inspector.getByRole('alert')).toContainText(reason);
  }
  await page.keyboard.press('Escape');
  await expect(field(inspector, 'Count')).toHaveValue('20');
  expect(await inputsOf(page, 'birds')).toEqual({ ...SMALL_FLOCK.nodes.birds.inputs, maxSpeed: 7.5 });

  await expect.poll(async () => (await statusOf(page))?.agents).toBe(20);
  const { compiles, steps } = await statusOf(page);
  await slideToEnd(page, field(inspector, 'Max speed slider'));
  await expect(field(inspector, 'Max speed')).toHaveValue('40');
  await button(page, 'Step').click();
  await expect.poll(async () => (await statusOf(page)).steps).toBeGreaterThan(steps);
  expect((await statusOf(page)).compiles).toBe(compiles);
  await button(page, 'Undo').click();
  await expect(field(inspector, 'Max speed')).toHaveValue('7.5');
  await button(page, 'Redo').click();
  await expect(field(inspector, 'Max speed')).toHaveValue('40');

  await slideToEnd(page, field(inspector, 'Mass slider'));
  await page.keyboard.press('Control+z');
  await enter(inspector, 'Size', '2');
  await page.keyboard.press('Control+z');
  expect(await inputsOf(page, 'birds')).toEqual({ ...SMALL_FLOCK.nodes.birds.inputs, maxSpeed: 40 });

  // Text that was typed and left for another node still reaches its own.
  await field(inspector, 'Mass').fill('3');
  const other = await locate(page, 'roam', 'title');
  await page.mouse.click(other.x, other.y);
  await expect(field(inspector, 'Node title')).toHaveValue('Wander');
  expect((await inputsOf(page, 'birds')).mass).toBe(3);
});

test('every other kind of field writes its value @long', async ({ page }) => {
  const triangle = [
    [0, 0],
    [10, 0],
    [0, 10],
  ];
  await start(
    page,
    withNodes({
      goal: { type: 'seek', inputs: { target: [1, 2, 3] } },
      route: { type: 'path' },
      pond: { type: 'lake', inputs: { outline: triangle } },
      shape: {
        type: 'curve',
        inputs: {
          points: [
            [0, 0],
            [0.5, 0.5],
            [1, 1],
          ],
        },
      },
      named: { type: 'attribute' },
    }),
  );
  const inspector = region(page, 'Inspector');

  await select(page, 'birds');
  await button(inspector, 'Fish').click();
  await expect(field(inspector, 'Body')).toHaveValue('fish');
  await expect(button(inspector, 'Fish')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Undo').click();
  await field(inspector, 'Movement').selectOption('walk');
  await enter(inspector, 'Colour', 'F80');
  await field(inspector, 'Tint colour picker').fill('#102030');
  await enter(inspector, 'Node title', 'Hens');
  await field(inspector, 'Count').hover();
  await button(inspector, 'Reset Count').click();
  await button(inspector, 'Disconnect Steering').click();
  const hens = { movement: 'walk', colour: '#ff8800', tintColour: '#102030' };
  expect((await documentOf(page)).nodes.birds).toEqual({ ...SMALL_FLOCK.nodes.birds, title: 'Hens', inputs: hens });

  await select(page, 'goal');
  await enter(inspector, 'Target y', '-4,5');
  expect(await inputsOf(page, 'goal')).toEqual({ target: [1, -4.5, 3] });
  await select(page, 'route');
  await field(inspector, 'Closed').check();
  expect(await inputsOf(page, 'route')).toEqual({ closed: true });
  await select(page, 'named');
  await enter(inspector, 'Name', 'age');
  expect(await inputsOf(page, 'named')).toEqual({ name: 'age' });

  await select(page, 'pond');
  await inspector.getByText('3 points').click();
  await expect(button(inspector, 'Remove point 1')).toBeDisabled();
  await button(inspector, 'Add a point after 2').click();
  await enter(inspector, 'Outline point 2 z', '-2');
  await button(inspector, 'Remove point 1').click();
  expect((await inputsOf(page, 'pond')).outline).toEqual([
    [10, -2],
    [5, 5],
    [0, 10],
  ]);

  // A point of a curve stops at its neighbour.
  await select(page, 'shape');
  const middle = await centreOf(inspector.locator('.curve-field circle').nth(1));
  await drag(page, middle, { x: 1360, y: middle.y });
  expect((await inputsOf(page, 'shape')).points[1]).toEqual([1, expect.closeTo(0.5, 1)]);
  await page.mouse.dblclick(middle.x, middle.y);
  expect((await inputsOf(page, 'shape')).points.map(([x]) => x)).toEqual([0, 0.5, 1, 1]);
  await page.mouse.dblclick(middle.x, middle.y);
  expect((await inputsOf(page, 'shape')).points).toHaveLength(3);
});

test('the graph’s own settings, the blackboard and a group’s ports are edited @long', async ({ page }) => {
  const nodes = { in: { type: 'group-input' }, out: { type: 'group-output', inputs: { out: { from: 'in.a' } } } };
  const pass = { inputs: [{ name: 'a', type: 'float', default: 0 }], outputs: [{ name: 'out', type: 'float' }], nodes };
  await start(page, withNodes({ through: { type: 'group:pass', inputs: { a: 4 } } }, { groups: { pass } }));

  await enter(page, 'Seed', '42');
  await enter(page, 'Time step', '0,05');
  await enter(page, 'World size x', '0');
  await expect(page.getByRole('alert')).toContainText('at least 0.001');
  await enter(page, 'World size x', '90');
  await field(page, 'Space').selectOption('2D');
  await field(page, 'Edges').selectOption('bounce');
  await field(page, 'Description').fill('Still being typed');
  const { text } = await downloaded(page, () => page.keyboard.press('Control+s'));
  const world = { dimensions: 2, size: [90, 30, 60], edges: 'bounce' };
  expect(JSON.parse(text)).toMatchObject({ seed: 42, timeStep: 0.05, description: 'Still being typed', world });

  const board = region(page, 'Blackboard');
  await slideToEnd(page, field(board, 'Pull slider'));
  await enter(board, 'Name of Pull', 'Togetherness');
  expect((await documentOf(page)).nodes.pull).toMatchObject({ title: 'Togetherness', inputs: { value: 8 } });
  await button(board, 'Remove Togetherness').click();
  expect(await inputsOf(page, 'gather')).toBeUndefined();
  await button(board, 'Add a switch').click();
  await page.keyboard.type('Night\n');
  await board.getByRole('switch', { name: 'Night' }).uncheck();
  expect(Object.values((await documentOf(page)).nodes).at(-1)).toMatchObject({
    type: 'toggle',
    inputs: { value: false },
  });

  await select(page, 'through');
  await button(page, 'Look inside').click();
  await enter(page, 'Name of input 1', 'amount');
  expect(await inputsOf(page, 'through')).toEqual({ amount: 4 });
  // The group and the switch feed nothing.
  await expect
    .poll(async () => (await statusOf(page)).problems)
    .toMatchObject([{ code: 'unused' }, { code: 'unused' }]);
  await expect(button(page, '2 problems')).toBeVisible();
});

test('a problem leads to its node while the last good graph runs on, and the code marks a node’s lines @long', async ({
  page,
}) => {
  await start(page);
  await button(page, 'Code').click();
  await expect(field(page, 'GLSL')).toContainText('void main()');
  await expect(page.locator('mark')).toHaveCount(0);
  for (const [id, own, other] of [
    ['gather', 'cohesion', 'wander'],
    ['roam', 'wander', 'cohesion'],
  ]) {
    await select(page, id);
    await expect(page.locator('mark', { hasText: new RegExp(`${own}_\\d+ =`) }).first()).toBeVisible();
    await expect(page.locator('mark', { hasText: new RegExp(`${other}_\\d+ =`) })).toHaveCount(0);
    await expect(page.locator('mark').first()).toBeInViewport();
  }

  await expect.poll(async () => (await statusOf(page))?.agents).toBe(20);
  const broken = withNodes({ gather: { type: 'cohesion', position: [5000, 5000], inputs: { weight: 'heavy' } } });
  await page.evaluate((next) => window.flockwright.store.edit(() => next), broken);
  await expect(page.getByRole('contentinfo')).toContainText('The last good graph is still running');
  await button(page, '1 problem').click();
  await page.getByRole('button', { name: /Cohesion › Weight This should be a number/ }).click();
  await expect(field(page, 'Node title')).toHaveValue('Cohesion');
  const graph = await region(page, 'Graph').boundingBox();
  await expect.poll(async () => (await locate(page, 'gather', 'title')).x).toBeLessThan(graph.x + graph.width);

  await enter(page, 'Weight', '2');
  // The typed weight has taken the place of the parameter's wire.
  await expect(region(page, 'Problem list').getByRole('listitem')).toHaveText([/^Pull This feeds nothing/]);
  await expect(page.getByRole('contentinfo')).not.toContainText('last good graph');
});

test('every node shows its help and a field for each value, and F1 brings the help into view @long', async ({
  page,
}) => {
  await start(page);
  const faults = await page.evaluate(async () => {
    const { store } = window.flockwright;
    const found = [];
    for (const { type, help, inputs } of store.library.values()) {
      store.edit((graph) => ({ ...graph, nodes: { ...graph.nodes, probe: { type, position: [0, 400] } } }));
      store.reveal(['probe']);
      await new Promise((resolve) => setTimeout(resolve));
      const panel = document.querySelector('.inspector');
      const rows = [...panel.querySelectorAll('.row:has(input, select, details) .row-label')];
      const labels = rows.map((row) => row.textContent.replaceAll(' ', '').toLowerCase());
      if (!panel.textContent.includes(help)) found.push(`${type} has no help`);
      for (const [name, spec] of Object.entries(inputs)) {
        // These have editors of their own, which other tests drive.
        if (['formula.expression', 'table.values', 'shape-text.text', 'keyframes.keys'].includes(`${type}.${name}`))
          continue;
        // Records are edited one agent at a time, by clicking it.
        if (spec.default !== undefined && spec.type !== 'records' && !labels.includes(name.toLowerCase()))
          found.push(`${type}.${name}`);
      }
    }
    return found;
  });
  expect(faults).toEqual([]);

  await button(page, 'Show the whole graph').click();
  const title = await locate(page, 'birds', 'title');
  await page.mouse.click(title.x, title.y);
  await page.keyboard.press('F1');
  await expect(page.locator('.formula')).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Ctrl+G');
});

test('a built-in rule is read-only inside until it is made editable @long', async ({ page }) => {
  await start(page);
  await select(page, 'gather');
  await button(page, 'Look inside').click();
  const inner = await page.evaluate(() => {
    const { nodes } = window.flockwright.store.open.value.graph;
    return Object.keys(nodes).find((id) => !nodes[id].type.startsWith('group-'));
  });
  await select(page, 'gather', inner);
  await expect(field(page, 'Node title')).toBeDisabled();

  await select(page, 'gather');
  await button(region(page, 'Inspector'), 'Make editable').click();
  await select(page, 'gather', inner);
  await enter(page, 'Node title', 'Mine');
  expect(Object.values((await documentOf(page)).groups)[0].nodes[inner].title).toBe('Mine');
});
