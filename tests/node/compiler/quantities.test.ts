import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { expand } from '../../../src/compiler/expand';
import { mixedQuantities } from '../../../src/compiler/review/mixed-quantities';
import { parseDocument } from '../../../src/document/parse';
import { graph, node, simulate, wire } from '../../support/graphs';

const mixUps = (document) =>
  mixedQuantities(expand(document, library)).map(({ path, input }) => `${path.join('/')}.${input}`);

const PASS = {
  inputs: [{ name: 'value', type: 'vec3' }],
  outputs: [{ name: 'result', type: 'vec3' }],
  nodes: { in: node('group-input'), out: node('group-output', { result: wire('in') }) },
};
const SOURCES = {
  me: node('self'),
  roam: node('wander'),
  half: node('multiply', { a: 0.5, b: wire('roam') }),
  capped: node('limit', { vector: wire('half') }),
  eased: node('smooth', { value: wire('capped') }),
  boxed: node('group:pass', { value: wire('eased') }),
  above: node('add', { a: wire('me.position'), b: [0, 5, 0] }),
  bend: node('reroute', { value: wire('above') }),
  home: node('subtract', { a: [0, 5, 0], b: wire('me.position') }),
  spring: node('multiply', { a: wire('me.position'), b: -1 }),
  back: node('add', { a: wire('above'), b: wire('spring') }),
  aim: node('formula', { expression: 'position + push', position: wire('me.position'), push: wire('roam') }),
  twice: node('formula', { expression: '2 * push', push: wire('roam') }),
  ahead: node('add', { a: wire('me.position'), b: wire('half') }),
};

test.each([
  ...['roam', 'half', 'capped', 'eased', 'boxed', 'twice'].map((source) => [source, ['seek.target']]),
  ['me.velocity', ['birds.steering', 'seek.target']],
  ...['me.position', 'above', 'bend', 'ahead'].map((source) => [source, ['birds.steering']]),
  ...['home', 'spring', 'back', 'aim'].map((source) => [source, []]),
])('%s, wired into a target and into steering, is warned of at %j', (source, places) => {
  const seek = node('seek', { target: wire(source) });
  const birds = node('species', { steering: wire('seek', source) });
  expect(mixUps(graph({ ...SOURCES, seek, birds }, { groups: { pass: PASS } }))).toEqual(places);
});

test('a force is warned of in every input that is a place, and a position in every input of newtons', () => {
  let count = 0;
  for (const { type, inputs } of library.values()) {
    for (const [name, spec] of Object.entries(inputs)) {
      if (spec.type !== 'vec3' || !(spec.isPlace || spec.unit === 'N')) continue;
      const subject = node(type, { [name]: wire(spec.isPlace ? 'roam' : 'me.position') });
      expect(mixUps(graph({ me: SOURCES.me, roam: SOURCES.roam, subject })), type).toEqual([`subject.${name}`]);
      count++;
    }
  }
  expect(count).toBeGreaterThan(20);
});

test('the warning reaches a running graph', () => {
  const seek = node('seek', { target: wire('roam') });
  const simulation = simulate(
    graph({ roam: SOURCES.roam, seek, birds: node('species', { count: 2, steering: wire('seek') }) }),
  );
  expect(simulation.advice()).toMatchObject([{ code: 'wrong-quantity', path: ['seek'], input: 'target' }]);
});

test('no example mixes them up', () => {
  const files = readdirSync('graphs', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
  expect(files.flatMap((name) => mixUps(parseDocument(readFileSync(`graphs/${name}`, 'utf8'))))).toEqual([]);
});
