import { expect, test } from 'vitest';
import { library } from '../../../nodes';
import { definitionsFor } from '../../../src/compiler/definitions';
import { parseDocument } from '../../../src/document/parse';
import { fixFor } from '../../../src/editor/fixes';
import { withSharedWires } from '../../../src/editor/obvious-wires';
import { loadFlock } from '../../../src/runtime';
import { adviceFor } from '../../../src/simulation/advice';
import { bindDocument } from '../../../src/simulation/bound-graph';
import { cpuBackend } from '../../../src/simulation/cpu';
import { ResourceCache } from '../../../src/simulation/resource-cache';
import birthRate from '../../cases/birth-rate-from-energy.json';
import farFrozen from '../../cases/far-frozen.json';
import { agentsOf, graph, node, simulate, threeRules, wire } from '../../support/graphs';
import { changed } from '../../support/outcomes';

const adviceOf = (document) => adviceFor(bindDocument(document, new ResourceCache(cpuBackend()), { nodes: library }));
const placesOf = (document) =>
  adviceOf(document).map(({ path, input }) => [path.join('/'), input].filter(Boolean).join('.'));
const flock = (nodes, inputs = {}, rest = {}) =>
  graph(
    { ...nodes, birds: node('species', { count: 5, ...('rule' in nodes && { steering: wire('rule') }), ...inputs }) },
    rest,
  );
const FIXED_SPEED = { fixed: node('constant-speed') };
const WALK = { go: node('walk-to', { speed: 3 }), rule: node('orca', { velocity: wire('go') }) };
const FORCE_OUT = [{ name: 'force', type: 'vec3' }];
const grouped = (nodes) => ({ groups: { own: { inputs: [], outputs: FORCE_OUT, nodes } } });

const files = import.meta.glob('../../../graphs/**/*.json', { eager: true, query: '?raw', import: 'default' });
test.each(Object.keys(files))('%s has no warning', (file) => expect(adviceOf(parseDocument(files[file]))).toEqual([]));

test('neither has the contract’s graph', () => expect(adviceOf(threeRules())).toEqual([]));

const listed = (nodes, roster, inputs) =>
  flock({ ...nodes, each: node('individuals', { roster }) }, { individuals: wire('each'), ...inputs });

// prettier-ignore
const UNMENDABLE = [
  ['a birth rate from the living', birthRate, 'birthanddeath1.birthRate', /not yet born/],
  ['a wind too strong to walk into', flock({ ...WALK, gale: node('wind', { velocity: [9, 0, 0] }) }, { movement: 'walk', motion: wire('gale') }), 'birds.motion', /Weaken the Wind/],
  ['a floor above the usual ceiling', flock({ wings: node('flight', { floor: 29, ceiling: 10 }) }, { motion: wire('wings') }), 'wings.ceiling', /below the floor/],
];

// prettier-ignore
const CASES = [
  ['a rule that feeds nothing', flock({ seek: node('seek') }), 'seek', /steering/, 'Wire it into birds'],
  ['a parameter that feeds nothing', flock({ knob: node('parameter') }), 'knob', /no effect/],
  ['a chain, only at its end', flock({ near: node('neighbours'), apart: node('separation', { neighbours: wire('near') }) }), 'apart', /no effect/, 'Wire it into birds'],
  ['a loose loop', flock({ held: node('memory', { next: wire('more') }), more: node('add', { a: wire('held') }) }), 'held', /no effect/],
  ['an event of nobody’s', flock({ key: node('key'), tell: node('event', { when: wire('key') }) }), 'tell', /events/, 'Wire it into birds'],
  ['a loose motion node', flock({ gale: node('wind') }), 'gale', /Species' motion/, 'Wire it into birds'],
  ['loose Offspring', flock({ young: node('offspring', { when: true }) }), 'young', /Species' life/, 'Wire it into birds'],
  ['loose Food', flock({ grass: node('food') }), 'grass', /Species' life/],
  ['a feature off the land', flock({ land: node('terrain'), hill: node('mountain') }), 'hill', /Terrain/, 'Wire it into land'],
  ['a feature with no land at all', graph({ hill: node('mountain') }), 'hill', /Terrain/, 'Add a Terrain'],
  ['a wall that nobody heeds', flock({ ...WALK, wall: node('wall') }, { maxSpeed: 3 }), 'wall', /pass through/, 'Wire it into rule'],
  ['a group whose output is not wired', flock({ mine: node('group:own') }, {}, grouped({ seek: node('seek'), out: node('group-output', { force: wire('seek') }) })), 'mine', /steering/, 'Wire it into birds'],
  ['a group with nothing behind its output', flock({ rule: node('group:own') }, {}, grouped({ out: node('group-output') })), 'rule', /Nothing inside/],
  ['a loose rule in a group', flock({ rule: node('group:own') }, {}, grouped({ seek: node('seek'), flee: node('flee'), out: node('group-output', { force: wire('seek') }) })), 'rule/flee', /no effect/],
  ['Path Follow with no path', flock({ rule: node('path-follow') }), 'rule.path', /a path/],
  ['Avoid with nothing to avoid', flock({ rule: node('avoid') }), 'rule.obstacles', /nothing to avoid/],
  ['a planner with no goal', flock({ rule: node('roadmap') }), 'rule.goals', /a goal/],
  ['an event with no condition', flock({ tell: node('event') }, { events: wire('tell') }), 'tell.when', /a yes or no/],
  ['a rule of which only the arrival is wired', flock({ way: node('path'), go: node('path-follow', { path: wire('way') }), source: node('emitter', { death: wire('go.arrived') }) }, { life: wire('source') }), 'go', /steers nobody/, 'Wire it into birds'],
  ['a path above the world', flock({ way: node('path', { points: [[0, 9, 0], [9, 40, 0]] }), rule: node('path-follow', { path: wire('way') }) }), 'way.points', /Point 2/],
  ['a ceiling under the floor', flock({ wings: node('flight', { floor: 20, ceiling: 10 }) }, { motion: wire('wings') }), 'wings.ceiling', /below the floor/, 'Reset Ceiling'],
  ['a life shorter than a step', flock({ source: node('emitter', { lifetime: 0.001 }) }, { life: wire('source') }), 'source.lifetime', /too short/, 'Reset Lifetime'],
  ['a loose region', flock({ room: node('region') }), 'room', /Spawn in Region/, 'Start birds in it'],
  ['the same, beside a measure that has its own outline', flock({ room: node('region'), door: node('density-in', { outline: [[0, 0], [2, 0], [2, 2]] }) }), 'room', /Spawn in Region/, 'Start birds in it'],
  ['the same, beside one that has none', flock({ room: node('region'), door: node('density-in') }), 'room', /Spawn in Region/, 'Wire it into door'],
  ['pedestrians that fly', flock({ rule: node('pedestrian') }), 'birds.movement', /People preset/],
  ['a force beside a crowd rule', flock({ crowd: node('orca'), shy: node('player-flee') }, { steering: wire('crowd', 'shy') }), 'birds', /only steering/],
  ['Swim with no land', flock({ fins: node('swim') }, { motion: wire('fins') }), 'fins', /no water/],
  ['a top speed under Constant Speed', flock(FIXED_SPEED, { motion: wire('fixed'), maxSpeed: 20 }), 'birds.maxSpeed', /Constant Speed/, 'Reset Max speed'],
  ['the same, beside a solid', flock({ ...FIXED_SPEED, ball: node('sphere'), rule: node('avoid', { obstacles: wire('ball') }) }, { motion: wire('fixed'), maxSpeed: 20 }), 'birds.maxSpeed', /Constant Speed/, 'Reset Max speed'],
  ['the same, on a slider', flock({ ...FIXED_SPEED, knob: node('parameter', { value: 3 }) }, { motion: wire('fixed'), maxSpeed: wire('knob') }), 'birds.maxSpeed', /Constant Speed/],
  ['a least speed above the top one', flock({}, { minSpeed: 9 }), 'birds.minSpeed', /above maxSpeed/, 'Reset Min speed'],
  ['a gust’s size with no gusts', flock({ gale: node('wind', { size: 3 }) }, { motion: wire('gale') }), 'gale.size', /no effect/, 'Reset Size'],
  ['a preferred speed above the cap', flock(WALK, { maxSpeed: 2 }), 'go.speed', /3 m\/s.*2 m\/s/, 'Set Max speed to 3'],
  ['a cruise above Constant Speed', flock({ ...FIXED_SPEED, rule: node('cruise', { speed: 7 }) }, { motion: wire('fixed') }), 'rule.speed', /7 m\/s.*6 m\/s/],
  ['the same cap, on a slider', flock({ ...WALK, knob: node('parameter', { value: 2 }) }, { maxSpeed: wire('knob') }), 'go.speed', /3 m\/s.*2 m\/s/, 'Set knob to 3'],
  ['a roster’s goal that nothing leads to', listed({ rule: node('wander') }, { 1: { goal: [5, 0, 5] }, 2: { size: 2 }, 3: { goal: [1, 0, 1] } }), 'each.roster', /Agent 1 and 1 more have a goal/],
  ['a roster’s speed that nothing heeds', listed({ rule: node('wander') }, { 2: { speed: 1 } }), 'each.roster', /Agent 2 has a preferred speed, which/],
  ['a roster’s speed above the cap', listed(WALK, { 1: { speed: 9, maxSpeed: 9 }, 2: { speed: 9 } }), 'each.roster', /Agent 2 has a preferred speed above/],
  ['a roster’s top speed under Constant Speed', listed(FIXED_SPEED, { 0: { maxSpeed: 3 } }, { motion: wire('fixed') }), 'each.roster', /Constant Speed/],
  ['a height to hold, for walkers', flock({ rule: node('hold-altitude') }, { movement: 'walk' }), 'rule.altitude', /keep to the ground/],
  ['gravity in a flat world', flock({ rule: node('gravity') }, {}, { world: { dimensions: 2 } }), 'rule.acceleration', /keep to the ground/],
  ['a tint’s colour with no tint', flock({}, { tintColour: '#00ff00' }), 'birds.tintColour', /wired into tint/],
  ['a wall outside the world', flock({ wall: node('wall', { line: [[50, 0], [60, 9]] }), rule: node('avoid', { obstacles: wire('wall') }) }), 'wall.line', /wholly outside/],
  ['a mountain outside the world', flock({ hill: node('mountain', { centre: [0, 0, -200] }), land: node('terrain', { features: wire('hill') }) }), 'hill.centre', /wholly outside/],
  ['a start outside the world', flock({ start: node('spawn-box', { centre: [200, 5, 0] }) }, { spawn: wire('start') }), 'start.centre', /wholly outside/],
  ['a walker’s goal outside the world', flock({ ...WALK, go: node('walk-to', { goal: [40, 0, 0] }) }), 'go.goal', /nobody can go/],
  ['a distance beyond the neighbours’ radius', flock({ near: node('neighbours', { radius: 3 }), rule: node('separation', { neighbours: wire('near'), distance: 5 }) }), 'rule.distance', /within 3 m/],
  ['the same, with the usual neighbours', flock({ rule: node('separation', { distance: 5 }) }), 'rule.distance', /within 4 m/],
  ['the same, in a Flock', flock({ rule: node('flock', { radius: 1.5 }) }), 'rule.distance', /within 1.5 m/],
  ...UNMENDABLE,
  ['a world too large for its steps', farFrozen, 's', /too large/],
  ['a start too far out in an open world', { ...farFrozen, world: { edges: 'open' } }, 's', /40,000 m/],
];

test.each(CASES)('%s has one warning, on its node', (_, document, place, message) => {
  expect(placesOf(document)).toEqual([place]);
  expect(adviceOf(document)[0].message).toMatch(message);
});

test.each(CASES.filter(({ length }) => length === 5))('%s is mended by its fix', (_, document, _at, _says, label) => {
  const fix = fixFor(adviceOf(document)[0], document, definitionsFor(document, library), (id) => id);
  expect(fix.label).toBe(label);
  expect(adviceOf(fix.apply(document))).toEqual([]);
});

test.each(UNMENDABLE)('%s gets no button, since no one edit is sure to help', (_, document) => {
  expect(fixFor(adviceOf(document)[0], document, definitionsFor(document, library), (id) => id)).toBeUndefined();
});

test('advice is worked out once for each edit, however often it is asked for', () => {
  const document = flock(WALK, { maxSpeed: 2 });
  const simulation = simulate(document);
  const first = simulation.advice();
  simulation.step(2);
  expect(simulation.advice()).toBe(first);
  simulation.update(changed(document, { birds: { maxSpeed: 3 } }));
  expect([first.length, simulation.advice().length]).toEqual([1, 0]);
});

test('an input that is called idle changes nothing, and the one that took its place does', () => {
  const nodes = { ...FIXED_SPEED, rule: node('wander') };
  const endOf = (changes) => {
    const simulation = simulate(changed(flock(nodes, { motion: wire('fixed') }), changes));
    simulation.step(20);
    return agentsOf(simulation);
  };
  expect(endOf({ birds: { maxSpeed: 20 } })).toEqual(endOf({}));
  expect(endOf({ fixed: { speed: 20 } })).not.toEqual(endOf({}));
});

test.each([
  ['a value that the editor wrote', flock(FIXED_SPEED, { motion: wire('fixed'), minSpeed: 4 })],
  ['a Plot, with what feeds it', flock({ me: node('self'), chart: node('plot', { value: wire('me.speed') }) })],
  ['a roster that is honoured', listed(WALK, { 1: { goal: [5, 0, 5], speed: 8 } })],
  ['a roster’s goal, for a planner', listed({ to: node('goal'), rule: node('roadmap', { goals: wire('to') }) }, { 1: { goal: [5, 5, 5], speed: 2 } })], // prettier-ignore
  ['a mountain whose foot is in the world', flock({ hill: node('mountain', { centre: [45, 0, 0] }), land: node('terrain', { features: wire('hill') }) })], // prettier-ignore
  ['a path for walkers, at any height', flock({ way: node('path', { points: [[0, 9, 0], [9, 40, 0]] }), rule: node('path-follow', { path: wire('way') }) }, { movement: 'walk' })], // prettier-ignore
  ['Avoid over land', flock({ land: node('terrain'), rule: node('avoid') })],
  ['a vector of which one part is read', flock({ both: node('combine', { x: 1 }), part: node('split', { vector: wire('both') }), rule: node('seek', { weight: wire('part.x') }) })], // prettier-ignore
  ['a world of 20 km', flock({}, {}, { world: { size: [20_000, 500, 20_000] } })],
  ['a large world with long steps', { ...farFrozen, timeStep: 0.1 }],
])('%s is no cause for a warning', (_, document) => expect(adviceOf(document)).toEqual([]));

test('a lesson is silent on the nodes that it gives to be wired, but not on a student’s', () => {
  const start = flock({ near: node('neighbours') });
  const work = { ...flock({ near: node('neighbours'), seek: node('seek') }), lesson: {}, progress: { start } };
  expect(placesOf(work)).toEqual(['seek']);
});

test('a game hears of a value as soon as it sets it', async () => {
  const game = await loadFlock(flock(WALK, { maxSpeed: 4 }));
  expect(game.problems).toEqual([]);
  game.setInput('go', 'speed', 5);
  expect(game.problems).toMatchObject([{ severity: 'warning', path: ['go'], input: 'speed' }]);
});

test('a graph full of loose nodes lists 200, and counts the rest', () => {
  const advice = adviceOf(flock(Object.fromEntries(Array.from({ length: 250 }, (_, at) => [at, node('parameter')]))));
  expect([advice.length, advice.at(-1).message]).toEqual([201, '50 more warnings are not listed.']);
});

test('a Field is not wired to obstacles unasked', () => {
  const before = flock({ scent: node('field'), wall: node('wall') });
  for (const id of ['scent', 'wall']) expect(withSharedWires(before, library, id)).toEqual(before);
});

test('a new obstacle is heeded by every taker, and a new taker heeds every obstacle', () => {
  const before = flock({ a: node('avoid'), b: node('orca'), wall: node('wall'), ball: node('sphere') });
  const wiresOf = (id) =>
    Object.values(withSharedWires(before, library, id).nodes).map(({ inputs }) => inputs.obstacles);
  expect(wiresOf('wall').slice(0, 2)).toEqual([wire('wall'), wire('wall')]);
  expect(wiresOf('b').slice(0, 2)).toEqual([undefined, wire('wall', 'ball')]);
});
