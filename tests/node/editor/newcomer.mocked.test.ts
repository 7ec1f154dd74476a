import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { addDrawn, drawablesAmong, nodeFor } from '../../../src/app/stage/drawing/drawables';
import { settingsOf } from '../../../src/document/types';
import { addNode, searchForNode } from '../../../src/editor/canvas/adding';
import { groupSelection, openTrail } from '../../../src/editor/canvas/commands';
import { isNearEnd, wireEndDrag } from '../../../src/editor/canvas/drags';
import { exposeOnGroup } from '../../../src/editor/canvas/exposing';
import { boundsOf, overlap } from '../../../src/editor/canvas/geometry';
import { hitAt } from '../../../src/editor/canvas/hit';
import { fixFor } from '../../../src/editor/fixes';
import { adviceFor } from '../../../src/simulation/advice';
import { bindDocument } from '../../../src/simulation/bound-graph';
import { cpuBackend } from '../../../src/simulation/cpu';
import { ResourceCache } from '../../../src/simulation/resource-cache';
import { dragNode, dragWire, nodeIn, nodesOf, offers, overlaps } from '../../support/canvas-view';
import { pointOn, titleOf, viewOf, wireInto } from '../../support/canvas-view';
import { graph, node, wire } from '../../support/graphs';

const at = (x, y, type, inputs) => ({ type, position: [x, y], ...(inputs && { inputs }) });
const people = (inputs) => at(700, 0, 'species', { count: 4, movement: 'walk', ...inputs });
const WOODS = { wood: at(0, 600, 'forest'), land: at(240, 600, 'terrain', { features: wire('wood'), resolution: 9 }) };
const SEEKERS = { seek: at(460, 0, 'seek'), folk: people({ steering: wire('seek') }) };
const AVOIDERS = { avoid: at(460, 0, 'avoid'), folk: people({ steering: wire('avoid') }) };
const adviceOf = (document) => adviceFor(bindDocument(document, new ResourceCache(cpuBackend()), { nodes: library }));
const drawable = (type) => drawablesAmong([library.get(type)])[0];
const SQUARE = [[-8, -8], [8, -8], [8, 8], [-8, 8]]; // prettier-ignore

// prettier-ignore
test.each([
  ['walkers in a wood', { ...WOODS, ...SEEKERS }, /pass through.*Avoid/, 'Add Avoid'],
  ['an Avoid that lacks the wood', { ...WOODS, ...AVOIDERS }, /pass through/, 'Wire land into avoid'],
  ['a wall with no taker', { wall: node('wall'), ...SEEKERS }, /Avoid/, 'Add Avoid'],
  ['a loose Walk To', { go: node('walk-to'), folk: people() }, /Match Velocity/, 'Lead it through Match Velocity'],
  ['a Walk To beside ORCA', { go: node('walk-to'), orca: node('orca'), folk: people({ steering: wire('orca') }) }, /ORCA/, 'Lead it through orca'],
  ['a velocity in the steering', { go: node('walk-to'), folk: people({ steering: wire('go') }) }, /carries a velocity/, 'Lead it through Match Velocity'],
])('%s: one warning, which its button mends', (_, nodes, message, label) => {
  const document = graph(nodes);
  const problems = adviceOf(document);
  expect(problems.map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
  const fix = fixFor(problems[0], document, library, (id) => id);
  expect(fix.label).toBe(label);
  expect(adviceOf(fix.apply(document))).toEqual([]);
});

test('a scaled Walk To is still no force, but a drag is one', () => {
  const codesWith = (source, from) =>
    adviceOf(
      graph({ source, by: node('multiply', { a: wire(from), b: -1 }), folk: people({ steering: wire('by') }) }),
    ).map(({ code }) => code);
  expect(codesWith(node('walk-to'), 'source')).toEqual(['wrong-quantity']);
  expect(codesWith(node('self'), 'source.velocity')).toEqual([]);
});

test('a Terrain is an obstacle once it has trees or houses, whichever comes first', () => {
  const view = viewOf(graph({ ...WOODS, ...SEEKERS }));
  addNode(view, 'avoid', titleOf(view, 'folk'));
  expect(nodesOf(view).avoid.inputs.obstacles).toEqual(wire('land'));
  const heededWith = (type) =>
    addDrawn(graph(AVOIDERS), library, drawable(type), node(type)).document.nodes.avoid.inputs?.obstacles;
  expect([heededWith('city'), heededWith('lake')]).toEqual([wire('terrain'), undefined]);
  const wired = viewOf(graph({ ...WOODS, land: at(240, 600, 'terrain'), ...AVOIDERS }));
  dragWire(wired, 'wood', 'out', 'feature', titleOf(wired, 'land'));
  expect(nodesOf(wired).avoid.inputs.obstacles).toEqual(wire('land'));
});

describe('a drop', () => {
  test.each([
    ['node', (view) => dragNode(view, 'tower', titleOf(view, 'rest'))],
    ['wire', (view) => dragWire(view, 'tower', 'out', 'obstacle', nodeIn(view, 'rest').portAt('in', 'shapes'))],
  ])('of a Column’s %s on a Perch makes a shape of it', (_, drop) => {
    const view = viewOf(graph({ tower: at(0, 300, 'column'), rest: at(500, 0, 'perch') }));
    drop(view);
    expect(nodesOf(view).rest.inputs.shapes).toEqual(wire('shape-surface'));
    expect(nodesOf(view)['shape-surface'].inputs.objects).toEqual(wire('tower'));
    expect(overlaps(view)).toEqual([]);
  });

  test('of a Wall’s wire on a Species makes it avoid the wall', () => {
    const view = viewOf(graph({ fence: at(460, 300, 'wall'), ...SEEKERS }));
    dragWire(view, 'fence', 'out', 'obstacle', titleOf(view, 'folk'));
    expect(nodesOf(view).avoid.inputs.obstacles).toEqual(wire('fence'));
    expect(overlaps(view)).toEqual([]);
  });

  test.each([
    ['node', (view) => dragNode(view, 'room', titleOf(view, 'folk'))],
    ['wire', (view) => dragWire(view, 'room', 'out', 'region', titleOf(view, 'folk'))],
    ['wire, at Spawn,', (view) => dragWire(view, 'room', 'out', 'region', nodeIn(view, 'folk').portAt('in', 'spawn'))],
  ])('of a Region’s %s on a Species starts its agents there', (_, drop) => {
    const view = viewOf(graph({ room: at(460, 300, 'region'), ...SEEKERS }));
    drop(view);
    expect(nodesOf(view).folk.inputs.spawn).toEqual(wire('spawn-region'));
    expect(nodesOf(view)['spawn-region'].inputs.region).toEqual(wire('room'));
    expect(overlaps(view)).toEqual([]);
  });

  test.each([
    ['node', (view) => dragNode(view, 'go', titleOf(view, 'folk'))],
    ['wire', (view) => dragWire(view, 'go', 'out', 'velocity', titleOf(view, 'folk'))],
  ])('of a velocity’s %s on a Species turns it into a force', (_, drop) => {
    const view = viewOf(graph({ go: at(460, 300, 'walk-to'), ...SEEKERS }));
    drop(view);
    expect(nodesOf(view).folk.inputs.steering).toEqual(wire('seek', 'match-velocity'));
    expect(nodesOf(view)['match-velocity'].inputs.velocity).toEqual(wire('go'));
    const columns = ['go', 'match-velocity', 'folk'].map((id) => nodeIn(view, id).box.x);
    expect(columns).toEqual(columns.toSorted((a, b) => a - b));
    expect(overlaps(view)).toEqual([]);
  });

  test.each([SEEKERS, AVOIDERS])('of a wall on a Species makes it avoid the wall', (nodes) => {
    const view = viewOf(graph({ wall: at(0, 300, 'wall'), ...nodes }));
    dragNode(view, 'wall', titleOf(view, 'folk'));
    expect(nodesOf(view).avoid.inputs.obstacles).toEqual(wire('wall'));
    expect([nodesOf(view).folk.inputs.steering.from].flat().filter((id) => id.startsWith('avoid'))).toEqual(['avoid']);
    expect(overlaps(view)).toEqual([]);
  });

  test('that wires nothing slides off the node, and a new node keeps off a wire', () => {
    const view = viewOf(graph({ roam: at(0, 300, 'wander'), ...SEEKERS, seek: at(0, 0, 'seek') }));
    dragNode(view, 'roam', titleOf(view, 'seek'));
    expect(overlaps(view)).toEqual([]);
    const [x, y] = pointOn(view, wireInto(view, 'folk', 'steering'));
    addNode(view, 'mountain', [x - 200, y]);
    expect(overlap(nodeIn(view, 'mountain').box, { x: x - 200, y, width: 1, height: 1 })).toBe(false);
  });

  test('of a rule stands with the other rules, and the land makes way whole', () => {
    const hills = { hill: at(220, 130, 'mountain'), land: at(700, 420, 'terrain', { features: wire('hill') }) };
    const view = viewOf(graph({ ...SEEKERS, folk: { ...SEEKERS.folk, position: [700, -330] }, ...hills }));
    const boxOf = (id) => nodeIn(view, id).box;
    const spread = () => [boxOf('land').x - boxOf('hill').x, boxOf('land').y - boxOf('hill').y];
    const before = spread();
    addNode(view, 'wander', titleOf(view, 'folk'));
    expect(boxOf('wander').x).toBe(boxOf('seek').x);
    expect(overlap(boxOf('wander'), boundsOf([boxOf('hill'), boxOf('land')]))).toBe(false);
    expect(spread()).toEqual(before);
  });
});

test('a tall port’s wire is pulled off by its end, and the port starts another', () => {
  const view = viewOf(graph(SEEKERS));
  dragWire(view, 'folk', 'in', 'steering', [300, 500]);
  expect(offers(view)).toContain('Wander');
  const held = wireInto(view, 'folk', 'steering');
  const start = pointOn(view, held);
  expect(isNearEnd(held, start)).toBe(true);
  const pullTo = (point) =>
    wireEndDrag(view, held, start).drop({ point, hit: () => hitAt(view.scene.value, point, 10) });
  pullTo([start[0], start[1] + 6]);
  expect(nodesOf(view).folk.inputs.steering).toEqual(wire('seek'));
  pullTo([300, 500]);
  expect(nodesOf(view).folk.inputs.steering).toBeUndefined();
});

test.each(['wall', 'polygon'])('a new %s is as tall as the world only where all fly', (type) => {
  const heightAmong = (nodes) => {
    const view = viewOf(graph(nodes, { world: { size: [60, 24, 60] } }));
    addNode(view, type);
    return nodesOf(view)[type].inputs.height;
  };
  expect(heightAmong({ birds: at(0, 0, 'species') })).toBe(24);
  expect(heightAmong({ birds: at(0, 0, 'species'), folk: people() })).toBeLessThan(5);
});

test('a city that is drawn small has room for people', () => {
  const { inputs } = nodeFor(drawable('city'), SQUARE, false, () => 0, settingsOf({}).world);
  expect(Math.min(inputs.minHeight, inputs.streetWidth)).toBeGreaterThan(1.75);
});

test('a group’s ports are named after their nodes', () => {
  const rules = { apart: at(0, 0, 'separation'), gather: at(0, 200, 'cohesion') };
  const view = viewOf(graph({ ...rules, folk: people({ steering: wire('apart', 'gather') }) }));
  view.select(['apart', 'gather']);
  groupSelection(view);
  openTrail(view, ['group']);
  exposeOnGroup(view, 'gather', 'weight');
  const { inputs, outputs } = view.store.document.value.groups.group;
  expect([...inputs, ...outputs].map(({ name }) => name)).toEqual([
    'cohesionWeight',
    'separationForce',
    'cohesionForce',
  ]);
  expect(view.messages.at(-1)).toContain('Cohesion weight');
});

test('the search offers presets', () => {
  const view = viewOf(graph({}));
  searchForNode(view, [0, 0]);
  const firsts = ['walkers', 'people', 'fish', 'sheep', 'species'].map((word) => offers(view, word)[0]);
  expect(firsts).toEqual(['Species: People', 'Species: People', 'Species: Fish', 'Species: Sheep', 'Species']);
  view.popup.value.find('people')[0].run();
  expect(nodesOf(view).species.inputs).toMatchObject({ movement: 'walk', size: 1.75, minSpeed: 0 });
});

test('an Event’s wire that is dropped on a Species goes into its events, and not its count', () => {
  const view = viewOf(graph({ alarm: at(0, 0, 'event'), folk: people() }));
  dragWire(view, 'alarm', 'out', 'happening', titleOf(view, 'folk'));
  expect(nodesOf(view).folk.inputs).toMatchObject({ count: 4, events: wire('alarm') });
});

test('a node that is added to a number gives a number, before a yes or no', () => {
  const view = viewOf(graph({ above: at(400, 0, 'greater-than') }));
  searchForNode(view, [200, 0], { node: 'above', side: 'in', name: 'a' });
  view.popup.value.find('player')[0].run();
  expect(nodesOf(view).above.inputs.a).toEqual(wire('player.nearness'));
});

test.each([
  ['pedestrian', 'goal', 'plan.waypoint'],
  ['orca', 'velocity', 'plan.velocity'],
])('a loose planner leads the %s that steers the species, and adds no force', (type, input, source) => {
  const document = graph({
    there: at(-300, 300, 'goal'),
    plan: at(0, 300, 'grid-planner', { goals: wire('there') }),
    walk: at(400, 0, type),
    folk: people({ steering: wire('walk') }),
  });
  const loose = adviceOf(document).find(({ path }) => path[0] === 'plan');
  const results = ['walk', 'folk'].map((target) => {
    const view = viewOf(document);
    dragNode(view, 'plan', titleOf(view, target));
    return nodesOf(view);
  });
  for (const { walk, folk } of [...results, fixFor(loose, document, library, (id) => id).apply(document).nodes])
    expect([walk.inputs?.[input], folk.inputs.steering]).toEqual([wire(source), wire('walk')]);
});
