import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { encode } from 'fast-png';
import { unpackHeights } from '../../src/document/packed-heights';
import { button, documentOf, enter, field, start, testWithoutGl as test } from './support/app';

const SHOW = {
  flockwright: 1,
  nodes: {
    word: { type: 'shape-text' },
    logo: { type: 'shape-picture' },
    cue: {
      type: 'keyframes',
      inputs: {
        keys: [
          [0, 0],
          [2, 1],
          [8, 1],
        ],
      },
    },
    form: { type: 'form', inputs: { shapes: { from: ['word', 'logo'] }, amount: { from: 'cue' } } },
    birds: { type: 'species', inputs: { count: 50, motion: { from: 'form' } } },
  },
};

test('keys are dragged on the timeline as one undo and edited in the inspector, and shapes take lines and pictures', async ({
  page,
}) => {
  await start(page, SHOW);
  const inputsOf = async (id) => (await documentOf(page)).nodes[id].inputs;
  const select = (id) => page.evaluate((node) => window.flockwright.store.reveal([node]), id);
  await button(page, 'Timeline').click();
  const key = (number) => page.getByRole('slider', { name: `Keyframes, key ${number}` });
  const [first, second] = [await key(1).boundingBox(), await key(2).boundingBox()];
  await key(2).hover();
  await page.mouse.down();
  await page.mouse.move(second.x + second.width / 2 + (second.x - first.x) * 1.5, second.y, { steps: 6 });
  await page.mouse.up();
  expect((await inputsOf('cue')).keys[1]).toEqual([5, 1]);
  await page.keyboard.press('Control+z');
  expect(await inputsOf('cue')).toEqual(SHOW.nodes.cue.inputs);

  await key(2).click();
  await field(page, 'Key 2 easing').selectOption('smooth');
  await button(page, 'Use vectors').click();
  await enter(page, 'Key 2 y', '7');
  expect((await inputsOf('cue')).keys[1]).toEqual([2, [1, 7, 1], 'smooth']);

  await select('word');
  await page.getByRole('textbox', { name: 'Text', exact: true }).fill('Grüß\n鳥');
  expect((await inputsOf('word')).text).toBe('Grüß\n鳥');
  await select('cue');
  await button(page, 'Use numbers').click();
  await select('word');
  await expect(page.locator('.node-warning')).toContainText('lacks "鳥"');

  await select('logo');
  const data = Uint8Array.of(255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9);
  const buffer = Buffer.from(encode({ width: 2, height: 2, channels: 3, data }));
  await page.locator('.file-field input').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
  await expect(page.locator('.file-field')).toContainText('logo.png');
  expect([...unpackHeights((await inputsOf('logo')).picture.data).levels.subarray(0, 8)]).toEqual([
    255, 0, 0, 9, 0, 255, 0, 9,
  ]);
});

const drop = (page, name, bytes) =>
  page.evaluate(
    ([named, data]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(data)], named));
      window.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
    },
    [name, [...bytes]],
  );

test('a dropped picture goes into its shape and is shown, and the range grows to the last key @long', async ({
  page,
}) => {
  const cue = { type: 'keyframes', inputs: { keys: [[0, 0], [30, 1]] } }; // prettier-ignore
  await start(page, { ...SHOW, nodes: { ...SHOW.nodes, cue } });
  const black = encode({ width: 2, height: 2, channels: 1, data: new Uint8Array(4) });
  await drop(page, 'first.png', black);
  await expect.poll(async () => (await documentOf(page)).nodes.logo.inputs?.picture.name).toBe('first.png');
  await drop(page, 'second.png', black);
  await expect
    .poll(async () => (await documentOf(page)).nodes['shape-picture']?.inputs.picture.name)
    .toBe('second.png');
  await expect(page.locator('.shape-preview path').last()).toHaveAttribute('d', /^(M[^M]+){600}$/);

  await button(page, 'Timeline').click();
  await button(page, 'Extend to the last key').click();
  expect((await documentOf(page)).timeline.lastFrame).toBe(720);
});

test('a model that is dropped on an empty graph can become a flock, in the world that was there @long', async ({
  page,
}) => {
  await start(page, { flockwright: 1, world: { size: [90, 40, 90] }, nodes: {} });
  await drop(page, 'yard.glb', readFileSync('tests/samples/blender-yard.glb'));
  await button(page, 'Make a flock of it').click();
  await expect.poll(async () => (await documentOf(page)).nodes.species?.inputs.model?.name).toBe('yard.glb');
  const { world, nodes } = await documentOf(page);
  expect([world.size, Object.keys(nodes)]).toEqual([[90, 40, 90], ['species']]);
});
