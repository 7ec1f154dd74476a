import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { footOnLand } from '../../../src/app/stage/mesh-handles';
import { placesIn } from '../../../src/app/stage/places';
import { definitionsFor } from '../../../src/compiler/definitions';
import { fixFor } from '../../../src/editor/fixes';
import { importScene } from '../../../src/formats/scenes/import-scene';
import { loadHeightmap, packMap } from '../../../src/maps/pack-map';
import { placeMap } from '../../../src/maps/place-map';
import { readFileSync } from 'node:fs';
import { graph, node, simulate, wire } from '../../support/graphs';
import { sampleFile } from '../../support/heightmaps';
import { landOf, rampOf, square, withLand } from '../../support/land';

const mesa = node('plateau', { outline: square(0, 0, 15), height: 20, falloff: 2 });
const problemsOf = (document) => {
  const simulation = simulate(document);
  return [...simulation.warnings(), ...simulation.advice()];
};
const fixOf = (problem, document) => fixFor(problem, document, definitionsFor(document, library), (id) => id);
const buriedIn = (document) => problemsOf(document).filter(({ code }) => code === 'buried');
const onMesa = (thing, rest) => graph({ ...withLand({ mesa }), thing, ...rest });
const robot = await importScene('robot.glb', readFileSync('tests/cases/rigs/robot.glb'), () => undefined);

test.each([
  ['box', {}, 'centre', 25],
  ['column', { height: 8 }, 'base', 20],
  ['sphere', { centre: [3, 10, 0] }, 'centre', 25],
  ['mesh', { file: robot.file }, 'position', 20 - robot.bounds.low[1]],
])('a %s under the land says so, and its button stands it on the ground', (type, inputs, input, height) => {
  const document = onMesa(node(type, inputs));
  const [problem] = buriedIn(document);
  const mended = fixOf(problem, document).apply(document);
  expect([mended.nodes.thing.inputs[input][1], buriedIn(mended)]).toEqual([expect.closeTo(height, 1), []]);
});

test('what is half sunk, or juts out of a cliff, is left alone', () => {
  expect(buriedIn(onMesa(node('sphere', { centre: [0, 20, 0] })))).toEqual([]);
  expect(buriedIn(onMesa(node('box', { centre: [16, 5, 0] })))).toEqual([]);
});

test('a shape on what the land covers blames the land, and not its own heights', () => {
  const shape = (inputs) => ({
    shape: node('shape-surface', { objects: wire('thing'), ...inputs }),
    start: node('spawn-shape', { shape: wire('shape') }),
    birds: node('species', { count: 3, spawn: wire('start') }),
  });
  const said = (document) => problemsOf(document).find(({ path }) => path[0] === 'shape').message;
  expect(said(onMesa(node('box'), shape()))).toContain('The land covers them');
  expect(said(onMesa(node('box'), shape({ lowest: 29 })))).toContain('Widen lowest');
});

test('a mesh follows the land when it is dragged, unless it is in the air', () => {
  const { ground } = landOf(rampOf(0.2), ['ramp']);
  const poseAt = (y) => ({ position: [0, y, 0], yaw: 0, scale: 1, box: { low: [-1, 0, -1], high: [1, 5, 1] } });
  expect(footOnLand(poseAt(6), ground)).toEqual([0, 6, 0]);
  expect(footOnLand(poseAt(9), ground)).toBeUndefined();
});

const woods = node('forest', { outline: square(0, 0, 5) });
test.each([
  ['has no wires', {}, ['woods'], 'unwired'],
  ['has only its feature', { feature: wire('woods') }, ['woods'], 'unused'],
  ['is only in the Terrain', {}, ['mask', 'woods'], 'unwired'],
  ['is in the Terrain beside its feature', { feature: wire('woods') }, ['woods', 'mask'], 'bypassed'],
])('a mask that %s is put in its feature’s place', (_, inputs, features, code) => {
  const document = graph(withLand({ woods, mask: node('mask-by-height', inputs) }, features));
  const problems = problemsOf(document);
  expect(problems.map((problem) => problem.code)).toEqual([code]);
  const { nodes } = fixOf(problems[0], document).apply(document);
  expect([nodes.mask.inputs.feature, nodes.land.inputs.features]).toEqual([wire('woods'), wire('mask')]);
});

test('an empty mask among several features has no button', () => {
  const document = graph(withLand({ mesa, woods, mask: node('mask-by-slope') }, ['mesa', 'woods']));
  const [problem] = problemsOf(document);
  expect([problem.message, fixOf(problem, document)]).toEqual([expect.stringContaining('no feature'), undefined]);
});

const map = packMap(await loadHeightmap(new Blob([sampleFile('gdal.png')]), 'a.png', undefined, {}));

test('land that a map replaces does not ask to be wired in again, unless something else uses it', () => {
  const masked = withLand({ mesa, mask: node('mask-by-noise', { feature: wire('mesa') }) }, ['mask']);
  expect(problemsOf(placeMap(map, graph(masked), library).document)).toEqual([]);
  const used = { ...masked, start: node('spawn-region', { region: wire('mesa.region') }) };
  const { nodes } = placeMap(map, graph(used), library).document;
  expect([nodes.mask.muted, nodes.mesa.muted]).toEqual([true, undefined]);
});

test('a map that is wider than the world widens an empty one, and any other if asked', () => {
  const widthOf = (nodes, grow) => placeMap(map, graph(nodes), library, { extent: 500, grow }).document.world?.size[0];
  const birds = { birds: node('species') };
  expect([widthOf({}), widthOf(birds, true), widthOf(birds) ?? 60]).toEqual([500, 500, 60]);
  expect(placeMap(map, graph(birds), library, { extent: 500 }).overhang[0]).toBe(500);
});

test('a map says how much it was shrunk', () => {
  const real = { ...map, isMeasured: true, size: [1500, 1000] };
  expect(placeMap(real, graph({}), library).account).toContain('1/25 of its true size');
  expect(placeMap(real, undefined, library).account).not.toContain('true size');
});

// prettier-ignore
test.each([
  [{}, true],
  [{ easing: 'smooth', keys: [[0, 1], [5, 0]], loop: false }, true],
  [{ easing: 'hold', keys: [[0, 0], [5, 1]] }, true],
  [{ easing: 'hold' }, false],
  [{ keys: [[0, 0], [5, 1, 'hold'], [9, 0]] }, false],
  [{ keys: [[0, 0], [5, 1], [9, 1], [12, 0]] }, false],
  [{ keys: [[0, 0], [5, 1]], loop: false }, false],
])('Perch says whether the keys %j never let anyone rest', (inputs, warns) => {
  const document = graph({
    roof: node('box'),
    shape: node('shape-surface', { objects: wire('roof') }),
    keys: node('keyframes', inputs),
    perch: node('perch', { shapes: wire('shape'), amount: wire('keys') }),
    birds: node('species', { count: 2, motion: wire('perch') }),
  });
  expect(simulate(document).advice().some(({ input }) => input === 'amount')).toBe(warns);
});

test('regions and measuring lines are named in the viewport, and land and obstacles are not', () => {
  const types = ['region', 'flow-across', 'density-in', 'forest', 'polygon'];
  const document = graph(Object.fromEntries(types.map((type) => [type, node(type)])));
  const named = placesIn(document, definitionsFor(document, library)).filter(({ isBareLine }) => isBareLine);
  expect(named.map((place) => place.node)).toEqual(types.slice(0, 3));
});
