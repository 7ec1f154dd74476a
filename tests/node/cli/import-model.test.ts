import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { isRigged } from '../../../src/document/packed-model';
import { unpackRig } from '../../../src/document/rigs/packed-rig';
import { graph, node, wire } from '../../support/graphs';
import { longTest } from '../../support/long';

// These run the built command, which `npm test` builds first.
const command = resolve('dist/cli/flockwright.js');
const MOTH = resolve('tests/cases/rigs/moth.gltf');
const folder = mkdtempSync(join(tmpdir(), 'flockwright-'));
afterAll(() => rmSync(folder, { recursive: true }));
const nodes = {
  birds: node('species'),
  wood: node('forest'),
  land: node('terrain', { features: wire('wood'), resolution: 17 }),
};
writeFileSync(join(folder, 'g.json'), JSON.stringify(graph(nodes)));

const attach = (...words) =>
  spawnSync(process.execPath, [command, 'import', MOTH, ...words], { cwd: folder, encoding: 'utf8' });

test('a .gltf with its files beside it becomes the model of a Species, turned as asked', () => {
  const { stdout, stderr } = attach('--into', 'g.json', '--species', 'birds', '--turn', '-90');
  expect(stderr).toMatch(/model of birds\. Its clip is KeyAction/);
  expect(unpackRig(JSON.parse(stdout).nodes.birds.inputs.model)).toMatchObject({ turns: 3, targets: 1 });
});

longTest('a Forest gets it still, and a wrong call says what is wrong', () => {
  const tree = attach('--into', 'g.json', '--forest', 'wood');
  expect([isRigged(JSON.parse(tree.stdout).nodes.wood.inputs.model), tree.stderr]).toEqual([
    false,
    expect.stringMatching(/Trees do not play/),
  ]);
  expect(attach('--into', 'g.json', '--species', 'brids')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/no Species named "brids".*"birds"/),
  });
  expect(attach('--species', 'birds')).toMatchObject({ status: 2, stderr: expect.stringMatching(/--into/) });
});
