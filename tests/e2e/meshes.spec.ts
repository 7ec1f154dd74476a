import { readFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect } from '@playwright/test';
import draco from 'draco3dgltf';
import { button, centreOf, documentOf, drag, inputsOf, ready, reload, select, start, test } from './support/app';
import { testWithoutGl } from './support/app';
import { expectPatch, patch, pictureBox } from './support/viewport';

const YARD = readFileSync('tests/samples/blender-yard.glb').toString('base64');
const AVOIDING = {
  flockwright: 1,
  world: { size: [30, 20, 30] },
  nodes: { avoid: { type: 'avoid' }, birds: { type: 'species', inputs: { count: 0, steering: { from: 'avoid' } } } },
};

// The bricks are a texture, the ball is a plain colour, and the fence is a cut-out.
const isBrick = (red, green, blue) => red > green * 2 && red > blue * 2 && red > 90;
const isBall = (red, green, blue) => blue > red + 90 && blue > green + 50;
const isFence = (red, green, blue) => green > red * 2 && green > blue * 2;

function drop(page, files) {
  return page.evaluate((named) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of Object.entries(named))
      dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
    window.dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }));
  }, files);
}

const handle = (page, role) => centreOf(page.locator(`circle[data-node="mesh"][data-role="${role}"]`));

testWithoutGl(
  'a dropped scene is a Mesh that is wired in, drawn, picked, turned, scaled, moved and kept',
  async ({ page }) => {
    await start(page, AVOIDING);
    // A picture that comes with a scene is no heightmap.
    await drop(page, { 'bricks.png': '', 'yard.glb': YARD });
    await expect(
      page.getByText(/It is now a Mesh.*Left out: 1 light.*Part of it lies outside the world/),
    ).toBeVisible();
    await button(page, 'Make the world larger').click();
    const { world, nodes } = await documentOf(page);
    expect([world.size, [nodes.avoid.inputs.obstacles.from].flat()]).toEqual([[50, 20, 50], ['mesh']]);

    await select(page);
    await expectPatch(page, isBrick, 2000);
    const middle = await handle(page, 'point');
    await page.mouse.click(middle.x + 30, middle.y + 30);
    const turn = await handle(page, 'turn');
    await drag(page, turn, { x: middle.x + (turn.y - middle.y), y: middle.y - (turn.x - middle.x) });
    expect(Math.abs((await inputsOf(page, 'mesh')).turn - 90)).toBeLessThan(3);
    // The two brick cubes were north of the middle, and a quarter turn anticlockwise takes them west.
    await expect.poll(async () => (await patch(page, isBrick)).x - middle.x).toBeLessThan(-20);
    const corner = await handle(page, 'scale');
    await drag(page, corner, { x: (corner.x + middle.x) / 2, y: (corner.y + middle.y) / 2 });
    await drag(page, middle, { x: middle.x + (await pictureBox(page)).height / 10, y: middle.y });
    const inputs = await inputsOf(page, 'mesh');
    expect(inputs).toMatchObject({ scale: expect.closeTo(0.5, 1), position: [expect.closeTo(5.4, 0), 0, 0] });

    await expect(page.getByText('Autosaved')).toBeVisible();
    await reload(page);
    await expectPatch(page, isBrick);
  },
);

testWithoutGl('a drop can be changed from a Mesh to a model, and back @long', async ({ page }) => {
  await start(page, AVOIDING);
  await drop(page, { 'yard.glb': YARD });
  await page.getByRole('button', { name: /^Use as the model of/ }).click();
  await expect.poll(async () => (await inputsOf(page, 'birds')).model?.name).toBe('yard.glb');
  expect((await documentOf(page)).nodes.mesh).toBeUndefined();
  await button(page, 'Add it as a Mesh instead').click();
  await expect.poll(async () => (await documentOf(page)).nodes.mesh?.type).toBe('mesh');
  expect((await inputsOf(page, 'birds')).model).toBeUndefined();
});

test('the single file decodes Draco, and WebGL draws the mesh with its textures @long', async ({ page }) => {
  await page.goto('/flockwright.html');
  await ready(page);
  await page.evaluate(() => window.flockwright.store.load({ flockwright: 1, nodes: {} }));
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  const yard = await io.read('tests/samples/blender-yard.glb');
  yard.createExtension(KHRDracoMeshCompression).setRequired(true);
  io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  await drop(page, { 'yard.glb': Buffer.from(await io.writeBinary(yard)).toString('base64') });
  await expect(page.getByText('It is now a Mesh')).toBeVisible();
  await button(page, 'Dismiss').click();
  await select(page);
  for (const matches of [isBrick, isBall, isFence]) await expectPatch(page, matches);
});
