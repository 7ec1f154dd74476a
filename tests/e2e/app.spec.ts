import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { button, centreOf, documentOf, downloaded, drag, enter, expectTitle, field, fragmentOf } from './support/app';
import { locate, openFile, ready, region, select, SMALL_FLOCK, start, statusOf, test } from './support/app';
import { testWithoutGl, unfoldPalette, withNodes } from './support/app';

test('a newcomer sees birds fly, drags in Player Flee, wires it and saves the file', async ({ page }) => {
  await page.goto('/');
  await expectTitle(page, 'First flight');
  await expect(page.getByRole('contentinfo')).toContainText(/\d,\d{3} agents/);
  await expect.poll(async () => (await statusOf(page)).steps).toBeGreaterThan(0);
  await button(page, 'Pause').click();

  await unfoldPalette(page);
  const before = Object.keys((await documentOf(page)).nodes);
  const graph = await region(page, 'Graph').boundingBox();
  await drag(page, await centreOf(button(page, 'Player Flee')), { x: graph.x + 60, y: graph.y + 70 });
  const { nodes } = await documentOf(page);
  const added = Object.keys(nodes).filter((id) => !before.includes(id));
  expect(added.map((id) => nodes[id].type)).toEqual(['player-flee']);
  await drag(page, await locate(page, added[0], 'out:force'), await locate(page, 'birds', 'in:steering'));

  const file = await downloaded(page);
  expect(file.name).toBe('first-flight.json');
  expect(JSON.parse(file.text).nodes.birds.inputs.steering.from).toContain(added[0]);
  await expect(button(page, 'No problems')).toBeVisible();
});

test('the simulation is paused, stepped, restarted and moved to another back end @long', async ({ page }) => {
  const bar = page.getByRole('contentinfo');
  await start(page);
  await button(page, 'Restart').click();
  await expect(bar).toContainText(/20 agents\s*step 0\s*paused/);
  await button(page, 'Step').click();
  await button(page, 'Step').click();
  await expect(bar).toContainText(/step 2\s*paused/);

  await field(page, 'Back end').selectOption('gpu');
  await expect(bar.locator('.backend')).toHaveText(/^GPU \S/);
  await field(page, 'Back end').selectOption('interpreter');
  await expect(bar.locator('.backend')).toHaveText(/^CPU \S/);
  await expect(bar).toContainText(/step 2\s*paused/);

  // No machine takes a million steps a second.
  await enter(page, 'Time step', '0.000001');
  await button(page, 'Play').click();
  await expect(bar).toContainText(/Slowed to \d+% of real time.*\d+ fps/);
});

testWithoutGl('each kind of bad file gets its own message, and the open graph is not lost', async ({ page }) => {
  await start(page);
  await enter(page, 'Title', 'My work');
  const mine = await documentOf(page);

  for (const [content, message] of [
    ['{\n "flockwright": 1,\n "nodes": {},\n}', /bad\.json could not be opened.*Not valid JSON at line 4/],
    ['{"flockwright": 99, "nodes": {}}', /newer version of Flockwright/],
    ['{"name": "package"}', /not a Flockwright graph/],
  ]) {
    await openFile(page, content, 'bad.json');
    await expect(page.getByRole('alert')).toHaveText(message);
    expect(await documentOf(page)).toEqual(mine);
  }

  const loop = { type: 'add', inputs: { a: { from: 'pull' } } };
  for (const [nodes, message] of [
    [{ loop, pull: { type: 'add', inputs: { a: { from: 'loop' } } } }, /circle|cycle|loop back/i],
    [{ pull: { type: 'neighbours' } }, /input "weight".*set of neighbours/],
    [{ roam: { type: 'wonder' } }, /no node type "wonder"\. Did you mean "wander"/],
  ]) {
    await openFile(page, withNodes(nodes), 'flawed.json');
    await expect(page.getByRole('alert')).toHaveText(message);
    await expectTitle(page, 'Small flock');
    await button(page, 'Go back').click();
    await expectTitle(page, 'My work');
    expect(await documentOf(page)).toEqual(mine);
  }
});

testWithoutGl('panels resize, either side fills the window, and the choices are remembered @long', async ({ page }) => {
  const widthOf = async (name) => (await region(page, name).boundingBox()).width;
  await start(page);
  const areas = await Promise.all(['Graph', 'Viewport'].map((name) => region(page, name).boundingBox()));
  expect(areas.reduce((sum, { width, height }) => sum + width * height, 0)).toBeGreaterThan(0.6 * 1366 * 768);

  const splitter = field(page, 'Width of the viewport');
  await drag(page, await centreOf(splitter), { x: 966, y: 300 });
  await expect.poll(() => widthOf('Viewport')).toBeCloseTo(400, -1);
  await splitter.press('ArrowLeft');
  await expect.poll(() => widthOf('Viewport')).toBeCloseTo(427, -1);

  await button(page, 'Viewport only').click();
  await expect.poll(() => widthOf('Viewport')).toBe(1366);
  await expect(field(page, 'Pull slider')).toBeVisible();
  await button(page, 'Graph only').click();
  await button(page, 'Inspector panel').click();
  await expect.poll(() => widthOf('Graph')).toBeGreaterThan(1300);
  await expect(region(page, 'Viewport')).toBeHidden();

  await button(page, 'Dark theme').click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(21, 23, 28)');
  await expect.poll(() => widthOf('Viewport')).toBeCloseTo(427, -1);
});

testWithoutGl('markup in any text of a file is shown as text', async ({ page }) => {
  const markup = (place) => `<img src=x class=injected>${place}</b>`;
  const port = { name: markup('port'), type: 'float', default: 1, unit: markup('unit'), help: markup('port help') };
  const group = { title: markup('group'), help: markup('help'), inputs: [port], outputs: [], nodes: {} };
  const nodes = {
    pull: { type: 'parameter', title: markup('parameter') },
    birds: { ...SMALL_FLOCK.nodes.birds, title: markup('species') },
    instance: { type: `group:${markup('name')}` },
    named: { type: 'attribute', inputs: { name: markup('text'), [markup('input')]: 1 } },
    [markup('id')]: { type: markup('type') },
  };
  const graph = withNodes(nodes, {
    title: markup('title'),
    description: markup('about'),
    groups: { [markup('name')]: group },
  });
  const shows = async (scope, ...places) => {
    for (const place of places) await expect(scope).toContainText(markup(place));
    await expect(page.locator('.injected')).toHaveCount(0);
  };

  await start(page);
  await openFile(page, graph, `${markup('file').replace('/', '')}.json`);
  await shows(page.getByRole('alert'), 'id', 'type');
  await shows(page.getByRole('banner'), 'title');
  await expect(field(page, 'Description')).toHaveValue(markup('about'));
  await expect(field(page, `Name of ${markup('parameter')}`)).toHaveValue(markup('parameter'));
  await unfoldPalette(page);
  await field(page, 'Search the palette').fill('injected');
  await shows(region(page, 'Palette'), 'group');
  await select(page, 'instance');
  await shows(region(page, 'Inspector'), 'port', 'unit', 'port help', 'help');
  await select(page, 'named');
  await shows(region(page, 'Inspector'), 'input');
  await expect(field(page, 'Name')).toHaveValue(markup('text'));
  await button(page, '2 problems').click();
  await shows(region(page, 'Problem list'), 'type', 'input');
  await button(page, 'Code').click();
  await shows(field(page, 'Pass'), 'species');
  await expect(field(page, 'GLSL')).not.toContainText('injected');
  await button(page, 'Recent').click();
  await shows(page.getByRole('dialog'), 'title');

  await page.goto(`/?view=player${fragmentOf(graph)}`);
  await shows(page.getByRole('main'), 'title', 'parameter');
});

testWithoutGl(
  'a loose rule and an overridden speed are warned of, and each is mended with one click',
  async ({ page }) => {
    const birds = { type: 'species', inputs: { count: 5, maxSpeed: 20, motion: { from: 'fixed' } } };
    await start(page);
    await openFile(page, {
      flockwright: 1,
      nodes: { birds, fixed: { type: 'constant-speed' }, seek: { type: 'seek' } },
    });
    await button(page, '2 problems').click();
    await button(region(page, 'Problem list'), 'Wire it into Birds').click();
    await select(page, 'birds');
    await expect(region(page, 'Inspector')).toContainText('A Constant Speed in motion takes its place.');
    await button(region(page, 'Inspector'), 'Reset Max speed').first().click();
    await expect(button(page, 'No problems')).toBeVisible();
    expect((await documentOf(page)).nodes.birds.inputs).toEqual({
      count: 5,
      motion: { from: 'fixed' },
      steering: { from: 'seek' },
    });
  },
);

for (const colorScheme of ['dark', 'light']) {
  testWithoutGl(`every panel and dialog passes axe in the ${colorScheme} theme @long`, async ({ page }) => {
    const audit = async (part) => {
      const axe = new AxeBuilder({ page }).setLegacyMode();
      const { violations } = await (part ? axe.include(part) : axe).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    const graph = withNodes({ odd: { type: 'wonder' }, on: { type: 'toggle' }, shape: { type: 'curve' } });
    await page.emulateMedia({ colorScheme });
    await start(page);
    await openFile(page, graph);
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await button(page, '3 problems').click();
    await audit();

    await select(page, 'birds');
    await enter(page, 'Count', 'many');
    await button(page, 'Code').click();
    await expect(page.locator('mark').first()).toBeVisible();
    // Lines of code are all alike, and each one takes time to check.
    await page.locator('.code').evaluate((code) => {
      const kept = [...code.querySelectorAll('mark')].slice(0, 8);
      for (const line of code.querySelectorAll('.line')) line.hidden = !kept.includes(line);
    });
    await audit('.inspector, .drawer');
    await select(page, 'shape');
    await page.locator('.points-field summary').click();
    await audit('.inspector');

    for (const [name, content] of [
      ['Examples', 'First flight'],
      ['Recent', 'Small flock'],
      ['Share', 'Player link'],
      ['Keys', 'Duplicate'],
    ]) {
      await button(page, name).click();
      await expect(page.getByRole('dialog')).toContainText(content);
      await audit('dialog');
      await page.keyboard.press('Escape');
      await expect(button(page, name)).toBeFocused();
    }

    await page.goto(`/?view=player${fragmentOf(graph)}`);
    await ready(page);
    await audit();
  });
}
