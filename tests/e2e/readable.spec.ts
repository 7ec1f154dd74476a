import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { overlapping, passesUnder, pointsAlong } from '../support/drawn-wires';
import { button, documentOf, drag, locate, select, start, testWithoutGl as test } from './support/app';
import { canvasOf, clickOn, moved, nextFrame, press } from './support/canvas';

const read = (name) => JSON.parse(readFileSync(`graphs/${name}`, 'utf8'));

/** Keeps what the graph's canvas drew in its last frame: each text, and each path that was stroked. */
function recordDrawing() {
  const context = CanvasRenderingContext2D.prototype;
  let calls = [];
  const after = (name, record) => {
    const original = context[name];
    context[name] = function (...given) {
      if (this.canvas.role === 'application') record(this.getTransform(), given, this);
      return original.apply(this, given);
    };
  };
  after('fillRect', ({ a }, [, , width, height], { canvas }) => {
    if (width * a >= canvas.width && height * a >= canvas.height) window.drawn = { texts: [], paths: [] };
  });
  after('fillText', ({ a, e, f }, [text, x, y], { font }) => {
    window.drawn.texts.push({ text, size: a * /([\d.]+)px/.exec(font)[1], x: a * x + e, y: a * y + f });
  });
  after('beginPath', () => (calls = []));
  for (const name of ['moveTo', 'lineTo', 'arcTo', 'bezierCurveTo']) {
    after(name, ({ a, e, f }, numbers) => calls.push([name, ...numbers.map((n, at) => a * n + (at % 2 ? f : e))]));
  }
  after('roundRect', ({ a, e, f }, [x, y, ...size]) =>
    calls.push(['box', a * x + e, a * y + f, a * size[0], a * size[1]]),
  );
  after('stroke', () => calls.length > 0 && window.drawn.paths.push(calls));
}

async function drawing(page) {
  await nextFrame(page);
  const { texts, paths } = await page.evaluate(() => window.drawn);
  const boxes = paths.filter(([[name, , , width]]) => name === 'box' && width > 30);
  return {
    texts: texts.filter(({ text }) => text),
    boxes: boxes.map(([[, x, y, width, height]]) => ({ x, y, width, height })),
    wires: paths.filter((calls) => calls.some(([name]) => /arcTo|bezier/.test(name))).map(pointsAlong),
  };
}

async function load(page, document) {
  await page.evaluate((each) => window.flockwright.store.load(each), document);
  await expect(page).toHaveTitle(`${document.title} · Flockwright`);
  await nextFrame(page);
}

test.beforeEach(({ page }) => page.addInitScript(recordDrawing));

test('every example and lesson opens on a species, in 11 px text, with no overlap and no wire under a node @long', async ({
  page,
}) => {
  // Nothing needs to run, and each town would take seconds to build.
  await start(page);
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  const lessons = readdirSync('graphs/lessons').map((name) => `lessons/${name}`);
  for (const name of [...readdirSync('graphs'), ...lessons].filter((each) => each.endsWith('.json'))) {
    const example = read(name);
    await load(page, example);
    if (example.lesson) await page.locator('.lesson').waitFor();
    const isWired = JSON.stringify(example.nodes).includes('"from"');
    const { texts, boxes, wires } = await drawing(page);
    expect.soft(Math.min(...texts.map(({ size }) => size)), name).toBeGreaterThanOrEqual(11);
    expect.soft(overlapping(boxes), name).toEqual([]);
    expect
      .soft(
        boxes.filter((box) => wires.some((points) => passesUnder(points, box))),
        name,
      )
      .toEqual([]);
    expect.soft([texts.length > 5, boxes.length > 1, wires.length > 0], name).toEqual([true, true, isWired]);
    const species = Object.keys(example.nodes).find((id) => example.nodes[id].type === 'species');
    const { x, y } = await locate(page, species);
    expect
      .soft(await page.evaluate((point) => document.elementFromPoint(...point)?.role, [x, y]), name)
      .toBe('application');
  }
});

test('River town is read a part at a time, its doves’ speed is in sight, and nodes fold @long', async ({ page }) => {
  await start(page);
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  const town = read('river-town.json');
  await load(page, town);
  const views = page.getByRole('group', { name: 'Views' });
  await expect(views.getByRole('button')).toHaveText(['Whole', 'Doves', 'People', 'Land']);
  await expect(button(views, 'Doves')).toHaveAttribute('aria-pressed', 'true');
  const slider = town.nodes.doves.inputs.maxSpeed.from;
  const speed = await locate(page, slider, 'value:value');
  await drag(page, speed, moved(speed, 40, 0));
  expect((await documentOf(page)).nodes[slider].inputs.value).toBeGreaterThan(town.nodes[slider].inputs.value);

  await clickOn(page, 'doves', 'fold');
  expect(await locate(page, 'doves', 'value:size')).toBeUndefined();
  expect(await locate(page, 'doves', 'in:steering')).toBeDefined();
  await press(page, 'h');
  expect(await locate(page, 'doves', 'value:size')).toBeDefined();

  await select(page, 'river');
  await canvasOf(page).focus();
  await expect(button(views, 'Land')).toHaveAttribute('aria-pressed', 'true');
  await press(page, 'Escape', '0', '-');
  const { texts } = await drawing(page);
  for (const name of ['Doves', 'People', 'River', 'Cohesion']) {
    expect(texts.findLast(({ text }) => text === name).size, name).toBeGreaterThanOrEqual(8);
  }
});
