import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { library } from '../../../nodes';
import { parseDocument } from '../../../src/document/parse';
import { addNode, searchForNode } from '../../../src/editor/canvas/adding';
import { copy, cut, duplicate, paste } from '../../../src/editor/canvas/clipboard';
import { addNote, deleteSelection, groupSelection, openTrail, ungroup } from '../../../src/editor/canvas/commands';
import { exposeOnGroup, makeSlider } from '../../../src/editor/canvas/exposing';
import { listConnections, listSliders } from '../../../src/editor/canvas/menus';
import { showChanges } from '../../../src/editor/canvas/show-changes';
import { ESSENTIALS } from '../../../src/editor/essentials';
import { mayMakeSlider } from '../../../src/editor/sliders';
import '../../support/fetch-code';
import {
  choose,
  dragNode,
  dragWire,
  nodeIn,
  nodesOf,
  offers,
  overlaps,
  pointOn,
  titleOf,
  viewOf,
  wireInto,
} from '../../support/canvas-view';
import { exercise } from '../../support/exercise';
import { agentsOf, graph, node, simulate, wire } from '../../support/graphs';
import { longTest } from '../../support/long';

const at = (x, y, type, inputs) => ({ type, position: [x, y], ...(inputs && { inputs }) });
const flock = (more = {}, rest = {}) =>
  graph(
    {
      near: at(0, 0, 'neighbours'),
      gather: at(240, 0, 'cohesion', { neighbours: wire('near'), weight: 2 }),
      roam: at(240, 100, 'wander'),
      birds: at(480, 0, 'species', { count: 20, steering: wire('gather', 'roam') }),
      ...more,
    },
    rest,
  );
const EMPTY_PLACE = [100, 600];
const steering = (view) => [nodesOf(view).birds.inputs.steering.from].flat();
const steeringWire = (view) => pointOn(view, wireInto(view, 'birds', 'steering'));
const MIXERS = [...library.values()].filter(({ category }) => category === 'mixing');
const RULES = [...library.values()].filter((each) => 'force' in each.outputs && !MIXERS.includes(each));

function runOf(document) {
  const simulation = simulate(document);
  simulation.step(3);
  return agentsOf(simulation);
}

function grouped(view, ...ids) {
  view.select(ids);
  groupSelection(view);
  return [...view.store.selection.value][0];
}

describe('a force is told from a position', () => {
  test('every rule, dropped on a steering wire or on the Species, joins the steering', () => {
    expect(RULES.length).toBeGreaterThan(30);
    for (const { type } of RULES) {
      for (const pointIn of [steeringWire, (view) => titleOf(view, 'birds')]) {
        const view = viewOf(flock());
        addNode(view, type, pointIn(view));
        expect(steering(view), type).toEqual(['gather', 'roam', type]);
        expect(overlaps(view), type).toEqual([]);
      }
    }
  });

  test.each([
    ...MIXERS.map(({ type }) => type),
    'multiply',
    'limit',
    'negate',
    'rotate',
    'project',
    'level-for-walkers',
  ])('%s shapes a force, so it goes into the wire', (type) => {
    const view = viewOf(flock());
    addNode(view, type, steeringWire(view));
    expect(steering(view)).toEqual([type, 'roam']);
    expect(Object.values(nodesOf(view)[type].inputs)).toContainEqual(wire('gather'));
    const [before, own, after] = ['gather', type, 'birds'].map((id) => nodeIn(view, id).box);
    expect(own.x).toBeGreaterThan(before.x + before.width);
    expect(after.x).toBeGreaterThan(own.x + own.width);
  });

  test.each(['target', 'detour', 'noise', 'ground'])('%s works on a position, so it leaves the wire alone', (type) => {
    const view = viewOf(flock());
    addNode(view, type, steeringWire(view));
    expect(steering(view)).toEqual(['gather', 'roam']);
  });

  test('a rule that is dragged joins the steering from a wire further up, and with wires of its own', () => {
    const view = viewOf(
      flock({
        cap: at(240, 400, 'limit', { vector: wire('far') }),
        far: at(0, 400, 'wander'),
        seek: at(0, 200, 'seek'),
        align: at(0, 700, 'alignment', { neighbours: wire('near') }),
        birds: at(480, 0, 'species', { steering: wire('cap') }),
      }),
    );
    dragNode(view, 'seek', pointOn(view, wireInto(view, 'cap', 'vector')));
    dragNode(view, 'align', titleOf(view, 'birds'));
    expect(steering(view)).toEqual(['cap', 'seek', 'align']);
    expect(nodesOf(view).cap.inputs.vector).toEqual(wire('far'));
    expect(overlaps(view)).toEqual([]);
  });

  test('inside a group, a rule that is dropped on the force that leaves it is added to that force', () => {
    const view = viewOf(flock());
    openTrail(view, [grouped(view, 'gather')]);
    expect(['in', 'out'].map((id) => nodeIn(view, id).shape.message[0])).toEqual(
      Array(2).fill(expect.stringContaining('To add a port')),
    );
    addNode(view, 'seek', pointOn(view, wireInto(view, 'out', 'force')));
    const sum = nodesOf(view)[nodesOf(view).out.inputs.force.from];
    expect(sum).toMatchObject({ type: 'weighted-sum', inputs: { forces: wire('gather', 'seek') } });
    expect(overlaps(view)).toEqual([]);
  });

  test("a user's group is judged by what is inside it", () => {
    const ports = { inputs: [{ name: 'a', type: 'vec3' }], outputs: [{ name: 'b', type: 'vec3' }] };
    const around = (nodes) => ({
      ...ports,
      nodes: { in: node('group-input'), ...nodes, out: node('group-output', { b: wire('last') }) },
    });
    const groups = {
      chase: around({ last: node('seek', { target: wire('in') }) }),
      spring: around({
        me: node('self'),
        gap: node('subtract', { a: wire('in'), b: wire('me.position') }),
        last: node('weighted-sum', { forces: wire('gap') }),
      }),
      gentle: around({
        cap: node('limit', { vector: wire('in') }),
        last: node('weighted-sum', { forces: wire('cap') }),
      }),
    };
    const results = Object.keys(groups).map((name) => {
      const view = viewOf(flock({}, { groups }));
      addNode(view, `group:${name}`, steeringWire(view));
      return steering(view);
    });
    expect(results).toEqual([
      ['gather', 'roam', 'chase'],
      ['gather', 'roam', 'spring'],
      ['gentle', 'roam'],
    ]);
  });

  test('a force that is dropped anywhere on a Species goes to its steering', () => {
    const document = flock({ seek: at(0, 300, 'seek') });
    const { x, y, width, height } = nodeIn(viewOf(document), 'birds').box;
    for (let down = 3; down < height; down += 19) {
      for (const across of [0, width / 2, width - 1]) {
        const view = viewOf(document);
        dragWire(view, 'seek', 'out', 'force', [x + across, y + down]);
        expect(steering(view), `${across} ${down}`).toEqual(['gather', 'roam', 'seek']);
      }
    }
  });

  test("a wire that is dropped on a node's body takes the port that is meant", () => {
    const more = { seek: at(0, 300, 'seek'), me: at(240, 300, 'self'), plan: at(480, 300, 'grid-planner') };
    const view = viewOf(flock({ ...more, spot: at(720, 300, 'target'), orca: at(720, 0, 'orca') }));
    dragWire(view, 'roam', 'out', 'force', titleOf(view, 'seek'));
    dragWire(view, 'me', 'out', 'position', titleOf(view, 'birds'));
    expect(nodesOf(view).seek.inputs).toBeUndefined();
    expect(steering(view)).toEqual(['gather', 'roam']);
    expect(view.messages).toEqual([expect.stringContaining('a force'), expect.stringContaining('a position')]);
    dragWire(view, 'me', 'out', 'velocity', titleOf(view, 'spot'));
    dragWire(view, 'seek', 'in', 'target', titleOf(view, 'plan'));
    dragWire(view, 'orca', 'in', 'velocity', titleOf(view, 'plan'));
    expect(nodesOf(view)).toMatchObject({
      spot: { inputs: { velocity: wire('me.velocity') } },
      seek: { inputs: { target: wire('plan.waypoint') } },
      orca: { inputs: { velocity: wire('plan.velocity') } },
    });
  });

  test('a folded node takes wires at the ports that it hides', () => {
    const folded = (x, type) => ({ ...at(x, 300, type), folded: true });
    const view = viewOf(
      flock({ align: folded(0, 'alignment'), plan: folded(240, 'grid-planner'), seek: at(480, 300, 'seek') }),
    );
    dragWire(view, 'near', 'out', 'neighbours', titleOf(view, 'align'));
    dragWire(view, 'seek', 'in', 'target', titleOf(view, 'plan'));
    expect(nodesOf(view).align.inputs).toEqual({ neighbours: wire('near') });
    expect(nodesOf(view).seek.inputs).toEqual({ target: wire('plan.waypoint') });
    addNode(view, 'turn-limit', titleOf(view, 'birds'));
    expect(nodesOf(view).birds.inputs.motion).toEqual(wire('turn-limit'));
  });

  test('the search and the list of connections offer what is meant, and that first', () => {
    const view = viewOf(flock({ seek: at(0, 300, 'seek'), spot: at(240, 300, 'target') }));
    const titles = RULES.map(({ title }) => title);
    dragWire(view, 'seek', 'out', 'force', EMPTY_PLACE);
    expect(offers(view).slice(0, 4)).toEqual(['Species', 'First Active', 'Priority', 'Weighted Sum']);
    expect(offers(view).filter((title) => [...titles, 'Target'].includes(title))).toEqual([]);
    dragWire(view, 'birds', 'in', 'steering', EMPTY_PLACE);
    expect(offers(view).slice(0, titles.length + 3)).toEqual(expect.arrayContaining(titles));
    expect(offers(view)).not.toContain('Target');
    dragWire(view, 'seek', 'in', 'target', EMPTY_PLACE);
    expect(offers(view).indexOf('Target')).toBeLessThan(offers(view).indexOf('Add'));
    expect(offers(view)).not.toContain('Wander');
    listConnections(view, nodeIn(view, 'seek'));
    expect(offers(view).slice(0, 2)).toEqual(['Force to Birds: Steering', 'Target from Spot: Position']);
    expect(offers(view).filter((label) => /^(Force to Spot|Target from Wander)/.test(label))).toEqual([]);
  });
});

describe('a slider takes over a value', () => {
  const COUNT = { title: 'Count', inputs: { value: 20, low: 1, high: 10_000, whole: true } };

  test.each([
    [
      'a wire dropped on the canvas',
      (view) => (dragWire(view, 'birds', 'in', 'count', EMPTY_PLACE), choose(view, offers(view)[0])),
    ],
    [
      'a drag to the port',
      (view) => (
        addNode(view, 'parameter'),
        dragWire(view, 'parameter', 'out', 'value', nodeIn(view, 'birds').portAt('in', 'count'))
      ),
    ],
    [
      'a drag to the body',
      (view) => (addNode(view, 'parameter'), dragWire(view, 'parameter', 'out', 'value', titleOf(view, 'birds'))),
    ],
    [
      'the list of connections',
      (view) => (
        addNode(view, 'parameter'),
        listConnections(view, nodeIn(view, 'parameter')),
        choose(view, 'Value to Birds: Count')
      ),
    ],
    ['the list of sliders', (view) => (listSliders(view, nodeIn(view, 'birds')), choose(view, 'Count'))],
  ])('by %s, and gives it back', (_, act) => {
    const view = viewOf(flock());
    act(view);
    const { from } = nodesOf(view).birds.inputs.count;
    expect(nodesOf(view)[from]).toMatchObject(COUNT);
    expect(runOf(view.store.document.value)).toEqual(runOf(flock()));
    expect(overlaps(view)).toEqual([]);
    dragWire(view, 'birds', 'in', 'count', [900, 900]);
    expect(nodesOf(view).birds.inputs).toEqual(flock().nodes.birds.inputs);
  });

  test.each([
    ['parameter', 'value', { value: [1, 2, 3], unit: 'm' }],
    ['target', 'position', { position: [1, 2, 3] }],
    ['combine', 'vector', { x: 1, y: 2, z: 3 }],
  ])('a new %s takes a vector', (type, output, inputs) => {
    const view = viewOf(flock({ seek: at(240, 300, 'seek', { target: [1, 2, 3] }), own: at(0, 300, type) }));
    dragWire(view, 'own', 'out', output, nodeIn(view, 'seek').portAt('in', 'target'));
    expect(nodesOf(view).own.inputs).toEqual(inputs);
    expect(nodesOf(view).seek.inputs.target).toEqual(wire('own'));
  });

  test('what the user has set on it stays, and so does all of one that is in use', () => {
    const own = { ...at(0, 300, 'parameter', { value: 50 }), title: 'Pace' };
    const view = viewOf(flock({ own }));
    dragWire(view, 'own', 'out', 'value', nodeIn(view, 'birds').portAt('in', 'maxSpeed'));
    dragWire(view, 'own', 'out', 'value', nodeIn(view, 'birds').portAt('in', 'count'));
    expect(nodesOf(view).own).toMatchObject({ title: 'Pace' });
    expect(nodesOf(view).own.inputs).toEqual({ value: 50, low: 0, high: 50, unit: 'm/s' });
  });

  function withAllSliders(definition) {
    const before = exercise(definition);
    const view = viewOf({
      ...before,
      nodes: { ...before.nodes, flock: { ...before.nodes.flock, inputs: { ...before.nodes.flock.inputs, count: 12 } } },
    });
    const start = view.store.document.value;
    const inputs = Object.keys(definition.inputs).filter((input) =>
      mayMakeSlider(view.store, start.nodes.subject, input),
    );
    for (const input of inputs) makeSlider(view, 'subject', input);
    expect(view.messages, definition.type).toEqual([]);
    for (const input of inputs) {
      const { inputs: own } = nodesOf(view)[nodesOf(view).subject.inputs[input].from];
      const { default: usual, unit, integer } = definition.inputs[input];
      expect([own.value, own.unit, own.whole]).toEqual([
        start.nodes.subject.inputs[input] ?? usual,
        unit || undefined,
        integer,
      ]);
      if (typeof usual === 'number')
        expect(own.low <= own.value && own.value <= own.high && own.low < own.high).toBe(true);
    }
    expect(overlaps(view), definition.type).toEqual([]);
    if (inputs.length > 0) expect(runOf(view.store.document.value), definition.type).toEqual(runOf(start));
  }

  test.each(['neighbours', 'seek', 'spawn-box'])('sliders for all values of %s leave the run as it was', (type) =>
    withAllSliders(library.get(type)),
  );
  longTest('so do those of every node', () => [...library.values()].forEach(withAllSliders), 900_000);

  test('where a wire cannot bring as much as can be typed, the node says so', () => {
    const warned = (nearest) => {
      const view = viewOf(flock({ near: at(0, 0, 'neighbours', { nearest }) }));
      makeSlider(view, 'near', 'nearest');
      return simulate(view.store.document.value)
        .advice()
        .map(({ input }) => input);
    };
    expect([warned(32), warned(40)]).toEqual([[], ['nearest']]);
  });

  test('from inside nested groups it reaches the blackboard, and an exposed value keeps its range', () => {
    const view = viewOf(flock());
    const trail = [grouped(view, grouped(view, 'gather'), 'roam'), 'group'];
    openTrail(view, trail.slice(0, 1));
    exposeOnGroup(view, 'roam', 'weight');
    openTrail(view, trail);
    makeSlider(view, 'gather', 'weight');
    const { nodes, groups } = view.store.document.value;
    const { default: usual, range } = library.get('wander').inputs.weight;
    expect(groups['group-2'].inputs[1]).toMatchObject({ name: 'wanderWeight', default: usual, range });
    expect(nodes.cohesionWeight).toMatchObject({ type: 'parameter', title: 'Cohesion weight', inputs: { value: 2 } });
    expect(runOf(view.store.document.value)).toEqual(runOf(flock()));
    const set = (value) => ({ ...nodes, cohesionWeight: node('parameter', { value }) });
    const typed = flock({ gather: node('cohesion', { neighbours: wire('near'), weight: 9 }) });
    expect(runOf(graph(set(9), { groups }))).toEqual(runOf(typed));
  });

  test('grouping and ungrouping leave sliders on the blackboard, and typed values under their wires', () => {
    const view = viewOf(flock());
    makeSlider(view, 'gather', 'weight');
    const slider = nodesOf(view).gather.inputs.weight.from;
    view.store.editGraph((open) => ({ ...open, nodes: { ...open.nodes, night: at(0, 500, 'toggle') } }));
    const { position: _, ...kept } = nodesOf(view)[slider];
    const id = grouped(view, slider, 'night', 'gather', 'near');
    expect(nodesOf(view)).toMatchObject({ [slider]: kept, night: { type: 'toggle' } });
    expect(view.store.document.value.groups.group.inputs).toMatchObject([{ name: 'cohesionWeight', default: 2 }]);
    expect(runOf(view.store.document.value)).toEqual(runOf(flock()));
    ungroup(view, nodeIn(view, id));
    expect(nodesOf(view)).toMatchObject({ [slider]: kept, gather: { inputs: { weight: wire(slider) } } });
    view.select([slider]);
    deleteSelection(view);
    expect(nodesOf(view).gather.inputs.weight).toBe(2);
  });
});

describe('groups and history', () => {
  test.each([deleteSelection, cut])("a group's last node takes its definition along, and those inside it", (remove) => {
    const spare = { inputs: [], outputs: [], nodes: {} };
    const view = viewOf(flock({}, { groups: { spare } }));
    const outer = grouped(view, grouped(view, 'gather'), 'roam');
    duplicate(view);
    remove(view);
    expect(Object.keys(view.store.document.value.groups)).toEqual(['spare', 'group', 'group-2']);
    view.select([outer]);
    remove(view);
    expect(view.store.document.value.groups).toEqual({ spare });
  });

  test('undo and redo open the group, select what changed and bring it into view', () => {
    const view = viewOf(flock({ far: at(9000, 9000, 'seek') }));
    const { store } = view;
    showChanges(view, new AbortController().signal);
    const place = () => [store.trail.value, [...store.selection.value]];
    const isSeen = ([x, y]) => {
      const { visible } = view.surface;
      return x >= visible.x && x <= visible.x + visible.width && y >= visible.y && y <= visible.y + visible.height;
    };
    view.select(['far']);
    deleteSelection(view);
    openTrail(view, [grouped(view, 'gather', 'roam')]);
    view.select(['gather']);
    deleteSelection(view);
    openTrail(view, []);
    addNote(view, [-5000, 0]);
    view.look((surface) => surface.centreOn([0, 0]));

    store.undo();
    expect(isSeen([-5000, 0])).toBe(true);
    store.undo();
    expect(place()).toEqual([['group'], ['gather']]);
    expect(isSeen(titleOf(view, 'gather'))).toBe(true);
    store.undo();
    expect(place()).toEqual([[], ['gather', 'roam']]);
    store.undo();
    expect(place()).toEqual([[], ['far']]);
    expect(isSeen([9000, 9000])).toBe(true);
    view.look((surface) => surface.centreOn([0, 0]));
    store.redo();
    expect(isSeen([9000, 9000])).toBe(true);
    store.redo();
    expect(place()).toEqual([[], ['group']]);
  });
});

function addByEveryRoute(file) {
  const example = parseDocument(readFileSync(`graphs/${file}`, 'utf8'));
  const view = viewOf(example);
  const withRole = (role) =>
    Object.keys(example.nodes).filter((id) => library.get(example.nodes[id].type)?.role === role);
  const [species] = withRole('species');
  const rules = () => view.scene.value.wiresAt(species).filter(({ end }) => end.input === 'steering');
  const beside = () => [nodeIn(view, species).box.x - 20, nodeIn(view, species).box.y + 60];
  const selectRules = () => view.select(rules().map(({ from }) => from.nodeId));
  const routes = {
    search: () => (searchForNode(view, beside()), choose(view, 'Species')),
    palette: () => addNode(view, 'mountain', titleOf(view, species)),
    join: () => addNode(view, 'flock', beside(), rules()[0]),
    insert: () => addNode(view, 'priority', beside(), rules()[0]),
    wire: () => (searchForNode(view, beside(), { node: species, side: 'in', name: 'steering' }), choose(view, 'Seek')),
    slider: () => makeSlider(view, species, 'radius'),
    duplicate: () => (selectRules(), duplicate(view)),
    paste: () => (view.select(Object.keys(nodesOf(view))), paste(view, copy(view), beside())),
    group: () => (selectRules(), groupSelection(view)),
    ungroup: () => ungroup(view, view.selectedNodes[0]),
  };
  for (const [route, act] of Object.entries(routes)) {
    const before = view.store.document.value;
    act();
    expect(view.store.document.value, route).not.toBe(before);
    expect(overlaps(view), route).toEqual([]);
    view.store.undo();
    expect(view.store.document.value, route).toBe(before);
    view.store.redo();
  }
}

test('by every route a new node makes room for itself, in one step of undo', () =>
  addByEveryRoute('first-flight.json'));
longTest(
  'so it does in the larger examples',
  () => ['river-town.json', 'five-animals.json', 'townspeople.json', 'maze.json'].forEach(addByEveryRoute),
  600_000,
);

test('a frame goes with the nodes that are pushed aside', () => {
  const view = viewOf(flock({}, { frames: [{ text: 'Birds', position: [460, -40], size: [220, 300] }] }));
  addNode(view, 'limit', steeringWire(view));
  const { frames, nodes } = view.store.document.value;
  expect(nodes.birds.position[0]).toBeGreaterThan(600);
  expect(frames[0]).toMatchObject({ position: [nodes.birds.position[0] - 20, -40], size: [220, 300] });
});

test('Essentials holds something for each of its rules to need', () => {
  const definitions = ESSENTIALS.map((type) => library.get(type));
  const given = definitions.flatMap(({ outputs }) => Object.values(outputs));
  const needed = definitions.flatMap(({ inputs }) => Object.values(inputs).filter(({ isNeeded }) => isNeeded));
  expect(given).toEqual(expect.arrayContaining(['path', 'obstacle', ...needed.map(({ type }) => type)]));
});
