import { readdirSync, readFileSync } from 'node:fs';
import { signal } from '@preact/signals';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { sameMeaning } from '../../../src/document/meaning';
import { parseDocument } from '../../../src/document/parse';
import { serialiseDocument } from '../../../src/document/serialise';
import { emphasisOf } from '../../../src/editor/canvas/emphasis';
import { arrange } from '../../../src/editor/canvas/layout';
import { partsOf } from '../../../src/editor/canvas/parts';
import { Placement } from '../../../src/editor/canvas/placing';
import { Router } from '../../../src/editor/canvas/routing';
import { CanvasScene, pathOf } from '../../../src/editor/canvas/scene';
import { layoutOfNode } from '../../../src/editor/canvas/shape';
import { traceWire } from '../../../src/editor/canvas/wire-path';
import { EditorStore } from '../../../src/editor/store';
import { overlapping, passesUnder, pointsAlong } from '../../support/drawn-wires';
import { graph, node, wire } from '../../support/graphs';

const example = (name) => parseDocument(readFileSync(`graphs/${name}`));
const memoryOf = (showingAll = []) => ({
  placement: new Placement(),
  router: new Router(),
  showingAll: signal(new Set(showingAll)),
});
const sceneOf = (document, memory = memoryOf(), problems = []) =>
  new CanvasScene(new EditorStore(library, document), memory, problems);
const at = (x, y, each) => ({ ...each, position: [x, y] });

function wiresUnderNodes({ wires, boxes }) {
  return [...wires.values()].flatMap((each) => {
    const calls = [];
    traceWire(
      new Proxy(
        {},
        {
          get:
            (_, name) =>
            (...numbers) =>
              calls.push([name, ...numbers]),
        },
      ),
      pathOf(each),
    );
    const points = pointsAlong(calls);
    return boxes.some((box) => passesUnder(points, box)) ? each.key : [];
  });
}

test('in the whole of every example and built-in rule, no nodes overlap and no wire passes under one', () => {
  const examples = readdirSync('graphs').filter((name) => name.endsWith('.json'));
  const scenes = examples.map((name) => [name, sceneOf(example(name))]);
  for (const { type } of [...library.values()].filter((rule) => rule.nodes)) {
    const store = new EditorStore(library, graph({ rule: node(type) }));
    store.trail.value = ['rule'];
    scenes.push([type, new CanvasScene(store, memoryOf(), [])]);
  }
  for (const [name, scene] of scenes)
    expect([overlapping(scene.boxes), wiresUnderNodes(scene)], name).toEqual([[], []]);
});

test('so it is in random graphs, whether laid out or strewn about', () => {
  const types = ['add', 'mix', 'seek', 'species', 'neighbours', 'cohesion', 'parameter', 'box', 'avoid', 'reroute'];
  const plans = fc.array(fc.tuple(fc.constantFrom(...types), fc.array(fc.nat(), { maxLength: 3 })), {
    maxLength: 24,
    size: 'max',
  });
  const property = fc.property(plans, fc.boolean(), (list, isStrewn) => {
    const nodes = list.map(([type, sources], index) => {
      const names = Object.keys(library.get(type).inputs).slice(0, sources.length);
      const made = node(type, Object.fromEntries(names.map((name, k) => [name, wire(`n${sources[k] % list.length}`)])));
      return [
        `n${index}`,
        isStrewn ? at((index % 5) * 220 + (index % 3) * 7, Math.floor(index / 5) * 290, made) : made,
      ];
    });
    const scene = sceneOf(graph(Object.fromEntries(nodes)));
    expect([overlapping(scene.boxes), wiresUnderNodes(scene)]).toEqual([[], []]);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

const HUNT = graph({
  hill: node('mountain'),
  ground: node('terrain', { features: wire('hill') }),
  dodge: node('avoid', { obstacles: wire('ground') }),
  roam: node('wander'),
  doves: node('species', { steering: wire('dodge', 'roam') }),
  prey: node('neighbours', { species: wire('doves') }),
  dive: node('cohesion', { neighbours: wire('prey') }),
  hawks: node('species', { steering: wire('dive', 'roam') }),
  crowding: node('plot', { value: wire('prey.count') }),
  stray: node('seek'),
});

test('the parts follow the wiring: each species with what feeds it, and the land', () => {
  expect(partsOf(HUNT, library).map(({ name, members }) => [name, [...members].sort()])).toEqual([
    ['Doves', ['dodge', 'doves', 'roam']],
    ['Hawks', ['crowding', 'dive', 'hawks', 'prey', 'roam']],
    ['Land', ['ground', 'hill']],
  ]);
});

test.each(['river-town', 'alpine-valley', 'five-animals'])('the parts of %s lie apart', (name) => {
  const { zones, parts } = sceneOf(example(`${name}.json`));
  expect(zones.map((zone) => zone.name)).toEqual(parts.map((part) => part.name));
  expect(overlapping(zones.map(({ box }) => box))).toEqual([]);
});

test('a selected node lights what feeds it and what it feeds, and other parts fade', () => {
  const scene = sceneOf(HUNT);
  const lit = (id) => [...emphasisOf(scene, new Set([id])).litNodes].sort();
  expect(lit('dodge')).toEqual(['dodge', 'doves', 'ground', 'hill']);
  expect(lit('dive')).toEqual(['dive', 'doves', 'hawks', 'prey']);
  expect([...emphasisOf(scene, new Set(), scene.parts[1]).faded].sort()).toEqual(['dodge', 'doves', 'ground', 'hill']);
});

test('a folded node shows its title and its wired ports, and runs the same', () => {
  const near = node('neighbours', { radius: wire('x'), viewAngle: 90 });
  const shape = layoutOfNode({ ...near, folded: true }, library.get('neighbours'), { askedFor: ['count'] });
  expect([shape.inputs, shape.outputs].map((rows) => rows.map(({ name }) => name))).toEqual([['radius'], ['count']]);
  expect(sameMeaning(graph({ near }), graph({ near: { ...near, folded: true } }))).toBe(true);
});

test('the layout that is shown, with its folds and its note, is the one that a saved file opens with', () => {
  const town = { ...example('river-town.json'), notes: [{ text: 'Try this.' }] };
  const scene = sceneOf(town);
  expect([...scene.nodes.values()].some(({ shape }) => shape.isFolded)).toBe(true);
  const reopened = sceneOf(parseDocument(serialiseDocument(scene.settled(town))));
  expect(new Set(reopened.boxes)).toEqual(new Set(scene.boxes));
});

test('a node that grows, by a warning or by showing more inputs, pushes those below it down', () => {
  const column = graph({ a: at(0, 0, node('avoid')), b: at(9, 115, node('wander')), c: at(0, 210, node('seek')) });
  const warning = { severity: 'warning', path: ['a'], message: 'word '.repeat(30) };
  for (const scene of [sceneOf(column, memoryOf(['a'])), sceneOf(column, memoryOf(), [warning])]) {
    expect(scene.nodes.get('a').box.height).toBeGreaterThan(115);
    expect(overlapping(scene.boxes)).toEqual([]);
  }
  expect(sceneOf(column).boxes.map(({ y }) => y)).toEqual([0, 115, 210]);
});

test('an unfolded node covers nothing, also in a saved file, and folding it again brings its neighbours back', () => {
  const folded = sceneOf(example('river-town.json'));
  const withCity = (document, isFolded) => ({
    ...document,
    nodes: { ...document.nodes, town: { ...document.nodes.town, folded: isFolded } },
  });
  const saved = withCity(folded.settled(example('river-town.json')), false);
  const unfolded = sceneOf(saved);
  expect(unfolded.nodes.get('town').box.height).toBeGreaterThan(folded.nodes.get('town').box.height + 50);
  expect([overlapping(unfolded.boxes), unfolded.zones.length]).toEqual([[], 3]);
  expect(sceneOf(withCity(unfolded.settled(saved), true)).boxes).toEqual(folded.boxes);
});

test('a wire goes round a node that stands close before its port', () => {
  const nodes = {
    a: at(0, 0, node('wander')),
    b: at(184, 0, node('seek')),
    c: at(420, 0, node('species', { steering: wire('a') })),
  };
  expect(wiresUnderNodes(sceneOf(graph(nodes)))).toEqual([]);
});

test('rules that feed nothing yet are laid out on the left of the species', () => {
  const [birds, ...rules] = laidOut({ birds: node('species'), roam: node('wander'), go: node('seek') });
  for (const { x } of rules) expect(x).toBeLessThan(birds.x);
});

function laidOut(nodes) {
  const shapes = new Map(Object.entries(nodes).map(([id, each]) => [id, layoutOfNode(each, library.get(each.type))]));
  const { places } = arrange({ graph: { nodes }, definitions: library, shapes });
  return [...shapes].map(([id, { width, height }]) => ({
    id,
    x: places.get(id)[0],
    y: places.get(id)[1],
    width,
    height,
  }));
}

test('many features of one terrain are laid out in a block, and not in one tall column', () => {
  const ids = Array.from({ length: 16 }, (_, index) => `hill-${index}`);
  const hills = Object.fromEntries(ids.map((id) => [id, { type: 'hills' }]));
  const [land, ...boxes] = laidOut({ land: node('terrain', { features: wire(...ids) }), ...hills });
  expect(Math.max(...boxes.flatMap(({ x, y }) => [x, y]))).toBeLessThan(1100);
  for (const { x } of boxes) expect(x).toBeLessThan(land.x);
});

test('the layout copes with a cycle, awkward ids, and the longest chain that a file may hold, with long wires', () => {
  const loop = JSON.parse('{"__proto__": {"type": "add", "inputs": {"a": {"from": "b"}}}}');
  expect(overlapping(laidOut({ ...loop, b: node('add', { a: wire('__proto__'), b: wire('b') }) }))).toEqual([]);
  const link = (index) => [`n${index}`, node('add', { a: wire(`n${index - 1}`), b: wire('n0') })];
  const boxes = laidOut(Object.fromEntries(Array.from({ length: 5000 }, (_, index) => link(index))));
  expect(new Set(boxes.map(({ x, y }) => `${x} ${y}`)).size).toBe(5000);
  expect(Math.max(...boxes.flatMap(({ x, y }) => [x, y]))).toBeLessThan(20_000);
});
