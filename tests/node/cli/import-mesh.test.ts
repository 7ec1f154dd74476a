import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { encode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';
import { sideFilesOf } from '../../../src/cli/side-files';
import { graph, node, wire } from '../../support/graphs';
import { longTest } from '../../support/long';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const YARD = resolve('tests/samples/blender-yard.glb');
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(folder, { recursive: true }));

const flockwright = (...words) => spawnSync(process.execPath, [command, ...words], { cwd: folder, encoding: 'utf8' });

test('a Draco scene with its files beside it becomes a graph of one node, in a world that holds it', async () => {
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  const document = await io.read(YARD);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  await io
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() })
    .write(join(folder, 'my yard.gltf'), document);
  const { stdout, stderr } = flockwright('import', 'my yard.gltf');
  expect(stderr).toMatch(/264 triangles and 3 textures.*\n.*warning: Left out: 1 light/);
  const { nodes, world } = JSON.parse(stdout);
  expect(nodes).toEqual({
    mesh: { type: 'mesh', inputs: { file: { name: 'my yard.gltf', data: expect.any(String) } } },
  });
  expect(world.size.map((side, axis) => side > [40, 12, 40][axis] && side < 60)).toEqual([true, true, true]);
});

longTest('--into says when the scene does not fit, and a USD bake has its textures beside it', () => {
  const nodes = { avoid: node('avoid'), birds: node('species', { count: 2, steering: wire('avoid') }) };
  writeFileSync(join(folder, 'small.json'), JSON.stringify(graph(nodes, { world: { size: [20, 90, 20] } })));
  expect(flockwright('import', YARD, '--into', 'small.json').stderr).toMatch(
    /Part of it lies outside the world.*--grow/,
  );
  expect(
    flockwright('import', YARD, '--into', 'small.json', '--grow', '--wire', '--out', 'big.json').stderr,
  ).not.toMatch(/outside/);
  const big = JSON.parse(readFileSync(join(folder, 'big.json'), 'utf8'));
  expect([big.world.size, [big.nodes.avoid.inputs.obstacles.from].flat()]).toEqual([[50, 90, 50], ['mesh']]);

  expect(flockwright('bake', 'big.json', '--seconds', '0', '--out', 'shot.usda').status).toBe(0);
  const named = [...readFileSync(join(folder, 'shot.usda'), 'utf8').matchAll(/@\.\/shot\.textures\/(.*)@/g)];
  expect(new Set(named.map(([, name]) => name))).toEqual(new Set(readdirSync(join(folder, 'shot.textures'))));
  expect(named).toHaveLength(3);
});

test('the files beside a model are those in its folder, and no others', async () => {
  mkdirSync(join(folder, 'model/maps'), { recursive: true });
  writeFileSync(join(folder, 'model/maps/own.png'), 'own');
  writeFileSync(join(folder, 'other.png'), 'other');
  if (process.platform !== 'win32') symlinkSync(join(folder, 'other.png'), join(folder, 'model/link.png'));
  const beside = sideFilesOf(join(folder, 'model/a.gltf'));
  expect(await beside('maps/own.png')).toHaveLength(3);
  for (const path of ['../other.png', 'maps/../../other.png', join(folder, 'other.png'), 'link.png', 'maps'])
    expect(await beside(path)).toBeUndefined();
});

test('a picture is sized for the world that it goes into', () => {
  writeFileSync(join(folder, 'logo.png'), encode({ width: 2, height: 2, channels: 1, data: new Uint8Array(4) }));
  writeFileSync(join(folder, 'low.json'), JSON.stringify(graph({}, { world: { size: [30, 10, 30] } })));
  const { stdout } = flockwright('import', 'logo.png', '--shape', '--into', 'low.json');
  const { centre, width, height } = JSON.parse(stdout).nodes.picture.inputs;
  expect(centre[1] + height / 2).toBeLessThan(10);
  expect(width).toBeLessThan(30);
});
